// The scan's lifetime and its races, on both bundles where they differ.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { URI } from "vscode-uri";
import { until } from "../../scripts/lib/workbench.mjs";
import { withTrap, workspace, writeFiles } from "../support.mjs";
import { FakeEditor } from "./fake-editor.mjs";

function setUp(t, options) {
  const folder = workspace({ "AGENTS.md": "Be brief.\n", "slow/AGENTS.md": "Be careful.\n" });
  const editor = new FakeEditor(t, [folder], options);
  const listings = () => editor.calls.filter(([method, file]) => method === "readDirectory" && file === folder).length;
  return { folder, editor, view: editor.openView(), listings, hold: () => editor.hold(path.join(folder, "slow")) };
}

test("a second Scan joins the first", async (t) => {
  const { editor, hold, listings } = setUp(t);
  const gate = hold();
  const first = editor.run("scan");
  await gate.asked;
  await until(() => editor.html.includes(">Cancel<"));
  const second = editor.run("scan");
  gate.release();
  await Promise.all([first, second]);
  assert.equal(listings(), 1);
  assert.match(editor.html, /2 files/);
});

for (const [cause, act] of Object.entries({
  Cancel: ({ editor }) => editor.run("cancelScan"),
  "hiding the view": ({ view }) => view.hide(),
})) {
  test(`${cause} ends a scan at once, keeps the previous result, and a late reply changes nothing`, async (t) => {
    const context = setUp(t);
    const { editor, folder, hold } = context;
    await editor.run("scan");
    const before = await editor.exported();
    writeFiles(folder, { "slow/CLAUDE.md": "New.\n" });
    const gate = hold();
    const scan = editor.run("scan");
    await gate.asked;
    await until(() => editor.html.includes("Scanning…"));

    act(context);
    assert.deepEqual(editor.notices, ["Bloodstream's scan was cancelled"]);
    assert.match(editor.html, /Scanning…/, "the page follows the notice");
    await scan;
    assert.match(editor.html, /Scan cancelled\. Showing the previous result/);
    const page = editor.html;
    const calls = editor.calls.length;
    gate.release();
    await until(() => editor.workers.size === 0);
    assert.deepEqual([editor.html, editor.calls.length], [page, calls]);
    assert.equal(await editor.exported(), before);
  });
}

test("a change of folders ends a scan, and leaves no result to show or to export", async (t) => {
  const { editor, hold } = setUp(t);
  await editor.run("scan");
  const gate = hold();
  const scan = editor.run("scan");
  await gate.asked;
  editor.foldersChanged.fire();
  await scan;
  assert.match(editor.html, /folders changed, so the last result was cleared/);
  assert.doesNotMatch(editor.html, /AGENTS\.md|Complete/);
  editor.saveDialog = assert.fail;
  await editor.run("exportMarkdown");
  assert.deepEqual(editor.messages, ["There is no result. Run Bloodstream: Scan first."]);
});

test("a scan cancelled before its worker starts leaves no worker and reads no source", async (t) => {
  const { editor, listings } = setUp(t);
  const scan = editor.run("scan");
  editor.run("cancelScan");
  await scan;
  await editor.run("scan");
  await until(() => editor.workers.size === 0);
  assert.equal(listings(), 1);
});

for (const bundle of ["node.js", "web.js"]) {
  test(`${bundle}: after a cancel, a new scan abandons a call that never answers`, async (t) => {
    const { editor, hold } = setUp(t, { bundle });
    const gate = hold();
    void editor.run("scan");
    await gate.asked;
    editor.run("cancelScan");
    await editor.run("scan");
    assert.match(editor.html, /2 files/);
  });

  test(`${bundle}: a trap is reported, and the next scan works`, async (t) => {
    const { editor } = setUp(t, { bundle });
    editor.intercept = async (method, file, proceed) =>
      file.endsWith(".wasm") ? withTrap(await proceed(), "feed") : proceed();
    await editor.run("scan");
    assert.match(editor.html, /The scan failed/);
    assert.match(editor.messages.join(), /WebAssembly core crashed/);

    editor.intercept = (method, file, proceed) => proceed();
    await editor.run("scan");
    assert.match(editor.html, /2 files/);
  });
}

