// A session is a named, personal set of open graphs. Each has its own chats with the planner.

import { randomUUID } from "node:crypto";
import vscode from "vscode";
import { askForText, fileOf, plain } from "../window";
import type { Client } from "./client";
import { canvasTabs, open } from "./files";
import { fileItem } from "./library";

export interface Session {
  readonly id: string;
  name: string;
  /** The paths of their files. */
  graphs: string[];
}

interface Stored {
  readonly version: 1;
  current: Session["id"];
  sessions: [first: Session, ...others: Session[]];
}

const KEY = "sessions";

export class Sessions implements vscode.TreeDataProvider<Session | vscode.Uri>, vscode.Disposable {
  private readonly stored: Stored;
  private isSwitching = false;
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly listeners = vscode.Disposable.from(
    this.changed,
    vscode.window.tabGroups.onDidChangeTabs(() => {
      this.noteOpenGraphs();
    }),
  );

  constructor(
    private readonly state: vscode.Memento,
    private readonly client: Client,
  ) {
    const first = { id: "default", name: "Main", graphs: [] };
    this.stored = state.get<Stored>(KEY, { version: 1, current: first.id, sessions: [first] });
    this.noteOpenGraphs();
  }

  get current(): Session {
    return this.stored.sessions.find(({ id }) => id === this.stored.current) ?? this.stored.sessions[0];
  }

  async add(): Promise<void> {
    const name = await askForText("Name the new session", { prompt: "It starts with no graph open." });
    if (!name) return;
    const session = { id: `s-${randomUUID()}`, name, graphs: [] };
    this.stored.sessions.push(session);
    await this.switchTo(session);
  }

  async choose(): Promise<void> {
    const items = this.stored.sessions.map((session) => ({
      label: session.name,
      description: session === this.current ? "current" : "",
      session,
    }));
    const another = { label: "New Session...", iconPath: new vscode.ThemeIcon("add"), session: undefined };
    const picked = await vscode.window.showQuickPick([...items, another], { title: "Switch to a session" });
    if (picked) await (picked.session ? this.switchTo(picked.session) : this.add());
  }

  async switchTo(session: Session): Promise<void> {
    if (session === this.current || this.isSwitching) return;
    this.isSwitching = true;
    try {
      // The user can refuse to close a graph that is not saved.
      if (!(await vscode.window.tabGroups.close(canvasTabs()))) return;
      this.stored.current = session.id;
      for (const uri of await existingGraphs(session)) await open(uri);
    } finally {
      this.isSwitching = false;
      this.noteOpenGraphs();
      this.store();
    }
  }

  async rename(session: Session): Promise<void> {
    session.name = (await askForText("Rename the session", { value: session.name })) || session.name;
    this.store();
  }

  async remove(session: Session): Promise<void> {
    const options = { modal: true, detail: "Its chats with the planner are deleted. Its graphs stay." };
    if (!(await vscode.window.showWarningMessage(plain(`Delete the session ${session.name}?`), options, "Delete")))
      return;
    if (session === this.current) await this.switchTo(this.stored.sessions[0]);
    if (session === this.current || !(await this.client.ask({ ask: "forgetSession", session: session.id }))) return;
    this.stored.sessions.splice(this.stored.sessions.indexOf(session), 1);
    this.store();
  }

  async getChildren(parent?: Session | vscode.Uri): Promise<Session[] | vscode.Uri[]> {
    if (!parent) return this.stored.sessions;
    return parent instanceof vscode.Uri ? [] : existingGraphs(parent);
  }

  getTreeItem(session: Session | vscode.Uri): vscode.TreeItem {
    if (session instanceof vscode.Uri) return fileItem(session);
    const isCurrent = session === this.current;
    const { None, Expanded } = vscode.TreeItemCollapsibleState;
    return Object.assign(new vscode.TreeItem(session.name), {
      id: `${session.id} ${String(session.graphs.length > 0)}`,
      description: isCurrent ? "current" : "",
      iconPath: new vscode.ThemeIcon(isCurrent ? "pass-filled" : "circle-large-outline"),
      collapsibleState: session.graphs.length > 0 ? Expanded : None,
      // Every workspace's first session has the same id, so deleting one would delete the chats of all.
      contextValue: session === this.stored.sessions[0] ? "firstSession" : "session",
      command: { command: "bloodstream.live.openSession", title: "Switch", arguments: [session] },
    });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private noteOpenGraphs(): void {
    const graphs = [...new Set(canvasTabs().flatMap((tab) => fileOf(tab)?.fsPath ?? []))];
    if (this.isSwitching || graphs.join() === this.current.graphs.join()) return;
    this.current.graphs = graphs;
    this.store();
  }

  private store(): void {
    void this.state.update(KEY, this.stored);
    this.changed.fire(undefined);
  }
}

async function existingGraphs(session: Session): Promise<vscode.Uri[]> {
  const uris = session.graphs.map((file) => vscode.Uri.file(file));
  const found = await Promise.allSettled(uris.map(async (uri) => vscode.workspace.fs.stat(uri)));
  return uris.filter((_, index) => found[index]?.status === "fulfilled");
}
