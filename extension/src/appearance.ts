// Shortcuts to the editor's own theme pickers, with a status item each once Bloodstream has been used.

import vscode from "vscode";

const ITEMS = [
  { command: "bloodstream.chooseColorTheme", icon: "paintcan", name: "Bloodstream Color Theme" },
  { command: "bloodstream.chooseFileIconTheme", icon: "file", name: "Bloodstream File Icon Theme" },
];

export class Appearance implements vscode.Disposable {
  private items?: vscode.StatusBarItem[];

  showItems(): void {
    this.items ??= ITEMS.map(({ command, icon, name }) => {
      const item = vscode.window.createStatusBarItem(command, vscode.StatusBarAlignment.Right);
      item.name = name;
      item.tooltip = name;
      item.accessibilityInformation = { label: name };
      item.text = `$(${icon})`;
      item.command = command;
      item.show();
      return item;
    });
  }

  async choose(picker: "selectTheme" | "selectIconTheme"): Promise<void> {
    this.showItems();
    await vscode.commands.executeCommand(`workbench.action.${picker}`);
  }

  dispose(): void {
    for (const item of this.items ?? []) item.dispose();
  }
}
