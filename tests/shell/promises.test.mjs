// What Bloodstream promises: idle until asked, runs nothing, writes only an export, keeps secrets, stays in bounds.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import path from "node:path";
import { test } from "node:test";
import { URI } from "vscode-uri";
import { SECRETS, workspace } from "../support.mjs";
import { FakeEditor, MANIFEST } from "./fake-editor.mjs";

test("activation, the view and the theme pickers read nothing and load no wasm", async (t) => {
  const editor = new FakeEditor(t, [workspace(SECRETS)]);
  assert.equal(MANIFEST.activationEvents, undefined);
  assert.deepEqual([editor.statusItems, editor.executed], [[], []]);
  editor.openView();
  assert.deepEqual(editor.bundles, ["node.js"]);
  await editor.run("chooseColorTheme");
  await editor.run("chooseFileIconTheme");

  assert.match(editor.html, />Scan</);
  assert.deepEqual(editor.calls, []);
  assert.equal(editor.workers.size, 0);
  assert.deepEqual(editor.executed, [["workbench.action.selectTheme"], ["workbench.action.selectIconTheme"]]);
  assert.deepEqual(
    editor.statusItems.map(({ name, alignment }) => [name, alignment]),
    [
      ["Bloodstream Color Theme", editor.vscode.StatusBarAlignment.Right],
      ["Bloodstream File Icon Theme", editor.vscode.StatusBarAlignment.Right],
    ],
  );
});

test("the manifest and the command table agree", (t) => {
  const editor = new FakeEditor(t, []);
  const { commands } = editor.require("./rest.js").load({ context: editor.context, view: {} });
  assert.deepEqual([...editor.commands.keys()].sort(), Object.keys(commands).sort());
});

test("the view runs no script, fetches nothing and links only to five commands", async (t) => {
  const editor = new FakeEditor(t, [workspace({ "AGENTS.md": "Be brief.\n" })]);
  const { webview } = editor.openView();
  await editor.run("scan");

  assert.equal(webview.options.enableScripts, false);
  assert.deepEqual(webview.options.localResourceRoots, []);
  assert.deepEqual(
    webview.options.enableCommandUris.map((id) => id.replace("bloodstream.", "")),
    ["scan", "cancelScan", "openSource", "exportMarkdown", "reveal"],
  );
  const [, stylesheet, rest] = editor.html.split(/<\/?style>/);
  const hash = createHash("sha256").update(stylesheet).digest("base64");
  assert.ok(editor.html.includes(`content="default-src 'none'; style-src 'sha256-${hash}';`));
  assert.doesNotMatch(editor.html, /<script|<link|<img| style=|url\(|@import/);
  assert.match(rest, /^<\/head><body>.*<\/body>$/);
});

test("no secret reaches the view, the export or an explanation, and only the export is written", async (t) => {
  const folder = workspace({ ...SECRETS, "locked/AGENTS.md": "x" });
  const editor = new FakeEditor(t, [folder]);
  editor.intercept = (method, file, proceed) => (file.endsWith("locked") ? Promise.reject(new Error()) : proceed());
  editor.openView();
  await editor.run("scan");
  await editor.run("explain", URI.file(folder));
  const exported = await editor.exported();

  assert.match(exported, /remote/);
  assert.match(editor.panel.webview.html, /AGENTS\.md/);
  assert.doesNotMatch([editor.html, exported, editor.panel.webview.html, ...editor.messages].join(), /CANARY/i);
  assert.equal(editor.calls.filter(([method]) => method === "writeFile").length, 1);
});

test("a link or an import out of the workspace is refused without touching its target", async (t) => {
  const outside = workspace({ "secret.md": "CANARY" }, "outside");
  const secret = path.join(outside, "secret.md");
  const editor = new FakeEditor(t, [workspace({ "AGENTS.md": { link: secret }, "CLAUDE.md": `@${secret}\n` })]);
  editor.openView();
  await editor.run("scan");

  assert.match(editor.html, /Partial scan/);
  assert.deepEqual(
    editor.calls.filter(([, file]) => file?.startsWith(outside) || file?.endsWith("/app/AGENTS.md")),
    [],
  );
});

test("the home folder is searched only when trusted and on the workspace's machine", async (t) => {
  const home = workspace({ ".claude/CLAUDE.md": "Mine.\n" }, "home");
  const touchesHome = async (options) => {
    const editor = new FakeEditor(t, [workspace({ "CLAUDE.md": "Ours.\n" })], { home, ...options });
    await editor.run("scan");
    return editor.calls.some(([, file]) => file?.startsWith(home));
  };
  assert.equal(await touchesHome({}), true);
  assert.equal(await touchesHome({ trusted: false }), false);
  assert.equal(await touchesHome({ remoteName: "ssh-remote" }), false);
  assert.equal(await touchesHome({ bundle: "web.js" }), false);
});

test("a provider's name that is not one path segment is never asked for", async (t) => {
  const folder = workspace({ "AGENTS.md": "Be brief.\n" });
  const editor = new FakeEditor(t, [folder]);
  editor.intercept = async (method, file, proceed) =>
    method === "readDirectory" && file === folder ? [...(await proceed()), ["../\x02odd", 2]] : proceed();
  editor.openView();
  await editor.run("scan");
  assert.match(editor.html, /1 file/);
  assert.deepEqual(
    editor.calls.filter(([, file]) => file?.endsWith("odd")),
    [],
  );
});
