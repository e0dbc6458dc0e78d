// Explain Context for This File: what each agent gets for one file, or when started in one folder.

import type { PageLinks } from "bloodstream-core";
import vscode from "vscode";
import { OVER_A_PREVIEW } from "./pickers";
import { nameOf, placeOf, uriOfTab } from "./places";
import type { Queries } from "./scan/queries";
import { plain } from "./text";

export class Explanations implements vscode.Disposable {
  /** The links of the page that is on show. */
  links?: PageLinks;
  private panel?: vscode.WebviewPanel;

  constructor(
    private readonly queries: Queries,
    private readonly head: string,
  ) {}

  async explain(chosen: unknown): Promise<void> {
    const uri = chosen instanceof vscode.Uri ? chosen : await fileOrFolderToExplain();
    if (!uri) return;
    if (!isInWorkspace(uri)) {
      return void vscode.window.showInformationMessage("Bloodstream explains only files and folders in the workspace.");
    }
    const place = placeOf(uri);
    const explained = await this.queries.ask({ focus: [place] }, ({ id, stamp, instance }) =>
      instance.call("explain", place, id, stamp.time),
    );
    if (!explained) return;
    if ("refused" in explained) return void vscode.window.showWarningMessage(plain(explained.refused));

    this.panel ??= this.createPanel();
    this.panel.title = plain(`Context for ${nameOf(uri)}`);
    this.panel.webview.html = this.head + explained.page.body;
    this.links = explained.page.links;
    this.panel.reveal();
  }

  dispose(): void {
    this.panel?.dispose();
  }

  /** A Markdown preview would not do: it cannot open a Markdown file at a line. */
  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel("bloodstream.explanation", "Context", vscode.ViewColumn.Active, {
      enableScripts: false,
      enableCommandUris: ["bloodstream.reveal"],
      localResourceRoots: [],
      enableFindWidget: true,
      retainContextWhenHidden: true,
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.links = undefined;
    });
    return panel;
  }
}

/** The file in front. Where the editor does not tell which that is, as for a preview, the user chooses. */
async function fileOrFolderToExplain(): Promise<vscode.Uri | undefined> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri);
  if (folders.length === 0) {
    return void vscode.window.showInformationMessage("Open a folder to have its context explained.");
  }
  const { activeTabGroup, all } = vscode.window.tabGroups;
  const inFront = vscode.window.activeTextEditor?.document.uri ?? uriOfTab(activeTabGroup.activeTab);
  if (inFront && isInWorkspace(inFront)) return inFront;

  const tabs = all.flatMap((group) => group.tabs);
  if (tabs.length === 0 && folders.length === 1) return folders[0];
  const files = tabs.flatMap((tab) => uriOfTab(tab) ?? []).filter(isInWorkspace);
  const items = [
    ...files.map((uri) => ({ uri, label: plain(vscode.workspace.asRelativePath(uri)) })),
    ...folders.map((uri) => ({ uri, label: plain(nameOf(uri)), description: "workspace folder" })),
  ];
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: "Choose the file or folder to explain",
    ...OVER_A_PREVIEW,
  });
  return picked?.uri;
}

function isInWorkspace(uri: vscode.Uri): boolean {
  return vscode.workspace.getWorkspaceFolder(uri) !== undefined;
}
