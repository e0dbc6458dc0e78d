// Starts a trial, shows how far it is, and opens its report.

import vscode from "vscode";
import type { RunView } from "../protocol";
import { askForList, plain, requireTrust } from "../window";
import { settings } from "./agents";
import type { Services } from "./canvas";
import { located, nameOf } from "./files";

export async function runTrial(uri: vscode.Uri, resumes: boolean, { runs, history }: Services): Promise<void> {
  const ahead = requireTrust() && (await askWhatIsApprovedAhead());
  if (!ahead) return;
  const options = { location: vscode.ProgressLocation.Notification, title: plain(nameOf(uri)), cancellable: true };
  const run = await vscode.window.withProgress(options, async (progress, token) => {
    token.onCancellationRequested(() => {
      runs.send(uri, { control: "stop" });
    });
    const listener = runs.onDidChange(() => {
      progress.report({ message: progressOf(runs.of(uri)?.run) });
    });
    return runs
      .start(uri, (ask) => ask(() => ({ ask: "trial", ...located(uri), resumes, ...ahead, settings: settings() })))
      .finally(() => void listener.dispose());
  });
  if (run) await history.openReport(uri, run);
}

async function askWhatIsApprovedAhead(): Promise<{ edits: boolean; commands: string[] } | undefined> {
  const edits = { label: "Edits", detail: "Every edit inside an attempt's own worktree." };
  const commands = { label: "Some commands", detail: "You name them next. Each must match to the letter." };
  const picked = await vscode.window.showQuickPick([edits, commands], {
    title: "What do you approve ahead?",
    placeHolder: "Everything else waits for you in the Approvals view",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return undefined;
  const title = (number: number): string => `Command ${String(number)}`;
  const named = picked.includes(commands) ? await askForList(title, "Type the command.", { least: 1, most: 20 }) : [];
  return named && { edits: picked.includes(edits), commands: named };
}

function progressOf(run: RunView | undefined): string {
  const ended = Object.values(run?.steps ?? {}).filter(({ state }) => state !== "waiting" && state !== "running");
  return run ? `Steps that have ended: ${String(ended.length)}` : "Preparing";
}
