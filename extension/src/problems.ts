// The last scan's findings in the Problems panel. Nothing is registered until they are first shown.

import type { LocatedFinding, Outcome } from "bloodstream-core";
import vscode from "vscode";
import { Documents } from "./documents";
import { uriOf } from "./places";
import type { Controller } from "./scan/controller";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Information" } as const;
/** The editor cuts a range at its line's end. */
const LINE_END = 1 << 20;

export class Problems implements vscode.Disposable {
  private collection?: vscode.DiagnosticCollection;
  private listeners?: vscode.Disposable;
  private readonly findings = new Map<string, LocatedFinding[]>();
  private lastSeen?: Outcome;

  constructor(private readonly controller: Controller) {}

  async show(): Promise<void> {
    const { controller } = this;
    const outcome = (controller.state !== "scanning" && controller.outcome) || (await controller.scan())?.outcome;
    if (!outcome) return;
    this.publish(outcome);
    if (outcome.findings.length > 0) await vscode.commands.executeCommand("workbench.actions.view.problems");
    else void vscode.window.showInformationMessage("The last scan has no finding about a file.");
  }

  /** A new result replaces entries that are on show, so that the panel never disagrees with the view. */
  followScan(): void {
    const { outcome } = this.controller;
    if (!outcome || outcome === this.lastSeen) return;
    this.lastSeen = outcome;
    if (this.collection || vscode.workspace.getConfiguration("bloodstream").get("problems.showAfterScan")) {
      this.publish(outcome);
    }
  }

  dispose(): void {
    this.listeners?.dispose();
    this.collection?.dispose();
    this.listeners = this.collection = undefined;
    this.findings.clear();
  }

  private publish(outcome: Outcome): void {
    this.findings.clear();
    for (const finding of outcome.findings) {
      const file = uriOf(finding.target.place).toString();
      this.findings.set(file, [...(this.findings.get(file) ?? []), finding]);
    }
    this.collection ??= vscode.languages.createDiagnosticCollection("bloodstream");
    this.collection.clear();
    this.collection.set([...this.findings].map(([file, found]) => [vscode.Uri.parse(file), found.map(diagnostic)]));
    this.listeners ??= vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.clear(document.uri);
      }),
      vscode.languages.registerCodeActionsProvider(
        { pattern: "**" },
        { provideCodeActions: (document, range) => this.quickFixes(document, range) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    );
  }

  private clear(file: vscode.Uri): void {
    if (this.findings.delete(file.toString())) this.collection?.delete(file);
  }

  private quickFixes({ uri }: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    if (!vscode.workspace.isTrusted) return [];
    return (this.findings.get(uri.toString()) ?? [])
      .filter((finding) => finding.fixable && rangeOf(finding).intersection(range))
      .map((finding) => {
        const action = new vscode.CodeAction(`Preview fix for ${finding.code}`, vscode.CodeActionKind.QuickFix);
        action.diagnostics = [diagnostic(finding)];
        action.command = {
          title: action.title,
          command: "bloodstream.previewFix",
          arguments: [finding.fingerprint, finding.target.line],
        };
        return action;
      });
  }
}

function diagnostic(finding: LocatedFinding): vscode.Diagnostic {
  const { message, remedy, severity, code } = finding;
  const entry = new vscode.Diagnostic(
    rangeOf(finding),
    `${message} ${remedy}`.trim(),
    vscode.DiagnosticSeverity[SEVERITIES[severity]],
  );
  entry.source = "Bloodstream";
  entry.code = { value: code, target: Documents.checkPage(code) };
  return entry;
}

function rangeOf({ target }: LocatedFinding): vscode.Range {
  const line = (target.line ?? 1) - 1;
  return new vscode.Range(line, 0, line, LINE_END);
}
