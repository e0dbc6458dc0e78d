// The Approvals view: every action that waits for the user, in all of this window's runs.

import vscode from "vscode";
import type { ActionKind, Approval } from "../protocol";
import type { Texts } from "../texts";
import { askForText, setContext } from "../window";
import { nameOf } from "./files";
import type { Runs } from "./runs";

export interface Waiting extends Approval {
  readonly uri: vscode.Uri;
}

const ICONS: Partial<Record<ActionKind, string>> = {
  read: "eye",
  edit: "edit",
  command: "terminal",
  fetch: "globe",
  plan: "type-hierarchy-sub",
};

export class Approvals implements vscode.TreeDataProvider<Waiting>, vscode.Disposable {
  private waiting: Waiting[] = [];
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly runs: Runs,
    private readonly texts: Texts,
    private readonly view: Pick<vscode.TreeView<unknown>, "badge">,
  ) {
    this.listener = runs.onDidChange(() => {
      this.update();
    });
  }

  get count(): number {
    return this.waiting.length;
  }

  async show({ action }: Waiting): Promise<void> {
    const isDiff = action.kind === "edit" || action.kind === "plan";
    const name = isDiff ? "Request.diff" : "Request.txt";
    await vscode.window.showTextDocument(this.texts.add(name, `${action.title}\n\n${action.detail}`), {
      preserveFocus: true,
    });
  }

  approve({ uri, number }: Waiting): void {
    this.runs.send(uri, { control: "decide", number, approved: true, note: "" });
  }

  async deny({ uri, number, action }: Waiting): Promise<void> {
    const note = await askForText(`Deny: ${action.title}`, { prompt: "You can leave a note for the agent." });
    if (note !== undefined) this.runs.send(uri, { control: "decide", number, approved: false, note });
  }

  approveAll(): void {
    for (const { uri, number } of this.waiting) this.runs.send(uri, { control: "approveAll", numbers: [number] });
  }

  getChildren(parent?: Waiting): Waiting[] {
    return parent ? [] : this.waiting;
  }

  getTreeItem(waiting: Waiting): vscode.TreeItem {
    const { uri, step, action } = waiting;
    return Object.assign(new vscode.TreeItem(action.title), {
      id: key(waiting),
      description: `${step}, in ${nameOf(uri)}`,
      tooltip: action.detail,
      iconPath: new vscode.ThemeIcon(ICONS[action.kind] ?? "tools"),
      command: { command: "bloodstream.live.showApproval", title: "Show", arguments: [waiting] },
    });
  }

  dispose(): void {
    vscode.Disposable.from(this.listener, this.changed).dispose();
  }

  private update(): void {
    const waiting = this.runs.all.flatMap(({ uri, approvals }) => approvals.map((it) => ({ ...it, uri })));
    if (waiting.map(key).join() === this.waiting.map(key).join()) return;
    this.waiting = waiting;
    this.view.badge = { value: waiting.length, tooltip: `Waiting for approval: ${String(waiting.length)}` };
    void setContext("hasApprovals", waiting.length > 0);
    this.changed.fire(undefined);
  }
}

function key({ uri, number }: Waiting): string {
  return `${uri.fsPath} ${String(number)}`;
}
