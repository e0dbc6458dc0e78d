// Each explanation and fix comes from a scan of its own, so that it is never out of date and the view keeps
// its result.

import vscode from "vscode";
import { announceCancel, type Query, type Scanner, type ScanOptions } from "./scanner";

export class Queries implements vscode.Disposable {
  private readonly running = new Set<AbortController>();
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => {
    this.cancel();
  });

  constructor(private readonly scanner: Scanner) {}

  /** Resolves to nothing when the scan is cancelled or fails. */
  async ask<T>(options: ScanOptions, query: Query<T>): Promise<T | undefined> {
    const abort = new AbortController();
    this.running.add(abort);
    this.updateCancelCommand();
    const answer = await this.scanner.scan(options, abort.signal, query);
    this.running.delete(abort);
    this.updateCancelCommand();
    return answer;
  }

  cancel(): void {
    if (this.running.size > 0) announceCancel();
    for (const abort of this.running) abort.abort();
  }

  dispose(): void {
    this.folderListener.dispose();
    this.cancel();
  }

  private updateCancelCommand(): void {
    void vscode.commands.executeCommand("setContext", "bloodstream.answering", this.running.size > 0);
  }
}
