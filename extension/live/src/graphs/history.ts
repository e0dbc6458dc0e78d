// Earlier runs: their reports, and the worktrees that they left.

import vscode from "vscode";
import type { RunView, Worktree } from "../protocol";
import { askForText, plain } from "../window";
import type { Client } from "./client";
import { located, nameOf } from "./files";

const MOST_LISTED = 30;

export class History {
  constructor(private readonly client: Client) {}

  async openReport(uri: vscode.Uri, run: RunView): Promise<void> {
    const reply = await this.client.ask({ ask: "report", dir: located(uri).dir, run: run.id });
    for (const file of reply?.kind === "files" ? reply.files : []) {
      await vscode.commands.executeCommand("markdown.showPreview", vscode.Uri.file(file));
    }
  }

  async choose(uri: vscode.Uri): Promise<void> {
    const reply = await this.client.ask({ ask: "runs", ...located(uri), most: MOST_LISTED });
    if (reply?.kind !== "runs") return;
    if (reply.runs.length === 0)
      return void vscode.window.showInformationMessage(plain(`${nameOf(uri)} has not run yet.`));
    const items = reply.runs.map((run) => ({
      run,
      label: new Date(run.startedAt).toLocaleString(vscode.env.language),
      iconPath: new vscode.ThemeIcon(run.isRunning ? "loading~spin" : run.hasSucceeded ? "pass" : "error"),
      description: run.worktrees.length > 0 ? "has worktrees" : "",
      detail: run.outcome,
    }));
    const picked = await vscode.window.showQuickPick(items, { title: `Runs of ${nameOf(uri)}` });
    if (picked)
      await (picked.run.worktrees.length > 0 ? this.offer(uri, picked.run) : this.openReport(uri, picked.run));
  }

  private async offer(uri: vscode.Uri, run: RunView): Promise<void> {
    const actions = [
      { label: "Open the report", act: () => this.openReport(uri, run) },
      { label: "Remove the worktrees...", act: () => this.remove(uri, run) },
      ...run.worktrees.flatMap((worktree) => [
        { label: `Open ${worktree.workspace} in a new window`, description: worktree.path, act: () => visit(worktree) },
        { label: `Turn ${worktree.workspace} into a branch...`, act: () => this.branch(uri, run, worktree) },
      ]),
    ];
    await (await vscode.window.showQuickPick(actions, { title: run.outcome }))?.act();
  }

  private async branch(uri: vscode.Uri, run: RunView, { workspace }: Worktree): Promise<void> {
    const name = await askForText("Name the new branch", { value: workspace });
    const reply =
      name && (await this.client.ask({ ask: "branch", dir: located(uri).dir, run: run.id, workspace, name }));
    if (reply) void vscode.window.showInformationMessage(plain(`The worktree is now on the branch ${name}.`));
  }

  private async remove(uri: vscode.Uri, run: RunView): Promise<void> {
    await this.client.ask(
      { ask: "removeWorktrees", dir: located(uri).dir, run: run.id },
      { approve: (review) => this.client.reviews.approve(review, "Remove") },
    );
  }
}

async function visit({ path }: Worktree): Promise<void> {
  await vscode.commands.executeCommand("vscode.openFolder", vscode.Uri.file(path), { forceNewWindow: true });
}
