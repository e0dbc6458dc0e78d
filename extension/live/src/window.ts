// Small things that every part of Live asks of the editor's window.

import vscode from "vscode";

export const RESTRICTED = "Bloodstream Live starts nothing in Restricted Mode. Trust this workspace first.";

/** If the workspace is not trusted, the user has been told. */
export function requireTrust(): boolean {
  if (!vscode.workspace.isTrusted) void vscode.window.showWarningMessage(RESTRICTED);
  return vscode.workspace.isTrusted;
}

/** The folder to work in. If there is none, the user has been told why, or has declined to choose. */
export async function chooseFolder(given?: vscode.WorkspaceFolder): Promise<string | undefined> {
  if (!requireTrust()) return undefined;
  const folders = vscode.workspace.workspaceFolders ?? [];
  const folder = given ?? (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0]);
  if (folder?.uri.scheme === "file") return folder.uri.fsPath;
  if (folder || folders.length === 0)
    void vscode.window.showInformationMessage("Agents need a folder on disk to start in.");
  return undefined;
}

/** A notification would turn `[text](target)` into a link, which can run a command. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

export function showFailure(problem: string): void {
  void vscode.window.showErrorMessage(plain(`Bloodstream Live stopped: ${problem}.`));
}

export function askForText(title: string, options: vscode.InputBoxOptions = {}): Thenable<string | undefined> {
  return vscode.window.showInputBox({ title, ignoreFocusOut: true, ...options }).then((text) => text?.trim());
}

/** Asks again until the answer is empty. Gives nothing if the user gives up. */
export async function askForList(
  title: (number: number) => string,
  prompt: string,
  { least, most }: { least: number; most: number },
): Promise<string[] | undefined> {
  const answers: string[] = [];
  while (answers.length < most) {
    const canEnd = answers.length >= least;
    const answer = await askForText(title(answers.length + 1), {
      prompt: canEnd ? `${prompt} Leave this empty if there are no more.` : prompt,
      validateInput: (text) => (canEnd || text.trim() ? undefined : prompt),
    });
    if (!answer) return answer === undefined ? undefined : answers;
    answers.push(answer);
  }
  return answers;
}

export function setContext(key: string, value: boolean): Thenable<unknown> {
  return vscode.commands.executeCommand("setContext", `bloodstream.live.${key}`, value);
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

export function fileOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}
