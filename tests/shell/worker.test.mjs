// The library that carries calls to the worker thread.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { workspace } from "../support.mjs";
import { FakeEditor, STAGE } from "./fake-editor.mjs";

test("calls to the worker start no timeout", async (t) => {
  const timers = t.mock.method(globalThis, "setTimeout");
  const editor = new FakeEditor(t, [workspace({ "AGENTS.md": "Be brief.\n" })]);
  editor.openView();
  await editor.run("scan");

  assert.match(editor.html, /1 file/);
  const delays = new Set(timers.mock.calls.map((call) => call.arguments[1] ?? 0));
  assert.deepEqual(delays, new Set([0, 300]), "a scan only yields, and delays its Scanning page");
});

test("the notices quote birpc's licence", () => {
  const notices = readFileSync(path.join(STAGE, "THIRD-PARTY-NOTICES.txt"), "utf8");
  assert.match(notices, /^birpc [\d.]+ \(MIT\)\n\nMIT License\n\nCopyright .*Anthony Fu/m);
});
