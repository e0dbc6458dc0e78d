// The planner's turns. Its reply is merged into the text as an edit that can be undone.

import vscode from "vscode";
import type { News, Review } from "../program";
import type { Entry, Wish } from "../protocol";
import { type Agents, settings } from "./agents";
import { type Client, Controls } from "./client";
import type { Documents, GraphDocument } from "./documents";
import { located } from "./files";
import type { Chat } from "./messages";
import type { Runs } from "./runs";
import type { Sessions } from "./sessions";

interface Turn {
  readonly controls: Controls;
  readonly session: string;
}

export class Planner implements vscode.Disposable {
  private readonly turns = new Map<string, Turn>();
  private readonly changed = new vscode.EventEmitter<{ uri: vscode.Uri; chat: Partial<Chat> }>();
  readonly onDidChange = this.changed.event;
  /** The review of the user's own rules that they last agreed to. */
  private accepted: string | null = null;

  constructor(
    private readonly client: Client,
    private readonly agents: Agents,
    private readonly sessions: Sessions,
    private readonly runs: Runs,
    private readonly documents: Documents,
  ) {}

  async load(uri: vscode.Uri): Promise<void> {
    const reply = await this.client.ask({ ask: "chat", file: uri.fsPath, session: this.sessions.current.id });
    const entries: Entry[] = reply?.kind === "chat" ? reply.entries : [];
    this.changed.fire({ uri, chat: { entries, activity: this.turns.has(uri.fsPath) ? "Working" : null } });
  }

  async ask(document: GraphDocument, wish: Wish): Promise<void> {
    const { uri } = document;
    if (this.turns.has(uri.fsPath)) return;
    const turn = { controls: new Controls(), session: this.sessions.current.id };
    this.turns.set(uri.fsPath, turn);
    this.changed.fire({ uri, chat: { activity: "Starting" } });
    let asksToRun: boolean;
    try {
      asksToRun = await this.take(turn, document, wish);
    } finally {
      turn.controls.dispose();
      this.turns.delete(uri.fsPath);
      await this.load(uri);
    }
    if (asksToRun) await this.runs.runGraph(uri);
  }

  stop(uri: vscode.Uri): void {
    this.turns.get(uri.fsPath)?.controls.fire({ control: "stop" });
  }

  dispose(): void {
    for (const { controls } of this.turns.values()) controls.fire({ control: "stop" });
    this.changed.dispose();
  }

  private async take({ controls, session }: Turn, document: GraphDocument, wish: Wish): Promise<boolean> {
    const { uri } = document;
    await document.refresh();
    const base = document.text.getText();
    const listener = {
      commands: controls.event,
      onNews: (news: News): void => {
        if (news.kind !== "chatting" || session !== this.sessions.current.id) return;
        this.changed.fire({ uri, chat: { entries: news.entries, activity: news.activity } });
      },
      approve: async (review: Review): Promise<boolean> => {
        this.accepted = (await this.client.reviews.approve(review)) ? review.details : null;
        return this.accepted !== null;
      },
    };
    const request = { ask: "plan", ...located(uri), text: base, session, wish } as const;
    const reply = await this.agents.withAgent(() =>
      this.client.ask({ ...request, settings: settings(), accepted: this.accepted }, listener),
    );
    if (reply?.kind !== "planned") return false;
    const { proposal, runs } = reply;
    if (proposal === null) return runs;
    // The canvas may have been closed meanwhile.
    const current = await this.documents.at(uri);
    const merged = await current.change((text) => ({ ask: "merge", file: uri.fsPath, text, session, base, proposal }));
    return runs && merged?.kind === "edited";
  }
}
