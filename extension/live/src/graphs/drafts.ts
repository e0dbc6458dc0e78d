// Makes, copies, renames and deletes the files of graphs and trials.

import path from "node:path";
import vscode from "vscode";
import type { Draft } from "../protocol";
import { askForList, askForText, chooseFolder, plain } from "../window";
import type { Client } from "./client";
import { isGraph, located, nameOf, open } from "./files";

const MARKDOWN = { Markdown: ["md"] };

export class Drafts {
  constructor(
    private readonly client: Client,
    private readonly onDidChange: () => void,
  ) {}

  async example(): Promise<void> {
    await this.make(await chooseFolder(), { of: "tour" });
  }

  async titled(of: "empty" | "trial"): Promise<void> {
    const dir = await chooseFolder();
    const title = dir && (await askForText(of === "trial" ? "Name the new trial" : "Name the new graph"));
    if (title) await this.make(dir, { of, title });
  }

  async comparison(): Promise<void> {
    const dir = await chooseFolder();
    const goal = dir && (await askForText("New A/B graph", { prompt: "What should each variant achieve?" }));
    if (!goal) return;
    const title = (number: number): string => `Variant ${String(number)}`;
    const approaches = await askForList(title, "Describe its approach in a few words.", { least: 2, most: 6 });
    if (approaches) await this.make(dir, { of: "comparison", goal, approaches });
  }

  async tickets(): Promise<void> {
    const dir = await chooseFolder();
    if (!dir) return;
    const title = (number: number): string => `Ticket ${String(number)}`;
    const tickets = await askForList(title, "Say in a line what has to be done.", { least: 1, most: 20 });
    const prompt = "Each ticket's branch starts at this branch, tag or commit.";
    const base = tickets && (await askForText("Choose the base", { prompt, value: "HEAD" }));
    if (!base) return;
    const reply = await this.client.ask(
      { ask: "tickets", dir, base, tickets },
      { approve: (review) => this.client.reviews.approve(review, "Set Up") },
    );
    for (const file of reply?.kind === "files" ? reply.files : []) await open(vscode.Uri.file(file));
  }

  async duplicate(uri: vscode.Uri): Promise<void> {
    const title = await askForText("Name the copy", { value: `Copy of ${nameOf(uri)}` });
    if (title) await this.make(located(uri).dir, { of: "copy", text: await textOf(uri), title });
  }

  async import(): Promise<void> {
    const dir = await chooseFolder();
    const [uri] = (dir && (await vscode.window.showOpenDialog({ title: "Import a graph", filters: MARKDOWN }))) || [];
    if (uri) await this.make(dir, { of: "copy", text: await textOf(uri), title: null });
  }

  /** Values are stored elsewhere, so the copy has none. */
  async export(uri: vscode.Uri): Promise<void> {
    const defaultUri = vscode.Uri.file(path.join(located(uri).dir, path.basename(uri.fsPath)));
    const target = await vscode.window.showSaveDialog({ title: "Export the graph", defaultUri, filters: MARKDOWN });
    if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(await textOf(uri)));
  }

  async rename(uri: vscode.Uri): Promise<void> {
    const name = await askForText("Rename the file", {
      value: nameOf(uri),
      prompt: "Earlier runs stay listed under the old name.",
      validateInput: (text) => (/[\\/]/.test(text) ? "A name cannot hold a slash." : undefined),
    });
    if (!name || name === nameOf(uri)) return;
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uri, vscode.Uri.joinPath(uri, "..", name + path.extname(uri.path)));
    if (!(await vscode.workspace.applyEdit(edit))) {
      void vscode.window.showErrorMessage(plain(`The file could not be renamed. Is the name ${name} taken?`));
    }
    this.onDidChange();
  }

  async delete(uri: vscode.Uri): Promise<void> {
    const options = { modal: true, detail: "Its chats with the planner are deleted too. Its runs and worktrees stay." };
    if (!(await vscode.window.showWarningMessage(plain(`Delete ${nameOf(uri)}?`), options, "Delete"))) return;
    const edit = new vscode.WorkspaceEdit();
    edit.deleteFile(uri);
    if (await vscode.workspace.applyEdit(edit)) await this.client.ask({ ask: "moved", from: uri.fsPath, to: null });
    this.onDidChange();
  }

  /** Positions, marks and chats follow a graph that is renamed, here or in the Explorer. */
  async follow({ files }: vscode.FileRenameEvent): Promise<void> {
    for (const { oldUri, newUri } of files.filter((it) => isGraph(it.oldUri) && isGraph(it.newUri))) {
      await this.client.ask({ ask: "moved", from: oldUri.fsPath, to: newUri.fsPath });
    }
  }

  private async make(dir: string | undefined, draft: Draft): Promise<void> {
    const reply = dir === undefined ? undefined : await this.client.ask({ ask: "draft", dir, draft });
    if (reply?.kind === "rejected") void vscode.window.showErrorMessage(plain(reply.sentence));
    if (reply?.kind !== "file") return;
    const uri = vscode.Uri.file(reply.file);
    await vscode.workspace.fs.writeFile(uri, Buffer.from(reply.text));
    this.onDidChange();
    await open(uri);
  }
}

async function textOf(uri: vscode.Uri): Promise<string> {
  return (await vscode.workspace.openTextDocument(uri)).getText();
}
