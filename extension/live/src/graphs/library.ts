// The Graphs view: the graphs and trials of each folder of the workspace. Listing them starts no process.

import path from "node:path";
import vscode from "vscode";
import { GRAPHS, isTrial, located, nameOf, TRIALS } from "./files";
import type { Runs } from "./runs";

export class Library implements vscode.TreeDataProvider<vscode.Uri>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly listeners: vscode.Disposable;
  private running = 0;

  constructor(private readonly runs: Runs) {
    // A deleted folder is reported without the files in it.
    const watcher = vscode.workspace.createFileSystemWatcher(
      `**/{.bloodstream,.bloodstream/*,${GRAPHS},${TRIALS}}`,
      false,
      true,
    );
    const refresh = this.refresh.bind(this);
    this.listeners = vscode.Disposable.from(
      this.changed,
      watcher,
      watcher.onDidCreate(refresh),
      watcher.onDidDelete(refresh),
      vscode.workspace.onDidChangeWorkspaceFolders(refresh),
      runs.onDidChange(() => {
        if (this.running !== runs.all.length) refresh();
      }),
    );
  }

  refresh(): void {
    this.running = this.runs.all.length;
    this.changed.fire(undefined);
  }

  async getChildren(parent?: vscode.Uri): Promise<vscode.Uri[]> {
    const folders = parent ? [] : (vscode.workspace.workspaceFolders ?? []);
    const lists = folders.flatMap(({ uri }) => [GRAPHS, TRIALS].map((pattern) => list(uri, pattern)));
    return (await Promise.all(lists)).flat();
  }

  getTreeItem(uri: vscode.Uri): vscode.TreeItem {
    const running = { iconPath: new vscode.ThemeIcon("loading~spin"), description: "running", contextValue: "running" };
    return Object.assign(
      fileItem(uri),
      this.runs.of(uri) ? running : { contextValue: isTrial(uri) ? "trial" : "graph" },
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

export function fileItem(uri: vscode.Uri): vscode.TreeItem {
  const { dir } = located(uri);
  const isOnlyFolder = vscode.workspace.workspaceFolders?.every((folder) => folder.uri.fsPath === dir);
  return Object.assign(new vscode.TreeItem(nameOf(uri)), {
    description: [isTrial(uri) && "trial", !isOnlyFolder && path.basename(dir)].filter(Boolean).join(", "),
    tooltip: uri.fsPath,
    iconPath: new vscode.ThemeIcon(isTrial(uri) ? "beaker" : "type-hierarchy-sub"),
    command: { command: "bloodstream.live.open", title: "Open", arguments: [uri] },
  });
}

async function list(root: vscode.Uri, pattern: string): Promise<vscode.Uri[]> {
  const folder = vscode.Uri.joinPath(root, path.posix.dirname(pattern));
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  const names = entries.map(([name]) => name).filter((name) => name.endsWith(path.extname(pattern)));
  return names.sort((a, b) => a.localeCompare(b)).map((name) => vscode.Uri.joinPath(folder, name));
}
