// Where graphs and trials are kept, and how they are opened.

import path from "node:path";
import vscode from "vscode";
import { allTabs } from "../window";

export const CANVAS = "bloodstream.live.canvas";
export const GRAPHS = ".bloodstream/graphs/*.md";
export const TRIALS = ".bloodstream/trials/*.toml";

export function isGraph(uri: vscode.Uri): boolean {
  return uri.scheme === "file" && /\/\.bloodstream\/graphs\/[^/]+\.md$/.test(uri.path);
}

export function isTrial(uri: vscode.Uri): boolean {
  return uri.path.endsWith(".toml");
}

/** The file, and the folder that holds its `.bloodstream`, as the program's requests name them. */
export function located(uri: vscode.Uri): { dir: string; file: string } {
  return { dir: path.resolve(uri.fsPath, "../../.."), file: uri.fsPath };
}

export function nameOf(uri: vscode.Uri): string {
  return path.parse(uri.fsPath).name;
}

export async function open(uri: vscode.Uri): Promise<void> {
  await vscode.commands.executeCommand("vscode.openWith", uri, isTrial(uri) ? "default" : CANVAS, { preview: false });
}

export function canvasTabs(): vscode.Tab[] {
  return allTabs().filter(({ input }) => input instanceof vscode.TabInputCustom && input.viewType === CANVAS);
}
