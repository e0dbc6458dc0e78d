// Entries in the Problems panel, and the quick fixes that they offer.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { URI } from "vscode-uri";
import { workspace, writeFiles } from "../support.mjs";
import { FakeEditor } from "./fake-editor.mjs";

const SKILL = ".claude/skills/deploy/SKILL.md";
const skillNamed = (name) => ({ [SKILL]: `---\nname: ${name}\ndescription: Ship the app.\n---\nShip.\n` });

/** A stand-in editor with a Problems panel. Every range meets every other. */
async function showProblems(t, files) {
  const folder = workspace(files);
  const editor = new FakeEditor(t, [folder]);
  const { vscode } = editor;
  const entries = new Map();
  const listen = () => new vscode.Disposable();
  let provider;
  Object.assign(vscode, {
    CodeActionKind: {},
    DiagnosticSeverity: {},
    Diagnostic: class {},
    CodeAction: class {
      constructor(title) {
        this.title = title;
      }
    },
    Range: class {
      intersection = () => this;
    },
  });
  vscode.Disposable.from = listen;
  Object.assign(vscode.workspace, {
    textDocuments: [],
    onDidOpenTextDocument: listen,
    onDidChangeTextDocument: listen,
  });
  Object.assign(vscode.languages, {
    registerCodeActionsProvider: (selector, given) => void (provider = given),
    createDiagnosticCollection: () => ({
      set: (all) => all.forEach(([file, found]) => entries.set(file.fsPath, found)),
      clear: () => entries.clear(),
      dispose() {},
    }),
  });
  await editor.run("showProblems");
  const quickFixes = (file) => provider.provideCodeActions({ uri: URI.file(path.join(folder, file)) });
  return { editor, folder, entries, quickFixes };
}

test("alternative fixes are offered one by one, and only a sole fix is preferred", async (t) => {
  const files = { ...skillNamed("acme-deploy"), "AGENTS.md": "[a](Guide.md)\n", "guide.md": "" };
  const { editor, quickFixes } = await showProblems(t, files);
  const offered = (file) => quickFixes(file).map(({ title, isPreferred }) => [title, isPreferred]);
  assert.deepEqual(offered(SKILL), [
    ["Preview fix: Set the name to deploy", false],
    ["Preview fix: Rename the folder to acme-deploy", false],
  ]);
  assert.deepEqual(
    offered("AGENTS.md").map(([, isPreferred]) => isPreferred),
    [true],
  );

  await editor.run("previewFix", ...quickFixes(SKILL)[1].command.arguments);
  assert.deepEqual(editor.messages, [
    "Bloodstream leaves this fix to you. Rename the folder .claude/skills/deploy to acme-deploy.",
  ]);
});

test("a quick fix for a fault that has gone since the scan says so", async (t) => {
  const { editor, folder, quickFixes } = await showProblems(t, { "AGENTS.md": "[a](Guide.md)\n", "guide.md": "" });
  writeFiles(folder, { "AGENTS.md": "[a](guide.md)\n" });
  await editor.run("previewFix", ...quickFixes("AGENTS.md")[0].command.arguments);
  assert.match(editor.messages.join(), /^That fix no longer applies/);
});

test("a change of folders clears the entries", async (t) => {
  const { editor, folder, entries } = await showProblems(t, skillNamed("acme-deploy"));
  assert.deepEqual([...entries.keys()], [path.join(folder, SKILL)]);
  editor.foldersChanged.fire();
  assert.equal(entries.size, 0);
});
