// The view's scan: at most one is running, and the last result is kept.

import type { Outcome, Pages } from "bloodstream-core";
import vscode from "vscode";
import type { Core } from "../core/core";
import { announceCancel, type FinishedScan, type Scanner } from "./scanner";

type State = keyof Pages | "cleared";

export class Controller implements vscode.Disposable {
  state: State = "ready";
  outcome?: Outcome;

  private running?: { abort: AbortController; result: Promise<Outcome | undefined> };
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => {
    this.clear();
  });
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly scanner: Scanner,
    private readonly core: Core,
  ) {}

  /** Starts a scan, or joins the one that is running. Resolves to nothing when it is cancelled or fails. */
  scan(): Promise<Outcome | undefined> {
    if (this.running) return this.running.result;
    const abort = new AbortController();
    const result = this.run(abort.signal);
    this.running = { abort, result };
    this.enter("scanning");
    return result;
  }

  cancel(): void {
    if (!this.running) return;
    announceCancel();
    this.running.abort.abort();
    this.enter("cancelled");
  }

  /** Cancels, and gives the wasm's memory back. The last outcome stays. */
  release(): void {
    this.cancel();
    this.core.dispose();
  }

  dispose(): void {
    this.changed.dispose();
    this.folderListener.dispose();
    this.release();
  }

  private async run(signal: AbortSignal): Promise<Outcome | undefined> {
    const outcome = await this.scanner.scan({}, signal, (scan) => this.render(scan));
    if (signal.aborted) return undefined;
    if (outcome) this.outcome = outcome;
    this.enter(outcome ? "ready" : "failed");
    return outcome;
  }

  private render({ id, stamp, instance }: FinishedScan): Promise<Outcome> {
    return instance.call("outcome", { finishedAt: Date.now(), id, stamp, previous: this.outcome?.totals ?? [] });
  }

  /** A result about other folders than the workspace has would mislead. */
  private clear(): void {
    this.cancel();
    if (!this.outcome) return;
    this.outcome = undefined;
    this.enter("cleared");
  }

  private enter(state: State): void {
    if (state !== "scanning") this.running = undefined;
    this.state = state;
    this.changed.fire();
  }
}
