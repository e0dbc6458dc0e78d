// What the tests of graphs do in the editor.

import assert from "node:assert/strict";
import path from "node:path";
import { THEMES } from "../../../scripts/lib/states.mjs";
import { violations } from "../../editor/axe.mjs";
import { appears, until } from "../../editor/harness.mjs";
import { codexSettings, scriptedModel } from "../scripted-model.mjs";
import { dialog } from "./support.mjs";

/** The options that open a window whose agent is Codex, on the scripted model. */
export async function withCodex(t, script, agent = "codex") {
  const { url, requests } = await scriptedModel(t, script);
  const machine = { "bloodstream.live.agent": agent, "bloodstream.live.allowApiBilling": true };
  return { machine, personal: { ".codex/config.toml": codexSettings(url) }, requests };
}

export const button = (editor, name) => editor.canvas.getByRole("button", { name, exact: true });
export const field = (editor, name) => editor.canvas.getByRole("textbox", { name, exact: true });
export const tab = (editor, name) => editor.canvas.getByRole("tab", { name });
export const step = (editor, id, state) =>
  editor.canvas.locator(`[data-step="${id}"]${state ? `[data-state="${state}"]` : ""}`);
export const outcome = (editor, text) => editor.canvas.locator(".outcome", { hasText: text }).waitFor();
export const treeRow = (editor, text) => editor.page.locator(".sidebar .monaco-list-row", { hasText: text }).first();

export async function openSidebar(editor) {
  await until(async () => {
    if (await editor.page.locator(".sidebar .title-label", { hasText: /bloodstream live/i }).isVisible()) return true;
    await editor.liveIcon.click();
    return appears(editor.page.locator(".sidebar .pane-header", { hasText: /approvals/i }));
  });
}

export async function openGraph(editor, name = "plan") {
  await openSidebar(editor);
  await treeRow(editor, name).click();
  await editor.canvas.locator("h1").waitFor();
}

export async function menu(editor, row, item) {
  await treeRow(editor, row).click({ button: "right" });
  const entry = editor.page.getByRole("menuitem", { name: item, exact: true });
  // A menu ignores a click that comes as it opens.
  await until(async () => (await entry.click(), appears(entry, "hidden")));
}

export async function answer(editor, title, text) {
  await editor.page.locator(".quick-input-widget:visible .quick-input-title", { hasText: title }).waitFor();
  await editor.input.fill(text);
  await editor.input.press("Enter");
}

export async function type(editor, name, text) {
  await field(editor, name).fill(text);
  await field(editor, name).press("Tab");
}

/** Gives the review's text. A long one is a document with a picker, and a short one a dialog. */
export async function review(editor, choice = "Start") {
  const inDialog = dialog(editor).getByRole("button", { name: choice, exact: true });
  const control = inDialog.or(editor.row(choice).filter({ has: editor.page.getByText(choice, { exact: true }) }));
  await control.waitFor();
  const text = (await inDialog.isVisible()) ? await dialog(editor).textContent() : await editor.editorText();
  await control.click();
  return text;
}

/** Runs axe-core on the canvas. With BLOODSTREAM_PICTURES, it does so in each theme, and saves pictures there. */
export async function inspect(editor, state, hasCanvas = true) {
  const folder = process.env.BLOODSTREAM_PICTURES;
  for (const [kind, name] of folder && hasCanvas ? Object.entries(THEMES) : [["plain"]]) {
    if (name) {
      await editor.command("Preferences: Color Theme");
      await editor.page.getByPlaceholder(/Color Theme/).fill(name);
      await editor.row(name).first().click();
      await editor.canvas.locator(`body[data-vscode-theme-name="${name}"]`).waitFor();
    }
    if (folder) await editor.page.screenshot({ path: path.join(folder, `${state}-${kind}.png`) });
    if (hasCanvas) assert.deepEqual(await violations(editor, editor.canvas), [], `${state}, ${kind}`);
  }
}
