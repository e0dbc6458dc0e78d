// The runs that this window has started, of graphs and of trials.

import vscode from "vscode";
import type { News } from "../program";
import type { Approval, Command, Problem, Reply, Request, RunView } from "../protocol";
import { askForText, plain, showFailure } from "../window";
import { type Agents, settings } from "./agents";
import { type Client, Controls } from "./client";
import type { Documents } from "./documents";
import { located, nameOf } from "./files";

export interface ActiveRun {
  readonly uri: vscode.Uri;
  readonly controls: Controls;
  /** Missing until the review is over. */
  run?: RunView;
  approvals: Approval[];
}

type Ask = (request: () => Request) => Promise<Reply | undefined>;

export class Runs implements vscode.Disposable {
  private readonly byFile = new Map<string, ActiveRun>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly client: Client,
    private readonly agents: Agents,
    private readonly documents: Documents,
  ) {}

  get all(): ActiveRun[] {
    return [...this.byFile.values()];
  }

  of(uri: vscode.Uri): ActiveRun | undefined {
    return this.byFile.get(uri.fsPath);
  }

  send(uri: vscode.Uri, command: Command): void {
    this.of(uri)?.controls.fire(command);
  }

  runGraph(uri: vscode.Uri, from: string | null = null): Promise<RunView | undefined> {
    return this.start(uri, async (ask) => {
      let waits = false;
      for (;;) {
        const reply = await ask(() => ({ ask: "run", ...located(uri), from, waits, settings: settings() }));
        if (reply?.kind === "busy") {
          waits = await agreesToWait(reply.holder);
          if (!waits) return undefined;
        } else if (reply?.kind === "mistakes" && reply.unset.length > 0) {
          if (!(await this.askForValues(uri, reply.unset))) return undefined;
        } else {
          return reply;
        }
      }
    });
  }

  /** Gives the run once it has ended. A file has one run at a time in a window. */
  async start(uri: vscode.Uri, converse: (ask: Ask) => Promise<Reply | undefined>): Promise<RunView | undefined> {
    if (this.of(uri)) return void vscode.window.showInformationMessage(plain(`${nameOf(uri)} is already running.`));
    const active: ActiveRun = { uri, controls: new Controls(), approvals: [] };
    this.byFile.set(uri.fsPath, active);
    this.changed.fire(uri);
    const listener = { commands: active.controls.event, onNews: this.hear.bind(this, active) };
    try {
      if (!(await (await this.documents.at(uri)).save())) return undefined;
      const reply = await converse((request) => this.agents.withAgent(() => this.client.ask(request(), listener)));
      if (reply?.kind === "mistakes") this.refuse(uri, reply.problems);
      if (reply?.kind !== "ran") return undefined;
      if (reply.unsaved) showFailure(reply.unsaved);
      this.hear(active, { kind: "running", run: reply.run });
      return reply.run;
    } finally {
      active.controls.dispose();
      this.byFile.delete(uri.fsPath);
      this.changed.fire(uri);
    }
  }

  dispose(): void {
    for (const { controls } of this.all) controls.fire({ control: "stop" });
    this.changed.dispose();
  }

  private hear(active: ActiveRun, news: News): void {
    if (news.kind === "running") active.run = news.run;
    if (news.kind === "waiting") active.approvals = news.approvals;
    if (news.kind === "note") void vscode.window.showInformationMessage(plain(news.sentence));
    this.changed.fire(active.uri);
  }

  private refuse(uri: vscode.Uri, problems: Problem[]): void {
    this.documents.report(uri, problems);
    for (const { line, message } of problems.slice(0, 1)) {
      void vscode.window.showErrorMessage(plain(`${nameOf(uri)} cannot run. Line ${String(line)}: ${message}`));
    }
  }

  private async askForValues(uri: vscode.Uri, names: string[]): Promise<boolean> {
    for (const name of names) {
      const prompt = "The graph needs this value. It is stored on this machine, outside the project.";
      const value = await askForText(`Set the variable ${name}`, { prompt });
      if (value === undefined) return false;
      if (!(await this.client.ask({ ask: "setValue", dir: located(uri).dir, name, value }))) return false;
    }
    this.documents.refreshAll();
    return true;
  }
}

async function agreesToWait(holder: string): Promise<boolean> {
  const detail = `It cannot start now, because ${holder}. If it waits, its read-only steps go ahead meanwhile.`;
  return (await vscode.window.showWarningMessage("Should this run wait?", { modal: true, detail }, "Wait")) === "Wait";
}
