// The chat with the local model. It is kept in memory only.

import vscode from "vscode";
import type { Question } from "../assist-protocol";
import { showPage } from "../page";
import type { Answer, News } from "../program";
import type { Shell } from "../shell";
import { setContext } from "../window";
import { BLANK, type ChatState, isMessage, type Message } from "./messages";
import { chooseModel, NO_MODEL, readyServer, server } from "./server";

export const CHAT_VIEW = "bloodstream.live.chatView";

export class Chat implements vscode.WebviewViewProvider, vscode.Disposable {
  private state = BLANK;
  private webview?: vscode.Webview;
  private replying?: AbortController;

  constructor(private readonly shell: Shell) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    this.webview = view.webview;
    view.onDidDispose(() => (this.webview = undefined));
    view.webview.onDidReceiveMessage((message) => isMessage(message) && this.obey(message));
    showPage(view.webview, this.shell.context.extensionUri, "chat");
  }

  async show(): Promise<void> {
    await setContext("usesModel", true);
    await vscode.commands.executeCommand(`${CHAT_VIEW}.focus`);
  }

  async ask(question: Question): Promise<void> {
    if (this.replying) return void vscode.window.showInformationMessage("The local model is still replying.");
    const replying = (this.replying = new AbortController());
    try {
      const server = await readyServer(this.shell.program);
      if (server) {
        this.update({ model: server.model, reply: "", problem: "" });
        // A question about a selection sends nothing else.
        const earlier = "say" in question ? this.state.turns : [];
        const listener = { signal: replying.signal, onNews: this.hear.bind(this) };
        this.noteConnection(await this.shell.program.ask({ ask: "converse", server, earlier, question }, listener));
      }
    } finally {
      const { turns, reply } = this.state;
      this.update({ turns: reply ? [...turns, { role: "assistant", content: reply }] : turns, reply: null });
      this.replying = undefined;
    }
  }

  dispose(): void {
    this.replying?.abort();
  }

  private hear(news: News): void {
    if (news.kind === "asked") this.update({ turns: [...this.state.turns, news.message] });
    if (news.kind === "said") this.update({ reply: (this.state.reply ?? "") + news.text });
  }

  private async obey({ do: name, text }: Message): Promise<void> {
    if (name === "ready") this.update({ ...this.state, model: server().model });
    if (name === "stop") this.replying?.abort();
    if (name === "clear" && !this.replying) this.update({ turns: [], problem: "" });
    if (name === "say") await this.ask({ say: text });
    if (name === "test") await this.test();
    if (name === "choose" && this.state.models.includes(text)) {
      await chooseModel(text);
      this.update({ model: text });
    }
  }

  private async test(): Promise<void> {
    this.update({ connection: "testing", problem: "" });
    const answer = await this.shell.program.ask({ ask: "models", server: server() });
    this.noteConnection(answer);
    if (answer?.kind === "models") this.update({ models: answer.names, problem: answer.names[0] ? "" : NO_MODEL });
  }

  private noteConnection(answer: Answer | undefined): void {
    if (answer?.kind === "failed") this.update({ connection: "error", problem: `It failed: ${answer.problem}.` });
    else if (answer) this.update({ connection: "connected" });
  }

  private update(parts: Partial<ChatState>): void {
    this.state = { ...this.state, ...parts };
    void this.webview?.postMessage(parts);
  }
}
