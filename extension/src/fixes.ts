// Preview Fix and Revert Last Fix. A fix is one unsaved edit in one file, made only while the text is
// exactly what it was computed from.

import type { LocatedFinding, Proposal, TextEdit } from "bloodstream-core";
import vscode from "vscode";
import type { Documents } from "./documents";
import { open, uriOf } from "./places";
import type { Controller } from "./scan/controller";
import { plain } from "./text";

type Edit = Extract<Proposal["change"], { kind: "edit" }>;

export class Fixes {
  /** Ends the preview that is waiting for an answer. */
  private answer?: (approved: boolean) => void;
  private last?: { uri: vscode.Uri; before: string; after: string };

  constructor(
    private readonly controller: Controller,
    private readonly documents: Documents,
  ) {}

  /** A quick fix passes its finding's fingerprint, which holds from one scan to the next, and its line. */
  async preview(fingerprint: unknown, line: unknown): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      say("Fixes are off in Restricted Mode.");
      return;
    }
    const wanted = typeof fingerprint === "string" ? { fingerprint, line } : await this.pick();
    if (!wanted) return;
    const found = await this.controller.ask(async ({ outcome, instance }) => {
      // The same fault twice in a file has one fingerprint.
      const alike = outcome.findings.filter((finding) => finding.fingerprint === wanted.fingerprint);
      const finding = alike.find(({ target }) => target.line === wanted.line) ?? alike[0];
      return { finding, proposal: finding && (await instance.call("proposal", finding.index)) };
    });
    if (!found) return;
    const { finding, proposal } = found;
    if (!finding || !proposal) {
      say("The last scan has no fix for that finding.");
    } else if (proposal.change.kind === "byHand") {
      await open(finding.target);
      say(`${proposal.change.instruction} ${proposal.note ?? ""}`);
    } else {
      await this.offer(proposal, proposal.change);
    }
  }

  approve(): void {
    this.answer?.(true);
  }

  async revert(): Promise<void> {
    const last = this.last;
    if (!last) {
      say("There is no fix to revert.");
      return;
    }
    const document = await openDocument(last.uri);
    if (document?.getText() !== last.after) {
      refuse("the file has changed since the fix. Use Undo in its editor.");
    } else if (await apply(document, last.after, [{ start: 0, end: last.after.length, text: last.before }])) {
      this.last = undefined;
      say("The fix is reverted.");
    }
  }

  private async pick(): Promise<{ fingerprint: string; line: unknown } | undefined> {
    const findings = await this.controller.ask(({ outcome }) => Promise.resolve(outcome.findings));
    const items = findings?.filter(({ fixable }) => fixable).map(pickItem);
    if (items?.length === 0) say("No finding of the last scan has a fix.");
    if (!items?.length) return undefined;
    const options = {
      placeHolder: "Choose a finding to preview its fix",
      matchOnDescription: true,
      matchOnDetail: true,
    };
    return vscode.window.showQuickPick(items, options);
  }

  private async offer({ title, note, place }: Proposal, { before, after, edits }: Edit): Promise<void> {
    const document = await openDocument(uriOf(place));
    if (!document || !sameLines(document.getText(), before)) {
      refuse(
        document?.isDirty
          ? "the file has unsaved changes. Save it and scan again."
          : "the file has changed since the scan. Scan again.",
      );
      return;
    }
    const { uri, version } = document;
    const text = document.getText();
    if (!(await this.askApproval(uri, after, title, note))) return;

    // A file that was renamed or deleted meanwhile no longer opens here, or opens as another document.
    const current = await openDocument(uri);
    if (current !== document || document.version !== version || document.getText() !== text) {
      refuse("the file changed while its fix was being previewed. Scan again.");
    } else if (await apply(document, before, edits)) {
      this.last = { uri, before: text, after: document.getText() };
      say(`The fix is in the editor, for you to save. ${note ?? ""}`);
    }
  }

  /** Shows the diff until the user answers or closes it. */
  private async askApproval(file: vscode.Uri, after: string, title: string, note = ""): Promise<boolean> {
    this.answer?.(false);
    const name = file.path.slice(file.path.lastIndexOf("/") + 1);
    const proposed = this.documents.add("fix", name, after);
    const diffs = (): vscode.Tab[] =>
      vscode.window.tabGroups.all
        .flatMap(({ tabs }) => tabs)
        .filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.path === proposed.path);

    await vscode.commands.executeCommand("vscode.diff", file, proposed, `${name} ↔ Proposed fix`, { preview: false });
    let closing: vscode.Disposable | undefined;
    const approved = await new Promise<boolean>((resolve) => {
      this.answer = resolve;
      closing = vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0 && diffs().length === 0) resolve(false);
      });
      const question = plain(`${title.replace(/\.$/, "")}? ${note}`);
      void vscode.window.showInformationMessage(question, "Apply Fix", "Discard").then((choice) => {
        // A dismissed notification is no answer: the diff has an Apply Fix button too.
        if (choice) resolve(choice === "Apply Fix");
      });
    });
    closing?.dispose();
    // The file's own tab keeps its document, and so its version, alive when the diff closes.
    if (approved && (await openDocument(file))) await vscode.window.showTextDocument(file, { preview: false });
    await vscode.window.tabGroups.close(diffs());
    this.documents.remove(proposed);
    return approved;
  }
}

function pickItem({ code, path, target, message, fingerprint }: LocatedFinding) {
  const label = plain(target.line ? `${path}:${String(target.line)}` : path);
  return { label, description: code, detail: plain(message), fingerprint, line: target.line };
}

async function openDocument(uri: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  try {
    await vscode.workspace.fs.stat(uri);
    return await vscode.workspace.openTextDocument(uri);
  } catch {
    return undefined;
  }
}

const LINE_BREAK = /\r\n|\r|\n/g;

/** The editor evens out mixed line endings when it loads a file. */
function sameLines(a: string, b: string): boolean {
  return a.replace(LINE_BREAK, "\n") === b.replace(LINE_BREAK, "\n");
}

/** The edits' offsets are into `text`. The editor itself refuses them if the document has moved on. */
async function apply(document: vscode.TextDocument, text: string, edits: TextEdit[]): Promise<boolean> {
  const starts = [0, ...Array.from(text.matchAll(LINE_BREAK), (ending) => ending.index + ending[0].length)];
  const position = (offset: number): vscode.Position => {
    const line = starts.findLastIndex((start) => start <= offset);
    return new vscode.Position(line, offset - (starts[line] ?? 0));
  };
  const edit = new vscode.WorkspaceEdit();
  for (const { start, end, text } of edits)
    edit.replace(document.uri, new vscode.Range(position(start), position(end)), text);
  const applied = await vscode.workspace.applyEdit(edit);
  if (!applied) refuse("the editor did not accept the edit. The file may be read-only.");
  return applied;
}

function say(message: string): void {
  void vscode.window.showInformationMessage(plain(message.trim()));
}

function refuse(reason: string): void {
  void vscode.window.showWarningMessage(`Nothing was changed: ${reason}`);
}
