// The working set: which files are open, where their cursors are, and whether they have changed.

import type { Cursor, SeenFile } from "bloodstream-core";
import vscode from "vscode";
import { placeOf } from "../places";

const MOST_FILES = 30;
/** A larger file is compared by its size and time. */
const LARGEST_HASHED = 1 << 20;

export function pathIn(folder: vscode.WorkspaceFolder, uri: vscode.Uri): string | undefined {
  const [root, file] = [placeOf(folder.uri), placeOf(uri)];
  const prefix = root.path.replace(/\/?$/, "/");
  return file.authority === root.authority && file.path.startsWith(prefix) ? file.path.slice(prefix.length) : undefined;
}

/** The folder's files that are open as text, the active one first. */
export async function openFiles(folder: vscode.WorkspaceFolder): Promise<SeenFile[]> {
  const cursors = new Map<string, Cursor | undefined>();
  const { all, activeTabGroup } = vscode.window.tabGroups;
  for (const group of new Set([activeTabGroup, ...all])) {
    const { activeTab, viewColumn } = group;
    const front = activeTab?.input instanceof vscode.TabInputText ? activeTab : undefined;
    const show = ({ input, isPreview }: vscode.Tab): Thenable<vscode.TextEditor | undefined> =>
      vscode.window
        .showTextDocument((input as vscode.TabInputText).uri, { viewColumn, preview: isPreview, preserveFocus: true })
        .then(undefined, () => undefined);

    for (const tab of new Set([activeTab, ...group.tabs])) {
      const path = tab?.input instanceof vscode.TabInputText && pathIn(folder, tab.input.uri);
      if (!path || cursors.has(path) || cursors.size === MOST_FILES) continue;
      // The API tells a cursor only while its tab is in front, and only a text tab can be brought back there.
      const position = front && (await show(tab))?.selection.active;
      cursors.set(path, position && { line: position.line, column: position.character });
    }
    if (front && !front.isActive) await show(front);
  }
  const files = await look(folder, [...cursors.keys()]);
  return files.map((file) => ({ ...file, cursor: cursors.get(file.path) }));
}

export async function look(folder: vscode.WorkspaceFolder | undefined, paths: string[] = []): Promise<SeenFile[]> {
  if (!folder) return [];
  const seen = async (path: string): Promise<SeenFile> => {
    const file = { path, fingerprint: undefined, cursor: undefined };
    try {
      const fingerprint = await fingerprintOf(folder.uri, path.split("/"));
      return { ...file, fingerprint, state: fingerprint ? "present" : "linked" };
    } catch (error) {
      const gone = error instanceof vscode.FileSystemError && /^File(NotFound|(Not|Is)ADirectory)$/.test(error.code);
      return { ...file, state: gone ? "missing" : "unreadable" };
    }
  };
  return Promise.all(paths.map(seen));
}

/** Nothing for a file behind a link: that is never read. A time alone would make every checkout a change. */
async function fingerprintOf(parent: vscode.Uri, [name = "", ...rest]: string[]): Promise<string | undefined> {
  const uri = vscode.Uri.joinPath(parent, name);
  const { type, size, mtime } = await vscode.workspace.fs.stat(uri);
  if (type & vscode.FileType.SymbolicLink) return undefined;
  if (rest.length > 0) return fingerprintOf(uri, rest);
  if (!(type & vscode.FileType.File)) throw vscode.FileSystemError.FileNotFound();
  if (size > LARGEST_HASHED) return `${String(size)}@${String(mtime)}`;
  const bytes = (await vscode.workspace.fs.readFile(uri)) as Uint8Array<ArrayBuffer>;
  return new DataView(await crypto.subtle.digest("SHA-256", bytes)).getUint32(0).toString(16);
}
