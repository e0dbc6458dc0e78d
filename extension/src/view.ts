// The webview view. It shows pages that the core has rendered; it runs no script and takes no message.

import blankPages from "generated:blank-pages";
import vscode from "vscode";
import type { Appearance } from "./appearance";
import type { Controller } from "./scan/controller";

export const VIEW_ID = "bloodstream.health";

const LINKED_COMMANDS = [
  "bloodstream.scan",
  "bloodstream.cancelScan",
  "bloodstream.openSource",
  "bloodstream.exportMarkdown",
  "bloodstream.reveal",
];

export class View implements vscode.WebviewViewProvider {
  /** Absent until the first command. */
  controller?: Controller;
  private view?: vscode.WebviewView;

  constructor(
    private readonly media: vscode.Uri,
    private readonly appearance: Appearance,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.webview.options = {
      enableScripts: false,
      enableCommandUris: LINKED_COMMANDS,
      localResourceRoots: [this.media],
    };
    view.onDidChangeVisibility(() => {
      if (!view.visible) this.controller?.cancel();
    });
    view.onDidDispose(() => {
      this.view = undefined;
      this.controller?.release();
    });
    this.paint();
    this.appearance.showItems();
  }

  async show(): Promise<void> {
    if (!this.view?.visible) await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
  }

  paint(): void {
    if (!this.view) return;
    const { webview } = this.view;
    const page = (this.controller?.outcome?.pages ?? blankPages)[this.controller?.state ?? "ready"];
    const stylesheet = webview.asWebviewUri(vscode.Uri.joinPath(this.media, "view.css")).toString();
    // Only the head has blanks: the body holds scanned names, which may look like one.
    const body = page.indexOf("</head>");
    webview.html =
      page.slice(0, body).split("{{csp}}").join(webview.cspSource).split("{{stylesheet}}").join(stylesheet) +
      page.slice(body);
  }
}
