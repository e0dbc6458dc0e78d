// The working set: which files are open, where their cursors are, and whether they have changed.

import type { Cursor, FileReply, HandoffInput, Inspection, ProblemCounts, SeenFile } from "bloodstream-core";
import vscode from "vscode";
import type { Core } from "../core/core";
import { placeOf } from "../places";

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
export async function openFiles(core: Core, folder: vscode.WorkspaceFolder, input: HandoffInput): Promise<SeenFile[]> {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const groups = [...new Set([activeTabGroup, ...all])];
  const open = groups.flatMap((group) => textTabs(folder, group)).map(({ path }) => path);
  const paths = await core.call("filesToRecord", input, open);
  const cursors = new Map<string, Cursor | undefined>();
  for (const group of groups) {
    // The API tells a cursor only while its tab is in front.
    const front = group.activeTab;
    const bringBack = front && wayBackTo(front);
    if (!bringBack) continue;
    for (const { tab, uri, path } of textTabs(folder, group)) {
      if (paths.includes(path) && !cursors.has(path)) cursors.set(path, await cursorIn(tab, uri));
    }
    if (!front.isActive) await bringBack();
  }
  const files = await look(core, folder, paths);
  return files.map((file) => ({ ...file, cursor: cursors.get(file.path) }));
}

/** The group's tabs that show a file of the folder, the one in front first. */
function textTabs(
  folder: vscode.WorkspaceFolder,
  group: vscode.TabGroup,
): { tab: vscode.Tab; uri: vscode.Uri; path: string }[] {
  return [...new Set([group.activeTab, ...group.tabs])].flatMap((tab) => {
    if (!(tab?.input instanceof vscode.TabInputText)) return [];
    const path = pathIn(folder, tab.input.uri);
    return path ? [{ tab, uri: tab.input.uri, path }] : [];
  });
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

export async function look(
  core: Core,
  folder: vscode.WorkspaceFolder | undefined,
  paths: string[] = [],
): Promise<SeenFile[]> {
  if (!folder) return [];
  const seen = async (path: string): Promise<SeenFile> => ({
    path,
    cursor: undefined,
    ...inEditor(folder, path),
    ...(await inspect(core, folder.uri, path)),
  });
  return Promise.all(paths.map(seen));
}

function inEditor(folder: vscode.WorkspaceFolder, path: string): Pick<SeenFile, "unsaved" | "problems"> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => textTabs(folder, group));
  const tab = tabs.find((open) => open.path === path)?.tab;
  // A document outlives its tab for a while, and a restored tab has no document until it is shown.
  const document = tab && vscode.workspace.textDocuments.find(({ uri }) => pathIn(folder, uri) === path);
  const problems = document && countProblems(vscode.languages.getDiagnostics(document.uri));
  return { unsaved: tab?.isDirty ?? false, problems };
}

async function inspect(core: Core, folder: vscode.Uri, path: string): Promise<Inspection> {
  const replies: FileReply[] = [];
  for (;;) {
    const step = await core.call("inspectFile", path, replies);
    if ("done" in step) return step.done;
    const reply =
      "stat" in step ? stat(vscode.Uri.joinPath(folder, step.stat)) : hash(vscode.Uri.joinPath(folder, step.hash));
    replies.push(await reply.catch(failure));
  }
}

async function stat(uri: vscode.Uri): Promise<FileReply> {
  const { type, size, mtime } = await vscode.workspace.fs.stat(uri);
  const is = (kind: vscode.FileType): boolean => (type & kind) !== 0;
  return { stat: { link: is(vscode.FileType.SymbolicLink), file: is(vscode.FileType.File), size, modified: mtime } };
}

async function hash(uri: vscode.Uri): Promise<FileReply> {
  const bytes = (await vscode.workspace.fs.readFile(uri)) as Uint8Array<ArrayBuffer>;
  return { sha256: [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))] };
}

function failure(error: unknown): FileReply {
  const gone = error instanceof vscode.FileSystemError && /^File(NotFound|(Not|Is)ADirectory)$/.test(error.code);
  return gone ? "notFound" : "failed";
}
