// Scans where things go wrong around them: a misbehaving file system, the web worker host, a trap.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { virtually } from "../../scripts/lib/lab.mjs";
import { withTrap } from "../support.mjs";
import { violations } from "./axe.mjs";
import { editorTest, workspace, writeFiles } from "./harness.mjs";

/** Holds back each file that the view fetches until its next page fetches one, which makes VS Code drop that page. */
function delayFetchedFiles(editor) {
  const frame = editor.page.frameLocator('iframe.webview[src*="purpose=webviewView"]');
  return frame.locator("html").evaluate(() => {
    const { prototype } = globalThis.ServiceWorker;
    const post = prototype.postMessage;
    const held = [];
    navigator.serviceWorker.addEventListener("message", () => held.shift()?.());
    prototype.postMessage = function (...message) {
      held.push(() => post.apply(this, message));
    };
  });
}

editorTest("a virtual file system that is slow, fails or never answers", async (open) => {
  const folder = workspace({ "AGENTS.md": "Be brief.\n", "far/AGENTS.md": "Far.\n", "far/SLOW": "" });
  const behave = (from, to) => {
    rmSync(path.join(folder, "far", from));
    writeFiles(folder, { [`far/${to}`]: "" });
  };
  const editor = await open(virtually(folder));
  await editor.openView();
  await delayFetchedFiles(editor);
  await editor.scan();
  assert.match(await editor.viewText(), /Virtual.*Instructions 2 files/);
  const layout = await editor.view.locator("header .actions").evaluate((p) => globalThis.getComputedStyle(p).display);
  assert.equal(layout, "grid", "the policy lets the stylesheet through");

  behave("SLOW", "HANG");
  const toolbar = (name) => editor.page.locator(".sidebar .title-actions").getByRole("button", { name, exact: true });
  const scanButton = await editor.link("Scan again").boundingBox();
  const scanIcon = await toolbar("Scan").boundingBox();
  await editor.link("Scan again").click();
  await editor.link("Cancel").waitFor();
  await toolbar("Cancel Scan").waitFor();
  // A second click on Scan must not land on Cancel.
  const busy = await editor.view.locator(".busy").boundingBox();
  assert.deepEqual([busy, await toolbar("Scan").boundingBox()], [scanButton, scanIcon]);
  await editor.link("Cancel").click();
  await editor.view.getByText("Scan cancelled. Showing the previous result").waitFor();
  assert.match(await editor.viewText(), /Instructions 2 files/);

  behave("HANG", "FAIL");
  await editor.scan();
  await editor.view.getByText("Scan cancelled").waitFor({ state: "hidden" });
  const text = await editor.viewText();
  assert.match(text, /Partial scan.*Instructions 1 file/);
  assert.equal(await editor.view.locator(".gaps .finding .place", { hasText: /^far\/?$/ }).count(), 1);
  assert.doesNotMatch(text, /CANARY/);
});

editorTest("the web worker host scans, and says that it cannot see the home folder", async (open) => {
  const editor = await open(workspace({ "AGENTS.md": "Be brief.\n", "api/CLAUDE.md": "Serve.\n" }), {
    settings: { "remote.extensionKind": { "bloodstream.bloodstream": ["ui"] } },
    personal: { ".claude/CLAUDE.md": "Mine.\n" },
  });
  await editor.openView();
  await editor.scan();
  const text = await editor.viewText();
  assert.match(text, /Partial scan.*Instructions 2 files/);
  assert.doesNotMatch(text, /probe_tool.*bloodstream-tests\.probe/, "the Node host's extensions are out of sight");
});

editorTest("a wasm trap is reported, and the next scan is good", async (open, { profile }) => {
  const extensions = path.join(profile, "extensions");
  const installed = readdirSync(extensions).find((name) => name.startsWith("bloodstream.bloodstream-"));
  const file = path.join(extensions, installed, "dist/bloodstream.wasm");
  const wasm = readFileSync(file);
  const editor = await open(workspace({ "AGENTS.md": "Be brief.\n" }));
  await editor.openView();
  try {
    writeFileSync(file, withTrap(wasm, "feed"));
    await editor.link("Scan").click();
    await editor.notification("its WebAssembly core crashed").waitFor();
    await editor.view.getByText("The scan failed.").waitFor();
    assert.deepEqual(await violations(editor), []);
  } finally {
    writeFileSync(file, wasm);
  }
  await editor.scan();
  assert.match(await editor.viewText(), /Complete.*Instructions 1 file/);
});
