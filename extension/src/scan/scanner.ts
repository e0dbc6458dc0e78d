// Runs a scan in a wasm instance of its own, which ends as soon as the scan's query is answered.

import type { Place, Stamp } from "bloodstream-core";
import vscode from "vscode";
import type { Core, Instance } from "../core/core";
import { gatherInput, type Host } from "./input";
import { Pump } from "./pump";
import { serve, type UnsavedTexts } from "./serve";

/** How long a new scan waits for the calls that a cancelled one left in flight. */
const GRACE_MS = 2000;
const PROGRESS_MS = 250;
const NOTICE_MS = 3000;

export interface ScanOptions {
  /** Places to search even if they lie in a skipped folder. */
  readonly focus?: Place[];
  readonly unsaved?: UnsavedTexts;
}

export interface FinishedScan {
  /** No two scans share one. */
  readonly id: number;
  readonly stamp: Stamp;
  readonly instance: Instance;
}

export type Query<T> = (scan: FinishedScan) => Promise<T>;

type Progress = vscode.Progress<{ message: string }>;

export class Scanner {
  private stragglers?: Promise<void>;
  private scans = 0;

  constructor(
    private readonly host: Host,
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
    await this.waitForStragglers();
    ended.throwIfAborted();
    const started = performance.now();
    const instance = await this.core.spawn();
    if (ended.aborted) instance.dispose();
    ended.throwIfAborted();

    const links = { readLink: this.host.platform.readLink, linksIn: instance.linksIn };
    const pump = new Pump((request) => serve(request, links, options.unsaved), ended);
    ended.addEventListener("abort", () => {
      instance.dispose();
      this.stragglers = Promise.all([this.stragglers, pump.settled()]).then();
    });
    const keys = await instance.call("settingKeys");
    ended.throwIfAborted();

    let reported = started;
    await pump.run(instance, gatherInput(this.host, keys, options.focus ?? []), ({ folders, filesRead }) => {
      if (performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      progress.report({ message: `${String(folders)} folders searched, ${String(filesRead)} files read` });
    });
    const stamp = { time: localTime(new Date()), elapsedMs: Math.round(performance.now() - started) };
    return { id: ++this.scans, stamp, instance };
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
  const cause = kind === "RuntimeError" ? "its WebAssembly core crashed" : `of an internal error (${kind})`;
  void vscode.window.showErrorMessage(`Bloodstream stopped because ${cause}. Try again to start afresh.`);
}

/** The view's page takes a while to load, and the view may be hidden. */
export function announceCancel(): void {
  vscode.window.setStatusBarMessage("Bloodstream's scan was cancelled", NOTICE_MS);
}
