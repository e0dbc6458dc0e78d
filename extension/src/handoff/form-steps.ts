// The input boxes and pickers that make up one form.

import vscode from "vscode";

/** Each step stays up until the next replaces it. In a gap, a fast typist's keys would go into their code. */
export class FormSteps implements vscode.Disposable {
  private readonly shown: vscode.QuickInput[] = [];

  constructor(private readonly title: string) {}

  input(label: string, prompt: string, value: string): Promise<string | undefined> {
    const box = Object.assign(vscode.window.createInputBox(), {
      title: `${this.title}: ${label}`,
      prompt,
      placeholder: "Optional",
      value,
      valueSelection: [value.length, value.length],
    });
    return this.show(box, () => box.value);
  }

  pick<Row extends vscode.QuickPickItem>(items: Row[]): Promise<Row | undefined> {
    const list = Object.assign(vscode.window.createQuickPick<Row>(), {
      title: this.title,
      placeholder: "Press Enter to save, or choose a field",
      items,
    });
    return this.show(list, () => list.selectedItems[0]);
  }

  dispose(): void {
    for (const step of this.shown) step.dispose();
  }

  private show<T>(
    step: vscode.InputBox | vscode.QuickPick<vscode.QuickPickItem>,
    answer: () => T | undefined,
  ): Promise<T | undefined> {
    this.shown.push(step);
    return new Promise((resolve) => {
      step.onDidAccept(() => {
        const given = answer();
        if (given !== undefined) resolve(given);
      });
      step.onDidHide(() => {
        resolve(undefined);
      });
      step.ignoreFocusOut = true;
      step.show();
    });
  }
}
