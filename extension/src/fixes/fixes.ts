// Preview Fix and Revert Last Fix. A fix is one unsaved edit in one file. It is computed from the text in the
// editor, and made only while that text is unchanged.

import type { FixChoice, LocatedFinding, Proposal, TextEdit } from "bloodstream-core";
import vscode from "vscode";
import type { ProposedEdit } from "../api";
import { open, placeOf, uriOf } from "../places";
import type { Problems } from "../problems";
import type { Queries } from "../scan/queries";
import { unsavedTexts } from "../scan/serve";
import { plain } from "../text";
import type { FixApproval } from "./approval";
import { warnNothingChanged, inform } from "./notices";

type Edit = Extract<Proposal["change"], { kind: "edit" }>;

interface AppliedFix {
  readonly document: vscode.TextDocument;
  readonly before: string;
  readonly after: string;
  /** The document's version right after the fix. */
  readonly version: number;
}

export class Fixes {
  private last?: AppliedFix;

  constructor(
    private readonly queries: Queries,
    private readonly approval: FixApproval,
    private readonly problems: Problems,
  ) {}

  /** A quick fix passes its choice. Without one, the user picks. */
  async preview(chosen: unknown): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      inform("Fixes are off in Restricted Mode.");
      return;
    }
    const choice = isFixChoice(chosen) ? chosen : await this.pick();
    if (!choice) return;
    // The wrapper tells a scan that was cancelled from one that no longer offers the fix.
    const answer = await this.queries.ask({ unsaved: unsavedTexts() }, async ({ instance }) => ({
      proposal: await instance.call("proposal", choice),
    }));
    if (!answer) return;
    const { proposal } = answer;
    if (!proposal) {
      inform(
        "That fix no longer applies, because the files have changed. Scan again to bring the findings up to date.",
      );
    } else if (proposal.change.kind === "byHand") {
      await open({ place: proposal.place, line: undefined });
      explainByHand(proposal.change.instruction, proposal.note);
    } else {
      await this.offer(proposal, proposal.change);
    }
  }

  /** For an edit that Bloodstream Live's local model has proposed. */
  async propose({ uri, before, after, title, note }: ProposedEdit): Promise<void> {
    const end = { line: before.split("\n").length, column: 0 };
    const change: Edit = { kind: "edit", before, after, edits: [{ start: { line: 0, column: 0 }, end, text: after }] };
    await this.offer({ title, note, place: placeOf(uri), change }, change);
  }

  async revert(): Promise<void> {
    const last = this.last;
    if (!last) {
      inform("There is no fix to revert.");
      return;
    }
    const document = await openDocument(last.document.uri);
    if (document?.getText() !== last.after) {
      warnNothingChanged("the file has changed since the fix. Use Undo in its editor.");
      return;
    }
    await takeBack(last, document);
    if (document.getText() !== last.before) {
      void vscode.window.showWarningMessage("The fix could not be reverted. Use Undo in the file's editor.");
      return;
    }
    this.last = undefined;
    if (document.isDirty) inform("The fix is reverted in the editor. Save the file to change it on disk too.");
    else inform("The fix is reverted.");
  }

  private async pick(): Promise<FixChoice | undefined> {
    const findings = await this.queries.ask({ unsaved: unsavedTexts() }, ({ instance }) => instance.call("findings"));
    if (!findings) return undefined;
    const items = findings.flatMap(pickItems);
    if (items.length === 0) {
      inform("Bloodstream found nothing that it can fix.");
      return undefined;
    }
    const options = { placeHolder: "Choose a fix to preview", matchOnDescription: true, matchOnDetail: true };
    const picked = await vscode.window.showQuickPick(items, options);
    return picked?.fix;
  }

  private async offer(proposal: Proposal, { before, after, edits }: Edit): Promise<void> {
    const document = await openDocument(uriOf(proposal.place));
    if (document?.getText() !== before) {
      warnNothingChanged("the editor's text is not the text that the fix was made for. Save the file and try again.");
      return;
    }
    const { uri, version } = document;
    const approved = await this.approval.ask(uri, after, proposal);
    if (!approved) return;

    // A file that was renamed or deleted meanwhile no longer opens here, or opens as another document.
    const reopened = await openDocument(uri);
    if (reopened !== document || document.version !== version) {
      warnNothingChanged("the file changed while its fix was being previewed. Preview the fix again.");
      return;
    }
    const applied = await applyEdits(uri, edits.map(editorEdit));
    if (!applied) {
      warnNothingChanged("the editor did not accept the edit. The file may be read-only.");
      return;
    }
    this.last = { document, before, after: document.getText(), version: document.version };
    inform("The fix is in the editor, for you to save.");
    await this.problems.followFix(document);
  }
}

/** The core checks the rest of its shape. */
function isFixChoice(value: unknown): value is FixChoice {
  return typeof value === "object" && value !== null && "fingerprint" in value;
}

function pickItems({ path, target, message, fixes }: LocatedFinding) {
  const label = plain(target.line ? `${path}:${String(target.line)}` : path);
  return fixes.map((fix) => ({ label, description: plain(fix.title), detail: plain(message), fix }));
}

/** A notification with a button shows all its text; one without shows only the first line. */
function explainByHand(instruction: string, note = ""): void {
  const message = `Bloodstream leaves this fix to you. ${instruction} ${note}`;
  void vscode.window.showInformationMessage(plain(message.trim()), "OK");
}

async function openDocument(uri: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  try {
    await vscode.workspace.fs.stat(uri);
    return await vscode.workspace.openTextDocument(uri);
  } catch {
    return undefined;
  }
}

/** Uses Undo if no edit came after the fix, because only Undo makes the editor see that the file is saved again. */
async function takeBack(fix: AppliedFix, document: vscode.TextDocument): Promise<void> {
  await vscode.window.showTextDocument(document, { preview: false });
  if (document === fix.document && document.version === fix.version) {
    await vscode.commands.executeCommand("undo");
  } else {
    const wholeText = new vscode.Range(0, 0, document.lineCount, 0);
    await applyEdits(document.uri, [new vscode.TextEdit(wholeText, fix.before)]);
  }
}

function editorEdit({ start, end, text }: TextEdit): vscode.TextEdit {
  return new vscode.TextEdit(new vscode.Range(start.line, start.column, end.line, end.column), text);
}

/** The editor itself refuses the edits if the document has moved on. */
function applyEdits(file: vscode.Uri, edits: vscode.TextEdit[]): Thenable<boolean> {
  const edit = new vscode.WorkspaceEdit();
  edit.set(file, edits);
  return vscode.workspace.applyEdit(edit);
}
