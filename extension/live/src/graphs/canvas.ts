// One open canvas: sends it what it shows, and carries out what the user does on it.

import vscode from "vscode";
import type { Reply, RunView, StepView } from "../protocol";
import type { Texts } from "../texts";
import type { Client } from "./client";
import type { Documents, GraphDocument } from "./documents";
import { located } from "./files";
import type { History } from "./history";
import { followLatestRun } from "./latest-run";
import { LogTail } from "./log-tail";
import { type CanvasState, isMessage, type Message } from "./messages";
import type { Planner } from "./planner";
import type { Runs } from "./runs";

export interface Services {
  readonly client: Client;
  readonly documents: Documents;
  readonly runs: Runs;
  readonly planner: Planner;
  readonly history: History;
  readonly texts: Texts;
}

export class Canvas implements vscode.Disposable {
  private run: RunView | null = null;
  private selected: string | null = null;
  private readonly log = new LogTail((log) => {
    this.show({ log });
  });
  /** A panel that has closed no longer hands it out, and an answer can come after that. */
  private readonly webview: vscode.Webview;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly document: GraphDocument,
    panel: vscode.WebviewPanel,
    private readonly services: Services,
  ) {
    const { client, runs, planner } = services;
    const { uri } = document;
    this.webview = panel.webview;
    this.listeners = vscode.Disposable.from(
      this.log,
      panel.webview.onDidReceiveMessage((message) => isMessage(message) && this.obey(message)),
      // The branch, the values and the positions can all change without the text.
      panel.onDidChangeViewState(() => panel.active && document.refresh()),
      document.onDidChange((view) => {
        this.show({ view });
      }),
      planner.onDidChange((change) => {
        if (change.uri.fsPath === uri.fsPath) this.show(change.chat);
      }),
      runs.onDidChange((changed) => {
        if (changed.fsPath === uri.fsPath) this.showOwnRun();
      }),
      followLatestRun(uri, client, runs, (run) => {
        this.run = run;
        this.show({ run });
        this.followLog();
      }),
    );
    void document.refresh();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private show(state: Partial<CanvasState>): void {
    void this.webview.postMessage(state);
  }

  private showOwnRun(): void {
    const active = this.services.runs.of(this.document.uri);
    this.show({ phase: active ? (active.run ? "running" : "review") : "none", approvals: active?.approvals ?? [] });
  }

  private get step(): StepView | undefined {
    return Object.entries(this.run?.steps ?? {}).find(([id]) => id === this.selected)?.[1];
  }

  private followLog(): void {
    this.log.follow(this.step?.log ?? undefined, this.step?.state === "running");
  }

  private showOutcome(reply: Reply | undefined): void {
    this.show({ notice: reply?.kind === "rejected" ? reply.sentence : null });
    if (reply?.kind === "edited" && reply.select) this.show({ selected: reply.select });
  }

  private async obey(message: Message): Promise<unknown> {
    const { document } = this;
    const { documents, runs, planner, history, texts } = this.services;
    const { uri } = document;
    const { dir, file } = located(uri);
    switch (message.do) {
      case "ready":
        this.run = runs.of(uri)?.run ?? this.run;
        this.show({ view: document.view ?? null, run: this.run });
        this.showOwnRun();
        return planner.load(uri);
      case "select":
        this.selected = message.step;
        this.followLog();
        return;
      case "edit":
        this.showOutcome(await document.change((text) => ({ ask: "edit", text, edit: message.edit })));
        return;
      case "place":
        return document.change(() => ({ ask: "place", file, positions: message.positions }));
      case "accept":
        return document.change(() => ({ ask: "accept", file, ids: message.ids }));
      case "revert": {
        const reply = await document.change((text) => ({ ask: "revert", file, text, ids: message.ids }));
        this.showOutcome(reply);
        return reply?.kind === "edited" && this.obey({ do: "accept", ids: message.ids });
      }
      case "compare": {
        const change = document.view?.marks.find((mark) => mark.change.id === message.id)?.change;
        const sides = change && [texts.add("before.txt", change.before), texts.add("after.txt", change.after)];
        return sides && vscode.commands.executeCommand("vscode.diff", ...sides, `${change.id}: before and after`);
      }
      case "setValue":
        await document.change(() => ({ ask: "setValue", dir, name: message.name, value: message.value }));
        documents.refreshAll();
        return;
      case "run":
        return runs.runGraph(uri, message.step);
      case "stop":
        runs.send(uri, { control: "stop" });
        return;
      case "decide":
        runs.send(uri, { control: "decide", number: message.number, approved: message.approved, note: message.note });
        return;
      case "approveAll":
        runs.send(uri, { control: "approveAll", numbers: message.numbers });
        return;
      case "plan":
        return planner.ask(document, message.wish);
      case "stopPlanner":
        planner.stop(uri);
        return;
      case "openLog":
        return this.step?.log && vscode.commands.executeCommand("vscode.open", vscode.Uri.file(this.step.log));
      case "openReport":
        return this.run && history.openReport(uri, this.run);
      case "showRuns":
        return history.choose(uri);
      case "openText":
        return openAsText(uri, message.line);
    }
  }
}

export async function openAsText(uri: vscode.Uri, line = 1): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, selection });
}
