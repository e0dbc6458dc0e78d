// Commands that put text on the clipboard. The core has redacted all of it.

import type { HandoffInput } from "bloodstream-core";
import vscode from "vscode";
import { offer } from "../notices";
import { OVER_A_PREVIEW } from "../pickers";
import { workspaceLocation } from "../scan/input";
import { plain } from "../text";
import type { HandoffContext, FolderState } from "./context";
import { inspectFiles } from "./files";
import { offerCapture } from "./notes";

const STATUS_MS = 5000;
/** A copy command that comes again this soon was not meant. */
const REPEAT_MS = 5000;

export class ClipboardCommands {
  private readonly copiedAt = new Map<string, number>();
  private readonly underWay = new Set<string>();
  /** The address that the user says they commit under, for each folder. */
  private readonly addresses = new Map<string, string>();
  private lastAgent?: string;

  constructor(private readonly handoff: HandoffContext) {}

  standup(): Promise<void> {
    return this.copy("Standup", async () => {
      const state = await this.handoff.load();
      if (!state) return undefined;
      const identified = await this.identifyUser(state.input);
      if (!identified) return undefined;
      const text = await this.handoff.core.call("standup", state.input);
      if (!text) offerCapture("There is nothing to report: you have no task note and no recent commit here.");
      return text;
    });
  }

  /** From a preview's own button, it copies exactly what is on show. */
  draft(previewed: unknown): Promise<void> {
    return this.copy("Handoff draft", async () => {
      if (this.handoff.isPage(previewed) && previewed.path.startsWith("/draft/")) {
        const document = await vscode.workspace.openTextDocument(previewed);
        return document.getText();
      }
      return this.compose(await this.handoff.load());
    });
  }

  async preview(): Promise<void> {
    const state = await this.handoff.load();
    const text = await this.compose(state);
    if (!text) return;
    const page = this.handoff.page("draft", "Handoff Draft.md", text, state?.folder);
    await vscode.window.showTextDocument(page);
    offer("This is the handoff draft. Nothing has been copied yet.", { Copy: "bloodstream.copyHandoffDraft" }, page);
  }

  diagnostics(meterRunning: boolean): Promise<void> {
    const { readLink, windows } = this.handoff.shell.platform;
    const folders = vscode.workspace.workspaceFolders ?? [];
    return this.copy("Diagnostics", async () => {
      await this.handoff.store.migrate();
      return this.handoff.core.call("diagnostics", this.handoff.input(), {
        editor: vscode.env.appName,
        editorVersion: vscode.version,
        webWorker: !readLink,
        windows,
        location: workspaceLocation(folders),
        trusted: vscode.workspace.isTrusted,
        folders: folders.length,
        meterRunning,
      });
    });
  }

  private async copy(what: string, make: () => Promise<string | undefined>): Promise<void> {
    if (this.underWay.has(what)) return;
    this.underWay.add(what);
    try {
      const copiedAt = this.copiedAt.get(what);
      if (copiedAt !== undefined && Math.abs(Date.now() - copiedAt) < REPEAT_MS) {
        return void vscode.window.setStatusBarMessage(`${what} was copied a moment ago`, STATUS_MS);
      }
      const text = await make();
      if (!text) return;
      await vscode.env.clipboard.writeText(text);
      this.copiedAt.set(what, Date.now());
      void vscode.window.showInformationMessage(`${what} copied.`);
    } finally {
      this.underWay.delete(what);
    }
  }

  /** Asks once which commits are the user's, if Git's settings do not tell. False when the user cancels. */
  private async identifyUser(input: HandoffInput): Promise<boolean> {
    if (!this.addresses.has(input.folder)) {
      const authors = await this.handoff.core.call("possibleAuthors", input);
      if (authors.length === 0) return true;
      const rows = authors.map((address) => ({ label: plain(address), address }));
      const picked = await vscode.window.showQuickPick([{ label: "None of these", address: "" }, ...rows], {
        placeHolder: "No recent commit has your Git name or email address. Which of these authors is you?",
        ...OVER_A_PREVIEW,
      });
      if (!picked) return false;
      this.addresses.set(input.folder, picked.address);
    }
    input.git?.user.push(this.addresses.get(input.folder) ?? "");
    return true;
  }

  private async compose(state: FolderState | undefined): Promise<string | undefined> {
    if (!state) return undefined;
    const { folder, input, current } = state;
    const { core } = this.handoff;
    const choices = await core.call("agentChoices", { ...input, lastAgent: this.lastAgent });
    let agent = choices[0];
    if (choices.length > 1) {
      const rows = choices.map((choice) => ({ ...choice, label: choice.name }));
      agent = await vscode.window.showQuickPick(rows, {
        placeHolder: "Which agent is the next chat with?",
        ...OVER_A_PREVIEW,
      });
      if (!agent) return undefined;
    }
    this.lastAgent = agent?.id;
    const files = await inspectFiles(core, folder, current?.paths);
    return core.call("draft", input, files, agent?.id);
  }
}