test("a scan's worker ends with it, and its result survives closing the view", async (t) => {
  const { editor, view } = setUp(t);
  for (let scans = 0; scans < 3; scans++) await editor.run("scan");
  await until(() => editor.workers.size === 0);
  const page = editor.html;
  const exported = await editor.exported();

  view.dispose();
  editor.openView();
  assert.deepEqual([editor.html, await editor.exported(), editor.workers.size], [page, exported, 0]);
});

test("ending the extension ends a running scan's worker", async (t) => {
  const { editor, hold } = setUp(t);
  const gate = hold();
  const scan = editor.run("scan");
  await gate.asked;
  assert.equal(editor.workers.size, 1);
  editor.deactivate();
  await scan;
  await until(() => editor.workers.size === 0);
});

for (const [what, change] of Object.entries({
  workspace: (editor) => editor.foldersChanged.fire(),
  "scan result": (editor) => editor.run("scan"),
})) {
  test(`nothing is exported when the ${what} changes under the Save dialog`, async (t) => {
    const { editor, folder } = setUp(t);
    await editor.run("scan");
    const file = path.join(folder, "report.md");
    editor.saveDialog = async () => {
      await change(editor);
      return URI.file(file);
    };
    await editor.run("exportMarkdown");
    assert.equal(existsSync(file), false);
    assert.deepEqual(editor.messages, [`Nothing was exported: the ${what} changed while the Save dialog was open.`]);
  });
}

test("Export and the source picker are off before a scan and during one", async (t) => {
  const { editor, hold } = setUp(t);
  editor.saveDialog = assert.fail;
  await editor.run("exportMarkdown");
  await editor.run("scan");
  const gate = hold();
  void editor.run("scan");
  await gate.asked;
  await editor.run("exportMarkdown");
  await editor.run("openSource");
  assert.deepEqual(
    editor.messages.map((message) => message.split(" ", 1)[0]),
    ["There", "Wait", "Wait"],
  );
});

test("without a folder, an export is proposed in the home folder", async (t) => {
  const home = workspace({}, "home");
  const editor = new FakeEditor(t, [], { home });
  await editor.run("scan");
  let proposed;
  editor.saveDialog = ({ defaultUri }) => void (proposed = defaultUri.fsPath);
  await editor.run("exportMarkdown");
  assert.equal(proposed, path.join(home, "bloodstream-report.md"));
});

test("a failed export gives a cause, not the provider's text", async (t) => {
  const { editor, folder } = setUp(t);
  await editor.run("scan");
  editor.saveDialog = () => URI.file(path.join(folder, "missing/report.md"));
  await editor.run("exportMarkdown");
  assert.deepEqual(editor.messages, ["Nothing was exported: the file could not be written. Choose another place."]);
});

test("reveal opens only a row of the current result", async (t) => {
  const { editor, folder } = setUp(t);
  await editor.run("scan");
  await editor.run("scan");
  for (const args of [[1, 0], [2, 99], [2, -1], [2, "length"], ["2", 0], [folder], [2, 0]]) {
    await editor.run("reveal", ...args);
  }
  const opened = editor.executed.filter(([command]) => command === "vscode.open");
  assert.deepEqual(
    opened.map(([, uri]) => uri.fsPath),
    [path.join(folder, "AGENTS.md")],
  );
});

test("a wide tree has 512 calls in flight, of which at most 128 start in one tick", async (t) => {
  const files = Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`p${index}/x.js`, ""]));
  const editor = new FakeEditor(t, [workspace(files)]);
  let now = 0;
  let most = 0;
  let burst = 0;
  let longestBurst = 0;
  let release;
  const full = new Promise((resolve) => (release = resolve));
  editor.intercept = (method, file, proceed) => {
    if (!/p\d+$/.test(file)) return proceed();
    if (burst++ === 0) queueMicrotask(() => (burst = 0));
    longestBurst = Math.max(longestBurst, burst);
    most = Math.max(most, ++now);
    return full.then(proceed).finally(() => now--);
  };
  const scan = editor.run("scan");
  await until(() => most >= 512);
  release();
  await scan;
  assert.deepEqual([most, longestBurst], [512, 128]);
});
