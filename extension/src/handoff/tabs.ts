// The editor's tabs: which files they show, and where their cursors are.

import type { Cursor } from "bloodstream-core";
import vscode from "vscode";
import { pathIn } from "../places";

interface TextTab {
  readonly tab: vscode.Tab;
  readonly uri: vscode.Uri;
  /** Relative to the workspace folder. */
  readonly path: string;
}

/** The editor's tab groups, the active one first. */
export function tabGroups(): vscode.TabGroup[] {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  return [...new Set([activeTabGroup, ...all])];
}

/** The group's tabs that show a file of the folder, the one in front first. */
export function textTabs(folder: vscode.WorkspaceFolder, group: vscode.TabGroup): TextTab[] {
  const found: TextTab[] = [];
  for (const tab of new Set([group.activeTab, ...group.tabs])) {
    if (!(tab?.input instanceof vscode.TabInputText)) continue;
    const path = pathIn(folder, tab.input.uri);
    if (path) found.push({ tab, uri: tab.input.uri, path });
  }
  return found;
}

/**
 * The API tells a cursor only while its tab is in front, so each tab is shown in turn. A group is left alone if the
 * tab that it has in front could not be brought back afterwards.
 */
export async function readCursors(
  folder: vscode.WorkspaceFolder,
  groups: vscode.TabGroup[],
  paths: string[],
): Promise<Map<string, Cursor | undefined>> {
  const cursors = new Map<string, Cursor | undefined>();
  for (const group of groups) {
    const front = group.activeTab;
    const bringBack = front && wayBackTo(front);
    if (!bringBack) continue;
    for (const { tab, uri, path } of textTabs(folder, group)) {
      if (paths.includes(path) && !cursors.has(path)) cursors.set(path, await cursorIn(tab, uri));
    }
    if (!front.isActive) await bringBack();
  }
  return cursors;
}

async function cursorIn(tab: vscode.Tab, uri: vscode.Uri): Promise<Cursor | undefined> {
  try {
    const { selection } = await vscode.window.showTextDocument(uri, inPlace(tab));
    return { line: selection.active.line, column: selection.active.character };
  } catch {
    return undefined;
  }
}

/** A function that brings the tab to the front again. There is none for a tab without a URI, such as a terminal. */
function wayBackTo(tab: vscode.Tab): (() => Thenable<unknown>) | undefined {
  const { input, label } = tab;
  const run = (command: string, ...args: unknown[]): Thenable<unknown> =>
    vscode.commands.executeCommand(command, ...args, inPlace(tab));
  if (input instanceof vscode.TabInputText) return () => cursorIn(tab, input.uri);
  if (input instanceof vscode.TabInputCustom) return () => run("vscode.openWith", input.uri, input.viewType);
  if (input instanceof vscode.TabInputNotebook) return () => run("vscode.openWith", input.uri, input.notebookType);
  if (input instanceof vscode.TabInputTextDiff) return () => run("vscode.diff", input.original, input.modified, label);
  return undefined;
}

function inPlace(tab: vscode.Tab): vscode.TextDocumentShowOptions {
  return { viewColumn: tab.group.viewColumn, preview: tab.isPreview, preserveFocus: true };
}
