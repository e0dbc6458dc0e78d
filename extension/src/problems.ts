// The last scan's findings in the Problems panel. Nothing is registered until they are first shown.

import type { LocatedFinding, ScanResult } from "bloodstream-core";
import vscode from "vscode";
import { Documents } from "./documents";
import { uriOf } from "./places";
import { rewritesOf } from "./rewrites";
import type { ScanController } from "./scan/controller";
import type { Queries } from "./scan/queries";
import { unsavedTexts } from "./scan/serve";
import { plain } from "./text";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Information" } as const;
/** The editor cuts a range at its line's end. */
const LINE_END = 1 << 20;

/** Entries hold for the text that they were found in: an edit hides them, and undoing it brings them back. */
interface FileEntries {
  shown: LocatedFinding[];
  /** The entries for each text that the file is known to have had. Empty until the file is opened. */
  readonly byText: Map<string, LocatedFinding[]>;
}

export class Problems implements vscode.Disposable {
  private collection?: vscode.DiagnosticCollection;
  private listeners?: vscode.Disposable;
  private readonly files = new Map<string, FileEntries>();
  private lastSeen?: ScanResult;

  constructor(
    private readonly controller: ScanController,
    private readonly queries: Queries,
  ) {}

  async show(): Promise<void> {
    const { controller } = this;
    const needsScan = controller.state === "scanning" || !controller.result;
    const result = needsScan ? await controller.scan() : controller.result;
    if (!result) return;
    this.publish(result.findings);
    if (result.findings.length > 0) await vscode.commands.executeCommand("workbench.actions.view.problems");
    else void vscode.window.showInformationMessage("The last scan found nothing wrong in any file.");
  }

  /** A new result replaces entries that are on show, so that the panel never disagrees with the view. */
  followScan(): void {
    const { result } = this.controller;
    if (result === this.lastSeen) return;
    this.lastSeen = result;
    if (this.collection || vscode.workspace.getConfiguration("bloodstream").get("problems.showAfterScan")) {
      this.publish(result?.findings ?? []);
    }
  }

  /** Finds the file's other entries again, at their new lines, so that their fixes can follow. */
  async followFix(document: vscode.TextDocument): Promise<void> {
    const file = document.uri.toString();
    const entries = this.files.get(file);
    if (!entries) return;
    const hadOtherEntries = [...entries.byText.values()].some((findings) => findings.length > 1);
    if (!hadOtherEntries) return;
    const text = document.getText();
    const found = await this.queries.ask({ unsaved: unsavedTexts() }, ({ instance }) => instance.call("findings"));
    if (!found) return;
    entries.byText.set(text, byFile(found).get(file) ?? []);
    this.followEdit(document);
  }

  dispose(): void {
    this.listeners?.dispose();
    this.collection?.dispose();
    this.listeners = undefined;
    this.collection = undefined;
    this.files.clear();
  }

  private publish(findings: LocatedFinding[]): void {
    this.files.clear();
    for (const [file, shown] of byFile(findings)) this.files.set(file, { shown, byText: new Map() });
    for (const document of vscode.workspace.textDocuments) this.followOpen(document);
    this.collection ??= vscode.languages.createDiagnosticCollection("bloodstream");
    this.collection.clear();
    this.collection.set([...this.files].map(([file, { shown }]) => [vscode.Uri.parse(file), shown.map(diagnostic)]));
    this.listeners ??= vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => {
        this.followOpen(document);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        this.followEdit(document);
      }),
      vscode.languages.registerCodeActionsProvider(
        { pattern: "**" },
        { provideCodeActions: (document, range) => this.quickFixes(document, range) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    );
  }

  /** The text that a file has when it is first seen open is taken as the text that was scanned. */
  private followOpen(document: vscode.TextDocument): void {
    const entries = this.files.get(document.uri.toString());
    if (entries?.byText.size === 0) entries.byText.set(document.getText(), entries.shown);
    else this.followEdit(document);
  }

  private followEdit(document: vscode.TextDocument): void {
    const entries = this.files.get(document.uri.toString());
    if (!entries) return;
    entries.shown = entries.byText.get(document.getText()) ?? [];
    this.collection?.set(document.uri, entries.shown.map(diagnostic));
  }

  private quickFixes({ uri }: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    if (!vscode.workspace.isTrusted) return [];
    const shown = this.files.get(uri.toString())?.shown ?? [];
    const here = shown.filter((finding) => rangeOf(finding).intersection(range));
    return [...here.flatMap(quickFixesOf), ...here.flatMap(rewritesOf)];
  }
}

function byFile(findings: LocatedFinding[]): Map<string, LocatedFinding[]> {
  const files = new Map<string, LocatedFinding[]>();
  for (const finding of findings) {
    const file = uriOf(finding.target.place).toString();
    files.set(file, [...(files.get(file) ?? []), finding]);
  }
  return files;
}

function quickFixesOf(finding: LocatedFinding): vscode.CodeAction[] {
  return finding.fixes.map((fix) => {
    const action = new vscode.CodeAction(plain(`Preview fix: ${fix.title}`), vscode.CodeActionKind.QuickFix);
    action.diagnostics = [diagnostic(finding)];
    action.isPreferred = finding.fixes.length === 1;
    action.command = { title: action.title, command: "bloodstream.previewFix", arguments: [fix] };
    return action;
  });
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
