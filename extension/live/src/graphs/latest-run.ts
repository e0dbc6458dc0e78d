// Follows a graph's latest run, whether this window, another or the command line started it.

import vscode from "vscode";
import type { RunView } from "../protocol";
import type { Client } from "./client";
import { located } from "./files";
import type { Runs } from "./runs";

/** A run elsewhere that dies writes nothing more, so it is asked after. */
const POLL_MS = 1000;

export function followLatestRun(
  uri: vscode.Uri,
  client: Client,
  runs: Runs,
  show: (run: RunView | null) => void,
): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  const isOurs = (): boolean => runs.of(uri)?.run !== undefined;

  async function read(): Promise<void> {
    timer = undefined;
    if (isOurs()) return;
    const reply = await client.ask({ ask: "runs", ...located(uri), most: 1 });
    if (reply?.kind !== "runs" || isOurs() || isOver) return;
    show(reply.runs[0] ?? null);
    if (reply.runs[0]?.isRunning) readSoon();
  }
  function readSoon(): void {
    timer ??= setTimeout(() => void read(), POLL_MS);
  }

  const records = new vscode.RelativePattern(located(uri).dir, ".bloodstream/runs/*/record.jsonl");
  const watcher = vscode.workspace.createFileSystemWatcher(records);
  void read();
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(readSoon),
    watcher.onDidChange(readSoon),
    runs.onDidChange((changed) => {
      if (changed.fsPath !== uri.fsPath) return;
      const run = runs.of(uri)?.run;
      if (run) show(run);
      else readSoon();
    }),
    new vscode.Disposable(() => {
      isOver = true;
      clearTimeout(timer);
    }),
  );
}
