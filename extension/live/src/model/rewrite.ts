// Asks the local model for an edit of one file. The Bloodstream extension shows it, applies it and reverts it.

import path from "node:path";
import vscode from "vscode";
import type { Job, Lines } from "../assist-protocol";
import type { Shell } from "../shell";
import { plain } from "../window";
import { readyServer } from "./server";

export async function rewrite({ api, program }: Shell, document: vscode.TextDocument, job: Job): Promise<void> {
  const { uri, version } = document;
  const before = document.getText();
  const server = await readyServer(program);
  if (!server) return;
  const title = plain(`Asking ${server.model}`);
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  const answer = await vscode.window.withProgress(options, (_, token) => {
    const cancel = new AbortController();
    token.onCancellationRequested(() => {
      cancel.abort();
    });
    const request = { ask: "propose", server, name: path.basename(uri.path), text: before, job } as const;
    return program.ask(request, { signal: cancel.signal });
  });
  if (answer?.kind === "failed") warn(answer.problem);
  if (answer?.kind !== "proposed") return;
  if (document.version === version) await api.proposeEdit({ uri, before, ...answer.proposal });
  else warn("the file was edited while the model was at work");
}

function warn(clause: string): void {
  void vscode.window.showWarningMessage(plain(`Nothing was changed: ${clause}.`));
}

export function repairOf({ uri }: vscode.TextDocument): Job | undefined {
  const problems = vscode.languages
    .getDiagnostics(uri)
    .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
    .map(({ range, severity, message }) => ({
      line: range.start.line + 1,
      isError: severity === vscode.DiagnosticSeverity.Error,
      message,
    }));
  if (problems.length > 0) return { do: "repair", problems };
  void vscode.window.showInformationMessage("The editor shows no error or warning in this file.");
  return undefined;
}

export function selectedLines(): Lines | null {
  const selection = vscode.window.activeTextEditor?.selection;
  if (!selection || selection.isEmpty) return null;
  const { start, end } = selection;
  return { first: start.line + 1, last: end.character === 0 ? end.line : end.line + 1 };
}
