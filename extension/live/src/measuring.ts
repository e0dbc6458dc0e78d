// The commands that measure. One request runs at a time, and its result goes to the Bloodstream extension to be shown.

import { realpath } from "node:fs/promises";
import path from "node:path";
import vscode from "vscode";
import type { Api, ChatSizeProvider, LiveResults } from "../../src/api";
import type { Answer, Program, Request, Subject } from "./program";
import type { Reviews } from "./review";
import { onFirstChange } from "./staleness";
import { chooseFolder, setContext, showFailure } from "./window";

/** The context meter reads after each edit, and the program is asked at most this often. */
const CHAT_SIZE_MS = 20_000;

export class Measuring implements vscode.Disposable {
  private results: LiveResults = { files: {} };
  private case?: string;
  private running?: AbortController;
  private watching?: vscode.Disposable;
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => {
    this.forget();
  });

  constructor(
    private readonly api: Api,
    private readonly program: Program,
    private readonly reviews: Reviews,
  ) {}

  async measure(options: Omit<Subject, "dir"> = {}, folder?: vscode.WorkspaceFolder): Promise<void> {
    const dir = await chooseFolder(folder);
    if (!dir) return;
    const answer = await this.ask("Measuring", { ask: "measure", dir, ...options });
    if (answer?.kind !== "measured") return;
    this.keepCase(answer.case ?? undefined);
    this.watching?.dispose();
    this.watching = onFirstChange(await realpath(dir), answer.behind, (file) => {
      const shown = Object.keys(answer.files).find((name) => answer.files[name] === file);
      this.results.changed = shown ?? vscode.workspace.asRelativePath(file, false).replaceAll(path.sep, "/");
      void this.api.showLive(this.results);
    });
    await this.show({
      measurement: { result: answer.measurement, at: Date.now() },
      changed: undefined,
      files: answer.files,
    });
  }

  async measureMore(): Promise<void> {
    const servers = { label: "MCP servers", detail: "Each is started and asked for its tools. No tool is called." };
    const hooks = { label: "Hooks", detail: "Those that run before a chat's first request are run in your project." };
    const options = { canPickMany: true, title: "Choose what else may run. You will see each command first." } as const;
    const picked = await vscode.window.showQuickPick([servers, hooks], options);
    if (picked) await this.measure({ withMcp: picked.includes(servers), withHooks: picked.includes(hooks) });
  }

  async measureFile(): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const folder = uri && vscode.workspace.getWorkspaceFolder(uri);
    if (folder) await this.measure({ file: uri.fsPath }, folder);
    else void vscode.window.showInformationMessage("Open a file of the workspace first.");
  }

  async showUsage(): Promise<void> {
    const dir = await chooseFolder();
    if (!dir) return;
    const answer = await this.ask("Reading the chat records", { ask: "usage", dir });
    if (answer?.kind !== "usage") return;
    this.api.provideChatSize(this.chatSizeIn(dir));
    await this.show({ usage: { result: answer.usage, at: Date.now() }, files: answer.files });
  }

  async saveCase(): Promise<void> {
    const text = this.case;
    if (!text) return void vscode.window.showInformationMessage("The last measurement has no difference to save.");
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
    const defaultUri = folder && vscode.Uri.joinPath(folder, "bloodstream-case.json");
    const file = await vscode.window.showSaveDialog({ defaultUri, filters: { JSON: ["json"] } });
    if (!file) return;
    await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(text));
    void vscode.window.showInformationMessage("The case has your files' names, so read it before you share it.");
    await vscode.window.showTextDocument(file);
  }

  cancel(): void {
    this.running?.abort();
  }

  dispose(): void {
    this.folderListener.dispose();
    this.forget();
  }

  private async ask(title: string, request: Request): Promise<Answer | undefined> {
    if (this.running) return undefined;
    const running = (this.running = new AbortController());
    void setContext("running", true);
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    try {
      const answer = await vscode.window.withProgress(options, (progress, token) => {
        token.onCancellationRequested(this.cancel.bind(this));
        return this.program.ask(request, {
          signal: running.signal,
          approve: (review) => this.reviews.approve(review),
          onProgress: (message) => {
            progress.report({ message });
          },
        });
      });
      if (answer?.kind === "failed") showFailure(answer.problem);
      return answer;
    } finally {
      this.running = undefined;
      void setContext("running", false);
    }
  }

  /** A scan follows, so that the predictions beside the results are as fresh, and both can be exported. */
  private async show(news: LiveResults): Promise<void> {
    this.results = { ...this.results, ...news, files: { ...this.results.files, ...news.files } };
    if (await this.api.showLive(this.results)) await vscode.commands.executeCommand("bloodstream.scan");
    else void vscode.window.showErrorMessage("Bloodstream cannot show these results. Update both extensions.");
  }

  private chatSizeIn(dir: string): ChatSizeProvider {
    let last: { at: number; answer: Promise<Answer | undefined> } | undefined;
    return async () => {
      if (!last || Date.now() - last.at > CHAT_SIZE_MS) {
        const signal = AbortSignal.timeout(CHAT_SIZE_MS);
        last = { at: Date.now(), answer: this.program.ask({ ask: "latestChat", dir }, { signal }) };
      }
      const answer = await last.answer;
      return (answer?.kind === "latestChat" && answer.chat) || undefined;
    };
  }

  private keepCase(text: string | undefined): void {
    this.case = text;
    void setContext("hasCase", text !== undefined);
  }

  private forget(): void {
    this.cancel();
    this.watching?.dispose();
    this.results = { files: {} };
    this.keepCase(undefined);
    this.api.provideChatSize(() => Promise.resolve(undefined));
  }
}
