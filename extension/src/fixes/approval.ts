// Shows a fix as a diff, and waits for the user's answer.

import type { Proposal } from "bloodstream-core";
import vscode from "vscode";
import type { Documents } from "../documents";
import { nameOf } from "../places";
import { plain } from "../text";
import { inform } from "./notices";

const APPLY = "Apply Fix";

interface Preview {
  readonly proposal: Proposal;
  answer(approved: boolean): void;
}

export class FixApproval {
  private waiting?: Preview;

  constructor(private readonly documents: Documents) {}

  /** Ends when the user answers, closes the diff or previews another fix. */
  async ask(file: vscode.Uri, after: string, proposal: Proposal): Promise<boolean> {
    const proposed = this.documents.add("fix", nameOf(file), after);
    const title = `${nameOf(file)} ↔ Proposed fix`;
    await vscode.commands.executeCommand("vscode.diff", file, proposed, title, { preview: false });
    const approved = await this.answerTo(proposal, proposed);
    // The file's own tab keeps its document, and so its version, alive when the diff closes.
    if (approved) await vscode.commands.executeCommand("vscode.open", file, { preview: false });
    await vscode.window.tabGroups.close(diffsOf(proposed));
    this.documents.remove(proposed);
    return approved;
  }

  /** Runs for the diff's own button. The user may not have seen the prompt, so the fix's note is shown here too. */
  async approve(): Promise<void> {
    const preview = this.waiting;
    if (!preview) {
      inform("No fix is being previewed. Run Bloodstream: Preview Fix first.");
      return;
    }
    const { title, note } = preview.proposal;
    if (note) {
      const dialog = { modal: true, detail: plain(note) };
      const confirmed = await vscode.window.showInformationMessage(plain(`${title}?`), dialog, APPLY);
      if (!confirmed) return;
    }
    preview.answer(true);
  }

  private answerTo(proposal: Proposal, proposed: vscode.Uri): Promise<boolean> {
    this.waiting?.answer(false);
    return new Promise((resolve) => {
      const closing = vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0 && diffsOf(proposed).length === 0) preview.answer(false);
      });
      const preview: Preview = {
        proposal,
        answer: (approved) => {
          if (this.waiting === preview) this.waiting = undefined;
          closing.dispose();
          resolve(approved);
        },
      };
      this.waiting = preview;
      void this.prompt(preview);
    });
  }

  private async prompt(preview: Preview): Promise<void> {
    const { title, note = "" } = preview.proposal;
    const choice = await vscode.window.showInformationMessage(plain(`${title}? ${note}`.trim()), APPLY, "Discard");
    // A dismissed notification is no answer: the diff has an Apply Fix button too.
    if (!choice) return;
    // An extension cannot take a notification back, so its buttons may be pressed after the preview has ended.
    if (this.waiting === preview) preview.answer(choice === APPLY);
    else
      inform("That preview is over, so its buttons do nothing now. Revert Last Fix takes back a fix that was applied.");
  }
}

function diffsOf(proposed: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.path === proposed.path);
}
