// Follows the text of each open graph, and edits it. The text is the truth, so the editor's undo covers every change.

import vscode from "vscode";
import type { GraphView, Problem, Reply, Request } from "../protocol";
import type { Client } from "./client";
import { isGraph, located } from "./files";

const TYPING_PAUSE_MS = 150;
const LONGEST_LINE = 10_000;

export class GraphDocument implements vscode.Disposable {
  /** While the text has a mistake, this keeps the last graph that could be read. */
  view?: GraphView;
  private readonly changed = new vscode.EventEmitter<GraphView>();
  readonly onDidChange = this.changed.event;
  private queue: Promise<unknown> = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    readonly text: vscode.TextDocument,
    private readonly client: Client,
  ) {}

  get uri(): vscode.Uri {
    return this.text.uri;
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
  }

  refresh(): Promise<void> {
    return this.inTurn(() => this.read());
  }

  /**
   * Asks for a change of the graph, or of what is kept beside it. If the text changes while the program answers,
   * it is asked again, so that neither change overwrites the other.
   */
  change(request: (text: string) => Request): Promise<Reply | undefined> {
    return this.inTurn(async () => {
      for (;;) {
        const { version } = this.text;
        const reply = await this.client.ask(request(this.text.getText()));
        if (reply?.kind === "edited" && this.text.version !== version) continue;
        const isMade = reply?.kind !== "edited" || (await this.replace(reply.text));
        await this.read();
        return isMade ? reply : { kind: "rejected", sentence: "The editor could not change the file." };
      }
    });
  }

  /** Waits for the changes that were asked for so far. False if the file could not be saved. */
  save(): Promise<boolean> {
    return this.inTurn(async () => !this.text.isDirty || (await this.text.save()));
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.changed.dispose();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async read(): Promise<void> {
    clearTimeout(this.timer);
    if (!vscode.workspace.isTrusted) return;
    const reply = await this.client.ask({ ask: "view", ...located(this.uri), text: this.text.getText() });
    if (reply?.kind !== "view") return;
    this.view = { ...reply.view, graph: reply.view.graph ?? this.view?.graph ?? null };
    this.changed.fire(this.view);
  }

  /** What the user has typed and not saved is left for them to save. */
  private async replace(text: string): Promise<boolean> {
    if (text === this.text.getText()) return true;
    const { isDirty, lineCount } = this.text;
    const edit = new vscode.WorkspaceEdit();
    edit.replace(this.uri, new vscode.Range(0, 0, lineCount, 0), text);
    const isMade = await vscode.workspace.applyEdit(edit);
    if (isMade && !isDirty) await this.text.save();
    return isMade;
  }
}

export class Documents implements vscode.Disposable {
  private readonly open = new Map<vscode.TextDocument, GraphDocument>();
  private readonly diagnostics = vscode.languages.createDiagnosticCollection("Bloodstream Live");
  private readonly listeners = vscode.Disposable.from(
    this.diagnostics,
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0) return;
      if (isGraph(document.uri)) this.of(document).refreshSoon();
      else this.diagnostics.delete(document.uri);
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      this.open.get(document)?.dispose();
      this.open.delete(document);
      this.diagnostics.delete(document.uri);
    }),
  );

  constructor(private readonly client: Client) {}

  of(text: vscode.TextDocument): GraphDocument {
    const known = this.open.get(text);
    if (known) return known;
    const document = new GraphDocument(text, this.client);
    document.onDidChange(({ problems }) => {
      this.report(text.uri, problems);
    });
    this.open.set(text, document);
    return document;
  }

  async at(uri: vscode.Uri): Promise<GraphDocument> {
    return this.of(await vscode.workspace.openTextDocument(uri));
  }

  /** Values are shared by all the graphs of a folder. */
  refreshAll(): void {
    for (const document of this.open.values()) document.refreshSoon();
  }

  report(uri: vscode.Uri, problems: Problem[]): void {
    const diagnostic = ({ line, message }: Problem): vscode.Diagnostic => {
      const made = new vscode.Diagnostic(new vscode.Range(line - 1, 0, line - 1, LONGEST_LINE), message);
      made.source = this.diagnostics.name;
      return made;
    };
    this.diagnostics.set(uri, problems.map(diagnostic));
  }

  dispose(): void {
    this.listeners.dispose();
    for (const document of this.open.values()) document.dispose();
  }
}
