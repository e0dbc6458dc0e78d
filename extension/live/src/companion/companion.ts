// The companion while it is switched on. The program decides, and this shows what it says.

import vscode from "vscode";
import type { Grouping, VisitResult, Wish } from "../assist-protocol";
import type { Shell } from "../shell";
import { plain, showFailure } from "../window";
import type { Panel } from "./panel";
import { Senses } from "./senses";
import { settings } from "./settings";

const STATUS_MS = 2 * 60_000;
const ANSWERS = { Capture: "act", Skip: "skip", Snooze: "snooze", Dismiss: "dismiss" } as const;

export class Companion implements vscode.Disposable {
  grouping: Grouping = "recency";
  private readonly senses = new Senses((folder) => void this.visit(undefined, folder));
  private readonly status = vscode.window.createStatusBarItem("resume", vscode.StatusBarAlignment.Left);
  private readonly notes: vscode.Disposable;
  private queue: Promise<unknown> = Promise.resolve();
  private statusTimer?: NodeJS.Timeout;
  private lastProblem?: string;
  private isOver = false;

  constructor(
    private readonly shell: Shell,
    private readonly panel: Panel,
  ) {
    Object.assign(this.status, { name: "Bloodstream Live: resume", command: "bloodstream.live.showCompanion" });
    this.notes = shell.api.onDidChangeNotes(() => void this.visit());
    this.senses.tell(this.folder, { kind: "arrived" });
  }

  get folder(): vscode.WorkspaceFolder | undefined {
    return this.senses.folder;
  }

  /** Stores what has happened and brings the panel up to date. Visits take turns. */
  visit(wish?: Wish, folder = this.folder): Promise<VisitResult | undefined> {
    const done = this.queue.then(() => folder && this.ask(folder, wish));
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** Resolves once nothing more will be stored. */
  async dispose(): Promise<void> {
    this.isOver = true;
    clearTimeout(this.statusTimer);
    vscode.Disposable.from(this.senses, this.status, this.notes).dispose();
    await this.queue;
  }

  private async ask(folder: vscode.WorkspaceFolder, wish?: Wish): Promise<VisitResult | undefined> {
    const facts = await this.shell.api.taskFacts(folder);
    if (this.isOver) return undefined;
    const events = this.senses.take(folder);
    const visit = { facts, settings: settings(), events, wish: wish ?? null, grouping: this.grouping };
    const answer = await this.shell.program.ask({ ask: "companion", visit });
    // A fault that lasts is told once, unless the user asked for something.
    if (answer?.kind === "failed" && (wish || answer.problem !== this.lastProblem)) showFailure(answer.problem);
    this.lastProblem = answer?.kind === "failed" ? answer.problem : undefined;
    if (answer?.kind !== "visited") return undefined;
    if (folder === this.folder) this.show(answer.result, folder);
    return answer.result;
  }

  private show(result: VisitResult, folder: vscode.WorkspaceFolder): void {
    if (this.isOver) return;
    this.panel.show(result.panel, folder);
    this.status.text = `$(history) ${result.status.text.replaceAll("$(", "$ (")}`;
    this.status.tooltip = result.status.tooltip;
    if (result.surface === "nothing") return;
    this.status.show();
    clearTimeout(this.statusTimer);
    this.statusTimer = setTimeout(this.status.hide.bind(this.status), STATUS_MS);
    if (result.surface === "panel") void this.panel.reveal(true);
    if (result.surface === "notification") void this.offerCapture(folder);
  }

  private async offerCapture(folder: vscode.WorkspaceFolder): Promise<void> {
    const question = plain(`You have edited files in ${folder.name}. Capture a note, to pick the task up later?`);
    const choice = await vscode.window.showInformationMessage(
      question,
      ...(Object.keys(ANSWERS) as (keyof typeof ANSWERS)[]),
    );
    await this.visit({ to: ANSWERS[choice ?? "Skip"] }, folder);
    if (choice === "Capture") await vscode.commands.executeCommand("bloodstream.captureNote");
  }
}
