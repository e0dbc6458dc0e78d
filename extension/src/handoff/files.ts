// The files that a note records, as they are now in the editor and on disk.

import type { FileReply, HandoffInput, Inspection, ProblemCounts, SeenFile } from "bloodstream-core";
import vscode from "vscode";
import type { Core } from "../core/core";
import { pathIn } from "../places";
import { readCursors, tabGroups, textTabs } from "./tabs";

const NOT_A_FILE = ["FileNotFound", "FileNotADirectory", "FileIsADirectory"];

export function countProblems(diagnostics: vscode.Diagnostic[]): ProblemCounts {
  const count = (wanted: vscode.DiagnosticSeverity): number =>
    diagnostics.filter(({ severity }) => severity === wanted).length;
  return { errors: count(vscode.DiagnosticSeverity.Error), warnings: count(vscode.DiagnosticSeverity.Warning) };
}

/** The folder's files that are open as text, the active one first. */
export async function openFiles(core: Core, folder: vscode.WorkspaceFolder, input: HandoffInput): Promise<SeenFile[]> {
  const groups = tabGroups();
  const open = groups.flatMap((group) => textTabs(folder, group)).map(({ path }) => path);
  const paths = await core.call("filesToRecord", input, open);
  const cursors = await readCursors(folder, groups, paths);
  const files = await inspectFiles(core, folder, paths);
  return files.map((file) => ({ ...file, cursor: cursors.get(file.path) }));
}

export async function inspectFiles(
  core: Core,
  folder: vscode.WorkspaceFolder | undefined,
  paths: string[] = [],
): Promise<SeenFile[]> {
  if (!folder) return [];
  const seen = async (path: string): Promise<SeenFile> => ({
    path,
    cursor: undefined,
    ...inEditor(folder, path),
    ...(await inspectOnDisk(core, folder.uri, path)),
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

/** Serves the core's requests about one file until it has its answer. */
async function inspectOnDisk(core: Core, folder: vscode.Uri, path: string): Promise<Inspection> {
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
  const digest = await crypto.subtle.digest("SHA-256", bytes);
  return { sha256: [...new Uint8Array(digest)] };
}

function failure(error: unknown): FileReply {
  const gone = error instanceof vscode.FileSystemError && NOT_A_FILE.includes(error.code);
  return gone ? "notFound" : "failed";
}
