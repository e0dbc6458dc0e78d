// The Resume view. Its page has no script, and its links hold only the numbers of actions.

import vscode from "vscode";
import type { Action, Panel as Page } from "../assist-protocol";
import { showPage } from "../page";

export const PANEL_VIEW = "bloodstream.live.resume";
const BLANK = "<main><h1>Resume</h1><p>This view shows where you were in the folder that you work in.</p></main>";

export class Panel implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private shown?: { page: Page; folder: vscode.WorkspaceFolder };

  constructor(
    private readonly extension: vscode.Uri,
    private readonly refresh: () => unknown,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.onDidChangeVisibility(() => view.visible && this.refresh());
    this.paint();
    this.refresh();
  }

  /** A page that is the same is left alone, so that its open sections stay open. */
  show(page: Page, folder: vscode.WorkspaceFolder): void {
    const isNew = page.body !== this.shown?.page.body;
    this.shown = { page, folder };
    if (isNew) this.paint();
  }

  async reveal(preserveFocus: boolean): Promise<void> {
    await vscode.commands.executeCommand(`${PANEL_VIEW}.focus`, { preserveFocus });
  }

  action(number: number): { action: Action; folder: vscode.WorkspaceFolder } | undefined {
    const action = this.shown?.page.actions.at(number);
    return action && this.shown && { action, folder: this.shown.folder };
  }

  private paint(): void {
    const content = { body: this.shown?.page.body ?? BLANK, command: "bloodstream.live.companionAction" };
    if (this.view) showPage(this.view.webview, this.extension, "companion", content);
  }
}
