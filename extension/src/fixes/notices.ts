// What the fix commands tell the user.

import vscode from "vscode";
import { plain } from "../text";

export function inform(message: string): void {
  void vscode.window.showInformationMessage(plain(message.trim()));
}

export function warnNothingChanged(reason: string): void {
  void vscode.window.showWarningMessage(`Nothing was changed: ${reason}`);
}
