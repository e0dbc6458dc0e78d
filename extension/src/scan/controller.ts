// The scan's lifetime: at most one running scan, and the last result.

import type { Outcome, Pages, Place } from "bloodstream-core";
import vscode from "vscode";
import type { Core, Instance } from "../core/core";
import { gatherInput, type Host } from "./input";
import { Pump } from "./pump";
import { serve } from "./serve";

/** How long a new scan waits for the calls that a cancelled one left in flight. */
const GRACE_MS = 2000;
const PROGRESS_MS = 250;
const NOTICE_MS = 3000;

/** A result whose instance is still there to answer questions. */
export interface Analysed {
  readonly outcome: Outcome;
  readonly instance: Instance;
}

export class Controller implements vscode.Disposable {
  state: keyof Pages = "ready";
  outcome?: Outcome;
  /** Goes up whenever the workspace's folders change. */
  workspaceVersion = 0;

  private analysed?: Analysed;
  private running?: { abort: AbortController; result: Promise<Analysed | undefined> };
  private stragglers?: Promise<void>;
  private baseline: Outcome["totals"] = [];
  private scans = 0;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => {
    this.workspaceVersion++;
    this.baseline = [];
    this.release();
  });
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly host: Host,
    private readonly core: Core,
  ) {}

  /** Starts a scan, or joins the one that is running. Resolves to nothing when it is cancelled or fails. */
  scan(focus: Place[] = []): Promise<Analysed | undefined> {
    if (this.running) return this.running.result;
    const abort = new AbortController();
    const result = Promise.resolve(
      vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: "Bloodstream is scanning" },
        (progress) =>
          // A provider may never answer, and a cancelled scan must not wait for it.
          Promise.race([this.run(focus, abort, progress), aborted(abort.signal)]),
      ),
    );
    this.running = { abort, result };
    this.enter("scanning");
    return result;
  }

  /** Puts a question to the last scan; scans first when there is none to ask, or when it does not cover `focus`. */
  async ask<T>(question: (analysed: Analysed) => Promise<T>, focus?: Place): Promise<T | undefined> {
    if (this.running && !(await this.running.result)) return undefined;
    let analysed = this.analysed;
    try {
      if (!analysed || (focus && !(await analysed.instance.call("covers", focus)))) {
        analysed = await this.scan(focus && [focus]);
      }
      return analysed && (await question(analysed));
    } catch (error) {
      // An instance that was released or replaced meanwhile has not failed.
      if (analysed !== this.analysed) return undefined;
      this.release();
      reportFailure(error);
      return undefined;
    }
  }

  cancel(): void {
    if (!this.running) return;
    // The view's page takes a while to load, and the view may have just been hidden.
    vscode.window.setStatusBarMessage("Bloodstream's scan was cancelled", NOTICE_MS);
    this.running.abort.abort();
    this.enter("cancelled");
  }

  /** Cancels, and gives the wasm's memory back. The last outcome stays. */
  release(): void {
    this.cancel();
    this.analysed?.instance.dispose();
    this.analysed = undefined;
    this.core.dispose();
  }

  dispose(): void {
    this.changed.dispose();
    this.folderListener.dispose();
    this.release();
  }

  private async run(
    focus: Place[],
    abort: AbortController,
    progress: vscode.Progress<{ message: string }>,
  ): Promise<Analysed | undefined> {
    const { signal } = abort;
    const { readLink } = this.host.platform;
    let instance: Instance | undefined;
    const pump = new Pump((request) => serve(request, { readLink, linksIn: instance?.linksIn }), signal);
    signal.addEventListener("abort", () => {
      instance?.dispose();
      this.stragglers = Promise.all([this.stragglers, pump.settled()]).then();
    });
    try {
      await this.waitForStragglers();
      signal.throwIfAborted();
      const started = performance.now();
      instance = await this.core.spawn();
      const keys = await instance.call("settingKeys");
      signal.throwIfAborted();

      let reported = started;
      await pump.run(instance, gatherInput(this.host, keys, focus), ({ folders, filesRead }) => {
        if (performance.now() - reported < PROGRESS_MS) return;
        reported = performance.now();
        progress.report({ message: `folders ${String(folders)}, files read ${String(filesRead)}` });
      });
      const stamp = { time: localTime(new Date()), elapsedMs: Math.round(performance.now() - started) };
      const outcome = await instance.call("outcome", {
        finishedAt: Date.now(),
        id: ++this.scans,
        stamp,
        previous: this.baseline,
      });
      signal.throwIfAborted();
      return this.keep({ outcome, instance });
    } catch (error) {
      instance?.dispose();
      if (signal.aborted) return undefined;
      abort.abort();
      this.core.dispose();
      this.enter("failed");
      reportFailure(error);
      return undefined;
    }
  }

  private async waitForStragglers(): Promise<void> {
    const stragglers = this.stragglers;
    if (!stragglers) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, GRACE_MS);
      void stragglers.then(() => {
        clearTimeout(timer);
        resolve();
      });
    });
    if (this.stragglers === stragglers) this.stragglers = undefined;
  }

  private keep(analysed: Analysed): Analysed {
    this.analysed?.instance.dispose();
    this.analysed = analysed;
    this.outcome = analysed.outcome;
    this.baseline = analysed.outcome.totals;
    this.enter("ready");
    return analysed;
  }

  private enter(state: keyof Pages): void {
    if (state !== "scanning") this.running = undefined;
    this.state = state;
    this.changed.fire();
  }
}

function aborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => {
      resolve(undefined);
    });
  });
}

/** `2026-01-31 14:05:09`. Starting `Intl` would hold the extension host for tens of milliseconds. */
function localTime(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

/** Names the kind of failure only: an error's own text may hold a path or a file's contents. */
function reportFailure(error: unknown): void {
  const kind = error instanceof Error ? error.name : "Error";
  const cause = kind === "RuntimeError" ? "its WebAssembly core trapped" : `of an internal error (${kind})`;
  void vscode.window.showErrorMessage(`Bloodstream stopped because ${cause}. Scan again to start afresh.`);
}
