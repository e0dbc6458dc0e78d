// The parts of the built-in Git extension's API, version 1, that the companion uses.

import vscode from "vscode";

export interface Repository {
  readonly state: { readonly HEAD?: { readonly name?: string }; readonly onDidChange: vscode.Event<void> };
  checkout(branch: string): Promise<void>;
}

interface Api {
  readonly repositories: Repository[];
  readonly onDidOpenRepository: vscode.Event<Repository>;
  getRepository(uri: vscode.Uri): Repository | null;
}

/** Nothing where Git is off or missing. */
export async function git(): Promise<Api | undefined> {
  const extension = vscode.extensions.getExtension<{ enabled: boolean; getAPI(version: 1): Api }>("vscode.git");
  const exports = await extension?.activate();
  return exports?.enabled ? exports.getAPI(1) : undefined;
}
