// Explain Context for This File answers from the files as they are, and leaves the view alone.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { URI } from "vscode-uri";
import { until } from "../../scripts/lib/workbench.mjs";
import { workspace, writeFiles } from "../support.mjs";
import { FakeEditor } from "./fake-editor.mjs";

const RULE = ".claude/rules/types.md";
const ruleFor = (glob) => ({ [RULE]: `---\npaths: ["${glob}"]\n---\nName every type.\n` });

function setUp(t, files) {
  const folder = workspace({ "CLAUDE.md": "Be brief.\n", "src/user.ts": "", ...files });
  const editor = new FakeEditor(t, [folder]);
  editor.openView();
  return { folder, editor, explain: (file) => editor.run("explain", URI.file(path.join(folder, file))) };
}

test("an explanation follows a change since the last scan, and says when it was made", async (t) => {
  const { editor, folder, explain } = setUp(t, ruleFor("**/*.py"));
  await editor.run("scan");
  await explain("src/user.ts");
  assert.match(editor.explanation, /\*\*\/\*\.py/);
  assert.doesNotMatch(editor.explanation, /more for this file/);

  writeFiles(folder, ruleFor("**/*.ts"));
  await explain("src/user.ts");
  assert.doesNotMatch(editor.explanation, /\*\.py/);
  assert.match(editor.explanation, /more for this file/);
  assert.match(editor.explanation, /saved at \d{4}-\d\d-\d\d \d\d:\d\d:\d\d/);
});

test("explaining a skipped folder does not change the view's result", async (t) => {
  const { editor, explain } = setUp(t, { "node_modules/left/AGENTS.md": "Pad.\n" });
  await editor.run("scan");
  const before = [editor.html, await editor.exported()];
  await explain("node_modules/left");
  assert.match(editor.explanation, /node_modules\/left\/AGENTS\.md/);
  assert.deepEqual([editor.html, await editor.exported()], before);
  await until(() => editor.workers.size === 0);
});

test("an explanation runs no script, and its links open files until the next one replaces it", async (t) => {
  const { editor, folder, explain } = setUp(t, ruleFor("**/*.py"));
  await explain("src/user.ts");
  const { html, options } = editor.panel.webview;
  assert.deepEqual(
    [options.enableScripts, options.enableCommandUris, options.localResourceRoots],
    [false, ["bloodstream.reveal"], []],
  );
  const link = /reveal\?([^"]+)">[^"]*types\.md:2/.exec(html)[1];
  const follow = () => editor.run("reveal", ...JSON.parse(decodeURIComponent(link)));
  await follow();
  await explain("src");
  await follow();
  const opened = editor.executed.filter(([command]) => command === "vscode.open");
  assert.deepEqual(
    opened.map(([, uri]) => uri.fsPath),
    [path.join(folder, RULE)],
  );
});

for (const [cause, act] of Object.entries({
  "Cancel Scan": (editor) => editor.run("cancelScan"),
  "a change of folders": (editor) => editor.foldersChanged.fire(),
})) {
  test(`${cause} ends an explanation's scan`, async (t) => {
    const { editor, folder, explain } = setUp(t);
    const gate = editor.hold(path.join(folder, "src"));
    const explained = explain("src/user.ts");
    await gate.asked;
    act(editor);
    await explained;
    assert.deepEqual([editor.panel, editor.notices], [undefined, ["Bloodstream's scan was cancelled"]]);
    await until(() => editor.workers.size === 0);
  });
}
