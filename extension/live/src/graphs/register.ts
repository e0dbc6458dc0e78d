// Registers the views, the editor and the commands of graphs. Nothing listens until one of them is used.

import vscode from "vscode";
import { showPage } from "../page";
import { type Commands, once, type Shell } from "../shell";
import { fileOf } from "../window";
import type { Waiting } from "./approvals";
import { Canvas, openAsText, type Services } from "./canvas";
import { CANVAS, isGraph, isTrial, open } from "./files";
import { makeParts, type Parts } from "./parts";
import type { Session } from "./sessions";
import { runTrial } from "./trials";

export function registerGraphs(shell: Shell): Commands {
  const parts: () => Parts = once(() => makeParts(shell, approvals));
  const approvals = lazyView("approvals", () => parts().approvals);
  shell.context.subscriptions.push(
    approvals,
    lazyView("graphs", () => parts().library),
    lazyView("sessions", () => parts().sessions),
    provideCanvases(shell.context.extensionUri, parts),
  );

  return {
    open: onFile(open),
    openAsText: onFile(openAsText),
    run: onFile((uri) => (isTrial(uri) ? runTrial(uri, false, parts()) : parts().runs.runGraph(uri))),
    resumeTrial: onFile((uri) => runTrial(uri, true, parts())),
    stop: onFile((uri) => {
      parts().runs.send(uri, { control: "stop" });
    }),
    showRuns: onFile((uri) => parts().history.choose(uri)),
    rename: onFile((uri) => parts().drafts.rename(uri)),
    duplicate: onFile((uri) => parts().drafts.duplicate(uri)),
    export: onFile((uri) => parts().drafts.export(uri)),
    delete: onFile((uri) => parts().drafts.delete(uri)),
    import: () => parts().drafts.import(),
    newExample: () => parts().drafts.example(),
    newGraph: () => parts().drafts.titled("empty"),
    newTrial: () => parts().drafts.titled("trial"),
    newComparison: () => parts().drafts.comparison(),
    setUpTickets: () => parts().drafts.tickets(),
    chooseAgent: () => parts().agents.choose(),
    chooseSession: () => parts().sessions.choose(),
    newSession: () => parts().sessions.add(),
    openSession: (session: Session) => parts().sessions.switchTo(session),
    renameSession: (session: Session) => parts().sessions.rename(session),
    deleteSession: (session: Session) => parts().sessions.remove(session),
    showApproval: (waiting: Waiting) => parts().approvals.show(waiting),
    deny: (waiting: Waiting) => parts().approvals.deny(waiting),
    approve: (waiting: Waiting) => {
      parts().approvals.approve(waiting);
    },
    approveAll: () => {
      parts().approvals.approveAll();
    },
  };
}

/** A menu hands a command its file. From the palette it is the active tab's. */
function onFile(run: (uri: vscode.Uri) => unknown): (given: unknown) => unknown {
  return (given) => {
    const uri = given instanceof vscode.Uri ? given : fileOf(vscode.window.tabGroups.activeTabGroup.activeTab);
    if (uri && (isGraph(uri) || isTrial(uri))) return run(uri);
    return vscode.window.showInformationMessage("Open a graph or a trial first.");
  };
}

function lazyView<Item>(name: string, make: () => vscode.TreeDataProvider<Item>): vscode.TreeView<Item> {
  const changed = new vscode.EventEmitter<undefined>();
  const provider = once(() => {
    make().onDidChangeTreeData?.(() => {
      changed.fire(undefined);
    });
    return make();
  });
  return vscode.window.createTreeView<Item>(`bloodstream.live.${name}`, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => provider().getChildren(parent),
      getTreeItem: (item) => provider().getTreeItem(item),
    },
  });
}

function provideCanvases(extension: vscode.Uri, services: () => Services): vscode.Disposable {
  function resolveCustomTextEditor(text: vscode.TextDocument, panel: vscode.WebviewPanel): void {
    const owned: { dispose(): unknown }[] = [];
    const start = (): void => {
      showPage(panel.webview, extension, "canvas");
      if (vscode.workspace.isTrusted) owned.push(new Canvas(services().documents.of(text), panel, services()));
    };
    owned.push(vscode.workspace.onDidGrantWorkspaceTrust(start));
    panel.onDidDispose(() => void vscode.Disposable.from(...owned).dispose());
    start();
  }
  // A hidden canvas keeps what was being typed on it.
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  return vscode.window.registerCustomEditorProvider(CANVAS, { resolveCustomTextEditor }, options);
}
