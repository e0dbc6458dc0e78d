// The working set: which files are open, where their cursors are, and whether they have changed.

import type { Cursor, ProblemCounts, SeenFile } from "bloodstream-core";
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

export function countProblems(diagnostics: vscode.Diagnostic[]): ProblemCounts {
  const count = (wanted: vscode.DiagnosticSeverity): number =>
    diagnostics.filter(({ severity }) => severity === wanted).length;
  return { errors: count(vscode.DiagnosticSeverity.Error), warnings: count(vscode.DiagnosticSeverity.Warning) };
}

/** The folder's files that are open as text, the active one first. */
export async function openFiles(folder: vscode.WorkspaceFolder): Promise<SeenFile[]> {
  const cursors = new Map<string, Cursor | undefined>();
  const { all, activeTabGroup } = vscode.window.tabGroups;
  for (const group of new Set([activeTabGroup, ...all])) {
    const front = group.activeTab;
    // The API tells a cursor only while its tab is in front.
    const bringBack = front && wayBackTo(front);
    for (const tab of new Set([front, ...group.tabs])) {
      if (!(tab?.input instanceof vscode.TabInputText)) continue;
      const path = pathIn(folder, tab.input.uri);
      if (!path || cursors.has(path) || cursors.size === MOST_FILES) continue;
      cursors.set(path, bringBack && (await cursorIn(tab, tab.input.uri)));
    }
    if (bringBack && !front.isActive) await bringBack();
  }
  const files = await look(folder, [...cursors.keys()]);
  return files.map((file) => ({ ...file, cursor: cursors.get(file.path) }));
}

async function cursorIn(tab: vscode.Tab, uri: vscode.Uri): Promise<Cursor | undefined> {
  const editor = await vscode.window.showTextDocument(uri, inPlace(tab)).then(undefined, () => undefined);
  return editor && { line: editor.selection.active.line, column: editor.selection.active.character };
}

/** Nothing for a tab that has no address, such as a terminal or the settings. */
function wayBackTo(tab: vscode.Tab): (() => Thenable<unknown>) | undefined {
  const { input, label } = tab;
  const run =
    (command: string, ...args: unknown[]) =>
    () =>
      vscode.commands.executeCommand(command, ...args, inPlace(tab));
  if (input instanceof vscode.TabInputText) return () => cursorIn(tab, input.uri);
  if (input instanceof vscode.TabInputCustom) return run("vscode.openWith", input.uri, input.viewType);
  if (input instanceof vscode.TabInputNotebook) return run("vscode.openWith", input.uri, input.notebookType);
  if (input instanceof vscode.TabInputTextDiff) return run("vscode.diff", input.original, input.modified, label);
  return undefined;
}

function inPlace(tab: vscode.Tab): vscode.TextDocumentShowOptions {
  return { viewColumn: tab.group.viewColumn, preview: tab.isPreview, preserveFocus: true };
}

export async function look(folder: vscode.WorkspaceFolder | undefined, paths: string[] = []): Promise<SeenFile[]> {
  if (!folder) return [];
  const seen = async (path: string): Promise<SeenFile> => {
    const file = { path, fingerprint: undefined, cursor: undefined, ...inEditor(folder, path) };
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

function inEditor(folder: vscode.WorkspaceFolder, path: string): Pick<SeenFile, "unsaved" | "problems"> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const tab = tabs.find(({ input }) => input instanceof vscode.TabInputText && pathIn(folder, input.uri) === path);
  // A document outlives its tab for a while, and a restored tab has no document until it is shown.
  const document = tab && vscode.workspace.textDocuments.find(({ uri }) => pathIn(folder, uri) === path);
  const problems = document && countProblems(vscode.languages.getDiagnostics(document.uri));
  return { unsaved: tab?.isDirty ?? false, problems };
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
