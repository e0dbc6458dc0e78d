// Runs a scan in a wasm instance of its own, which ends as soon as the scan's query is answered.

import type { Place, Stamp } from "bloodstream-core";
import vscode from "vscode";
import type { Core, Instance } from "../core/core";
import { errorKind } from "../notices";
import { localTime } from "../text";
import { gatherInput, type ScanHost } from "./input";
import { RequestPump } from "./pump";
import { serve, type UnsavedTexts } from "./serve";

/** How long a new scan waits for the calls that a cancelled one left in flight. */
const GRACE_MS = 2000;
const PROGRESS_MS = 250;
const NOTICE_MS = 3000;

export interface ScanOptions {
  /** Places to search even if they lie in a skipped folder. */
  readonly focus?: Place[];
  readonly unsaved?: UnsavedTexts;
  /** Leaves out personal files, so that the answer is the same for everyone. */
  readonly workspaceOnly?: boolean;
}

export interface FinishedScan {
  /** No two scans have the same id. */
  readonly id: number;
  readonly stamp: Stamp;
  readonly instance: Instance;
}

export type Query<T> = (scan: FinishedScan) => Promise<T>;

type Progress = vscode.Progress<{ message: string }>;

export class Scanner {
  /** Resolves when the calls that earlier scans left in flight have ended. */
  private abandonedCalls?: Promise<void>;
  private scans = 0;

  constructor(
    private readonly host: ScanHost,
    private readonly core: Core,
  ) {}

  /** Resolves to nothing when the signal aborts, and when the scan fails, which is reported here. */
  async scan<T>(options: ScanOptions, signal: AbortSignal, query: Query<T>): Promise<T | undefined> {
    const ended = new AbortController();
    signal.addEventListener("abort", () => {
      ended.abort();
    });
    const status = { location: vscode.ProgressLocation.Window, title: "Bloodstream is scanning" };
    try {
      return await vscode.window.withProgress(status, (progress) =>
        // A provider may never answer, and a cancelled scan must not wait for it.
        Promise.race([aborted(ended.signal), this.run(options, ended.signal, progress).then(query)]),
      );
    } catch (error) {
      if (!signal.aborted) {
        this.core.dispose();
        reportFailure(error);
      }
      return undefined;
    } finally {
      ended.abort();
    }
  }

  private async run(options: ScanOptions, ended: AbortSignal, progress: Progress): Promise<FinishedScan> {
    await this.waitForAbandonedCalls();
    ended.throwIfAborted();
    const started = performance.now();
    const instance = await this.core.spawn();
    if (ended.aborted) instance.dispose();
    ended.throwIfAborted();

    const { readLink, peek } = this.host.platform;
    const disk = { readLink, peek, linksIn: instance.linksIn };
    const pump = new RequestPump((request) => serve(request, disk, options.unsaved), ended);
    ended.addEventListener("abort", () => {
      instance.dispose();
      this.abandonedCalls = Promise.all([this.abandonedCalls, pump.settled()]).then();
    });
    const wanted = { settings: await instance.call("settingKeys"), variables: await instance.call("variableNames") };
    const input = await gatherInput(this.host, wanted, options.focus ?? []);
    ended.throwIfAborted();

    let reportedAt = started;
    if (options.workspaceOnly) input.homeAccess = { kind: "workspaceOnly" };
    await pump.run(instance, input, ({ folders, filesRead }) => {
      if (performance.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = performance.now();
      progress.report({ message: `${String(folders)} folders searched, ${String(filesRead)} files read` });
    });
    const stamp = { time: localTime(new Date()), elapsedMs: Math.round(performance.now() - started) };
    this.scans++;
    return { id: this.scans, stamp, instance };
  }

  private async waitForAbandonedCalls(): Promise<void> {
    const abandonedCalls = this.abandonedCalls;
    if (!abandonedCalls) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, GRACE_MS);
      void abandonedCalls.then(() => {
        clearTimeout(timer);
        resolve();
      });
    });
    if (this.abandonedCalls === abandonedCalls) this.abandonedCalls = undefined;
  }
}

function aborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => {
      resolve(undefined);
    });
  });
}

function reportFailure(error: unknown): void {
  const kind = errorKind(error);
  const cause = kind === "RuntimeError" ? "its WebAssembly core crashed" : `of an internal error (${kind})`;
  void vscode.window.showErrorMessage(`Bloodstream stopped because ${cause}. Try again to start afresh.`);
}

/** Uses the status bar, because the view's page takes a while to load and the view may be hidden. */
export function announceCancel(): void {
  vscode.window.setStatusBarMessage("Bloodstream's scan was cancelled", NOTICE_MS);
}
