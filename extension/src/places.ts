// Converts between the editor's URIs and the core's places, and opens a place.

import type { Place, Target } from "bloodstream-core";
import vscode from "vscode";

export function placeOf(uri: vscode.Uri): Place {
  // The editor spells a drive letter in either case.
  const path = uri.path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());
  return { authority: uri.with({ path: "/" }).toString(), path: path || "/" };
}

/** Parsing a URI for each of a scan's requests would be slow, so each authority is parsed once. */
const roots = new Map<string, vscode.Uri>();

export function uriOf({ authority, path }: Place): vscode.Uri {
  let root = roots.get(authority);
  if (!root) {
    root = vscode.Uri.parse(authority, true);
    roots.set(authority, root);
  }
  return root.with({ path });
}

export function nameOf({ path }: vscode.Uri): string {
  return path.split("/").findLast(Boolean) ?? "/";
}

/** The path of a file relative to a workspace folder, or nothing if it lies outside. */
export function pathIn(folder: vscode.WorkspaceFolder, uri: vscode.Uri): string | undefined {
  const root = placeOf(folder.uri);
  const file = placeOf(uri);
  const prefix = root.path.endsWith("/") ? root.path : `${root.path}/`;
  if (file.authority !== root.authority || !file.path.startsWith(prefix)) return undefined;
  return file.path.slice(prefix.length);
}

export function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

export async function open({ place, line }: Target): Promise<void> {
  const uri = uriOf(place);
  const start = new vscode.Position((line ?? 1) - 1, 0);
  try {
    const { type } = await vscode.workspace.fs.stat(uri);
    if (type & vscode.FileType.File) {
      const options = line ? { selection: new vscode.Range(start, start) } : {};
      await vscode.commands.executeCommand("vscode.open", uri, options);
    } else {
      await vscode.commands.executeCommand("revealInExplorer", uri);
    }
  } catch {
    void vscode.window.showWarningMessage("That file cannot be opened. It may have moved since the scan.");
  }
}
