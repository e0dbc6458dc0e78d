// Notifications that several commands use.

import vscode from "vscode";

/** Shows a notification with a button for each command, by label. The chosen command gets `args`. */
export function offer(message: string, commands: Record<string, string>, ...args: unknown[]): void {
  void vscode.window.showInformationMessage(message, ...Object.keys(commands)).then((label) => {
    const command = label && commands[label];
    if (command) void vscode.commands.executeCommand(command, ...args);
  });
}

/** All of an error that may be shown. Its own text may hold a path or a file's contents. */
export function errorKind(error: unknown): string {
  return error instanceof Error ? error.name : "Error";
}
