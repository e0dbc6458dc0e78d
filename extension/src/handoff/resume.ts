// Picking a task up again: its brief, and its files.

import vscode from "vscode";
import { showMarkdown } from "../documents";
import { OVER_A_PREVIEW } from "../pickers";
import { plain } from "../text";
import type { HandoffContext } from "./context";
import { inspectFiles } from "./files";
import { loadWithTask } from "./notes";

export async function showBrief(handoff: HandoffContext): Promise<void> {
  const state = await loadWithTask(handoff);
  if (!state) return;
  const { folder, input, current } = state;
  const seen = await inspectFiles(handoff.core, folder, current.paths);
  const brief = await handoff.core.call("brief", input, seen);
  if (brief) await showMarkdown(handoff.page("brief", "Resume Brief.md", brief, folder));
}

export async function restoreWorkingSet(handoff: HandoffContext): Promise<void> {
  const state = await loadWithTask(handoff);
  if (!state?.folder) return;
  const { folder, input, current } = state;
  const seen = await inspectFiles(handoff.core, folder, current.paths);
  const plan = await handoff.core.call("restorePlan", input, seen);
  if (!plan) return;
  if (plan.files.length === 0) return void vscode.window.showInformationMessage(plain(plan.summary));
  const chosen = await vscode.window.showQuickPick(
    plan.files.map((file) => ({ ...file, label: plain(file.path) })),
    {
      title: plain(`Restore Working Set. ${plan.summary}`),
      placeHolder: "Press Enter to reopen the ticked files",
      canPickMany: true,
      ...OVER_A_PREVIEW,
    },
  );
  if (!chosen) return;

  const files = plan.files.filter((file) => chosen.some(({ path }) => path === file.path));
  const failed = new Set<string>();
  // The first file is shown again at the end, so that it is in front and the tabs keep their order.
  for (const { path, cursor } of [...files, ...files.slice(0, 1)]) {
    const selection = cursor && new vscode.Range(cursor.line, cursor.column, cursor.line, cursor.column);
    try {
      await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, path), { selection, preview: false });
    } catch {
      failed.add(path);
    }
  }
  if (failed.size > 0) void vscode.window.showWarningMessage(plain(`Could not reopen ${[...failed].join(", ")}.`));
}
