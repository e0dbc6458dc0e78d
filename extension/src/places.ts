// Between the editor's URIs and the core's places, and opening one.

import type { Place, Target } from "bloodstream-core";
import vscode from "vscode";

export function placeOf(uri: vscode.Uri): Place {
  // The editor spells a drive letter in either case.
  const path = uri.path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());
  return { authority: uri.with({ path: "/" }).toString(), path: path || "/" };
}

const roots = new Map<string, vscode.Uri>();

export function uriOf({ authority, path }: Place): vscode.Uri {
  let root = roots.get(authority);
  if (!root) roots.set(authority, (root = vscode.Uri.parse(authority, true)));
  return root.with({ path });
}

export function nameOf({ path }: vscode.Uri): string {
  return path.split("/").findLast(Boolean) ?? "/";
}

export async function open({ place, line }: Target): Promise<void> {
  const uri = uriOf(place);
  const start = new vscode.Position((line ?? 1) - 1, 0);
  try {
    const { type } = await vscode.workspace.fs.stat(uri);
    if (type & vscode.FileType.File) {
      await vscode.commands.executeCommand(
        "vscode.open",
        uri,
        line ? { selection: new vscode.Range(start, start) } : {},
      );
    } else {
      await vscode.commands.executeCommand("revealInExplorer", uri);
    }
  } catch {
    void vscode.window.showWarningMessage("That file cannot be opened. It may have moved since the scan.");
  }
}
