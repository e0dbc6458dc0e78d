// The local model in a real editor, with a real Ollama. The model's words are nonsense, so no test depends on them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { MODEL, startOllama } from "../../../scripts/lib/ollama.mjs";
import { violations } from "../../editor/axe.mjs";
import { appears, until, workspace } from "../../editor/harness.mjs";
import { json, listen } from "../support.mjs";
import { inspect } from "./canvas.mjs";
import { liveTest } from "./support.mjs";

const ollama = await startOllama();
after(ollama.stop);

const RULES =
  "# Testing\n\nPlease always remember to run `npm test` before you commit anything at all.\n" +
  "The tests are described in docs/testing.md, which you should read first.\n";
const using = (address, name = MODEL) => ({
  machine: { "bloodstream.live.localModel.address": address, "bloodstream.live.localModel.name": name },
});
const dirtyTab = (editor) => editor.page.locator(".tab.dirty");

/** Gives what the editor said of the proposal. */
async function applyAndRevert(editor, question, state) {
  const notice = editor.notification(question);
  await notice.waitFor({ timeout: 130_000 });
  await editor.page.locator(".monaco-diff-editor .line-insert").first().waitFor();
  const said = await notice.textContent();
  await inspect(editor, state, false);
  await notice.getByRole("button", { name: "Apply Fix" }).click();
  await dirtyTab(editor).waitFor();
  await editor.command("Bloodstream: Revert Last Fix");
  await editor.notification("The fix is reverted.").waitFor();
  await dirtyTab(editor).waitFor({ state: "hidden" });
  await editor.command("Notifications: Clear All Notifications");
  return said;
}

async function quickFix(editor, title) {
  const action = editor.page.locator(".action-widget .monaco-list-row", { hasText: title });
  await until(async () => (await editor.command("Quick Fix..."), appears(action)));
  await editor.page.keyboard.press("Enter");
}

liveTest("Shorten, Repair and Write Description open as a diff, apply unsaved and revert", async (open) => {
  const skill = "---\nname: ship\n---\nRun the tests, tag the release and push the tag.\n";
  const files = { "AGENTS.md": RULES, "settings.json": '{\n  "name": "tides"\n  "port": 80\n}\n' };
  const folder = workspace({ ...files, ".agents/skills/ship/SKILL.md": skill, ".codex/config.toml": "" });
  const editor = await open(folder, using(ollama.url));
  await editor.openFile("AGENTS.md");
  await editor.command("Bloodstream Live: Shorten");
  assert.match(await applyAndRevert(editor, "Shorten AGENTS.md?", "shorten"), /tokens?, from 34 to \d+\. It drops /);
  assert.equal(await editor.editorText(), RULES);

  await editor.command("Bloodstream: Show Findings in Problems");
  await editor.page.locator(".markers-panel .monaco-list-row", { hasText: "bad-description" }).dblclick();
  await quickFix(editor, "Write a description with a local model");
  await applyAndRevert(editor, "Change the description of SKILL.md?", "describe");

  await editor.openFile("settings.json");
  await editor.page.locator(".editor-instance .squiggly-error").first().waitFor();
  await editor.command("Bloodstream Live: Repair This File");
  await applyAndRevert(editor, "Repair settings.json?", "repair");
  for (const [name, contents] of Object.entries(files))
    assert.equal(readFileSync(path.join(folder, name), "utf8"), contents);
});

liveTest("the chat lists the models, streams, stops, and is gone after a reload", async (open) => {
  const editor = await open(workspace({ "a.txt": "" }), using(ollama.url, ""));
  const chat = editor.livePage;
  const state = (name) => chat.getByRole("status").getByText(name, { exact: true }).waitFor();
  await editor.command("Bloodstream Live: Chat with a Local Model");
  await state("Not tested");
  await chat.getByRole("button", { name: "Test and List Models" }).click();
  await state("Connected");
  await chat.getByRole("combobox").selectOption(MODEL);
  await until(async () => (await chat.getByRole("combobox").inputValue()) === MODEL);
  await chat.getByRole("textbox").fill("Write a very long story about the sea, in twenty chapters.");
  await chat.getByRole("button", { name: "Send" }).click();
  await chat.locator('[aria-busy="true"] .assistant p', { hasText: /\w+ \w+ \w+/ }).waitFor();
  await chat.getByRole("button", { name: "Stop" }).click();
  await chat.getByRole("button", { name: "Clear" }).waitFor();
  assert.deepEqual(await violations(editor, chat), []);
  await inspect(editor, "chat", false);
  await editor.reload();
  await editor.command("Bloodstream Live: Chat with a Local Model");
  await chat.getByText("This chat sees no file").waitFor();
});

liveTest("Explain sends only the selection, and a file that was edited meanwhile is left alone", async (open, _, t) => {
  const requests = [];
  const { url } = await listen(t, async (request, response) => {
    if (request.url === "/api/show") return response.end(json({ model_info: { "a.context_length": 8192 } }));
    const reply = (content) => response.end(`${json({ message: { content }, done: true })}\n`);
    requests.push({ ...JSON.parse(await text(request)), reply });
  });
  const long = `# Style\n\n${"Always keep each change small and easy to read. ".repeat(15)}\n`;
  const editor = await open(workspace({ "AGENTS.md": `${RULES}\n${long}`, ".codex/config.toml": "" }), using(url));
  await editor.openFile("AGENTS.md");
  await editor.page.keyboard.press("Shift+End");
  await editor.command("Bloodstream Live: Explain the Selection");
  (await until(() => requests[0])).reply("<b>A heading</b>");
  assert.deepEqual(requests[0].messages, [{ role: "user", content: "Explain what this does.\n\n# Testing" }]);
  await editor.livePage.getByText("<b>A heading</b>").waitFor();

  await editor.command("Bloodstream: Slim What Every Chat Costs");
  await editor.page.getByRole("button", { name: "Shorten a Section" }).click();
  await editor.row("Style").click();
  const { messages, reply } = await until(() => requests[1]);
  assert.ok(messages[1].content.endsWith(`AGENTS.md:\n\n${long}`));
  await editor.page.locator(".editor-instance .view-lines").click();
  await editor.page.keyboard.type("x");
  await dirtyTab(editor).waitFor();
  reply(json({ content: "Small.", summary: "Shorter." }));
  await editor.notification("Nothing was changed: the file was edited while the model was at work").waitFor();
});
