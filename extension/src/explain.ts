// Explain Context for This File: what each agent gets for one file, or when started in one folder.

import vscode from "vscode";
import { type Documents, showMarkdown } from "./documents";
import { placeOf } from "./places";
import type { Controller } from "./scan/controller";
import { plain } from "./text";

export async function explain(controller: Controller, documents: Documents, chosen: unknown): Promise<void> {
  const uri = chosen instanceof vscode.Uri ? chosen : await defaultSubject();
  if (!uri) return;
  if (!vscode.workspace.getWorkspaceFolder(uri)) {
    return void vscode.window.showInformationMessage("Bloodstream explains only files and folders in the workspace.");
  }
  const place = placeOf(uri);
  const explained = await controller.ask(({ instance }) => instance.call("explain", place), place);
  if (!explained) return;
  if ("refused" in explained) return void vscode.window.showWarningMessage(plain(explained.refused));

  const name = uri.path.split("/").findLast(Boolean) ?? "workspace";
  const page = documents.add("explain", `Context for ${name.replace(/\.md$/i, "")}.md`, explained.markdown);
  await showMarkdown(page);
}

/** The file being edited or, failing that, a workspace folder. */
async function defaultSubject(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  if (active && vscode.workspace.getWorkspaceFolder(active)) return active;
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) void vscode.window.showInformationMessage("Open a folder to have its context explained.");
  return (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0])?.uri;
}
