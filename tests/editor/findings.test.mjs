// Findings in the Problems panel, and their fixes. A file on disk changes only when the user saves it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { editorTest, until, workspace } from "./harness.mjs";

const RULE = ".github/instructions/web.instructions.md";
const BROKEN = '---\r\ndescription: Café 🩸\r\nglobs: "web/**"\r\n---\r\nDraw well.\r\n';
const shown = (text) => text.replaceAll("\r", "");
const FIXED = shown(BROKEN).replace("globs", "applyTo");

async function setUp(open, options) {
  const folder = workspace({ [RULE]: BROKEN, "web/chart.js": "" });
  const editor = await open(folder, options);
  const { page } = editor;
  return {
    editor,
    problems: page.locator(".markers-panel .monaco-list-row", { hasText: "Bloodstream" }),
    diff: page.locator(".monaco-diff-editor .editor.modified", { hasText: "applyTo" }),
    answer: (name) => page.locator(".notification-toast").getByRole("button", { name }).click(),
    reads: (text) => until(async () => (await editor.editorText()) === text, `the editor to read ${text}`),
    async preview() {
      await editor.command("Bloodstream: Preview Fix");
      await editor.row("web.instructions.md:3").click();
    },
    async type(text) {
      await editor.openFile(RULE);
      await page.keyboard.press("ControlOrMeta+End");
      await page.keyboard.type(text);
      await page.locator(".tab.dirty").first().waitFor();
    },
    assertDiskUnchanged: () => assert.equal(readFileSync(path.join(folder, RULE), "utf8"), BROKEN),
  };
}

editorTest("Problems links each code to its page, offers the fix, and clears on an edit", async (open) => {
  const { editor, problems, diff, answer, type, assertDiskUnchanged } = await setUp(open);
  await editor.command("Bloodstream: Show Findings in Problems");
  await problems.locator("a.monaco-link").click();
  await until(async () => /applyTo/.test(await editor.editorText()) && /^#/.test(await editor.editorText()));

  await problems.click();
  await editor.activeTab("web.instructions.md").waitFor();
  await until(async () => {
    await editor.command("Quick Fix...");
    return editor.page
      .locator(".action-widget", { hasText: "Preview fix" })
      .waitFor({ timeout: 5000 })
      .then(
        () => true,
        () => false,
      );
  });
  await editor.page.keyboard.press("Enter");
  await diff.waitFor();
  await answer("Discard");
  await diff.waitFor({ state: "hidden" });
  assert.equal(await editor.page.locator(".tab.dirty").count(), 0);

  await type("More.");
  await problems.waitFor({ state: "hidden" });
  assertDiskUnchanged();
});

editorTest("a setting fills Problems after every scan, and the configuration file has a schema", async (open) => {
  const folder = workspace({ [RULE]: BROKEN, ".bloodstream.jsonc": '// Ours\n{ "nonsense": 1 }\n' });
  const editor = await open(folder, { settings: { "bloodstream.problems.showAfterScan": true } });
  await editor.openView();
  await editor.scan();
  await editor.command("Problems: Focus on Problems View");
  const rows = editor.page.locator(".markers-panel .monaco-list-row");
  await rows.filter({ hasText: "web.instructions.md" }).first().waitFor();
  await editor.openFile(".bloodstream.jsonc");
  await rows.filter({ hasText: "Property nonsense is not allowed" }).waitFor();
});

editorTest("an approved fix stays unsaved, and is reverted only while the text is as it left it", async (open) => {
  const { editor, diff, answer, preview, reads, type, assertDiskUnchanged } = await setUp(open);
  await preview();
  await diff.waitFor();
  await answer("Apply Fix");
  await reads(FIXED);
  await editor.page.locator(".tab.dirty").waitFor();
  assertDiskUnchanged();

  await type("x");
  await editor.command("Bloodstream: Revert Last Fix");
  await editor.notification("the file has changed since the fix").waitFor();
  await reads(`${FIXED}x`);

  await editor.openFile(RULE);
  await editor.page.keyboard.press("Backspace");
  await reads(FIXED);
  await editor.command("Bloodstream: Revert Last Fix");
  await reads(shown(BROKEN));
  assertDiskUnchanged();
});

editorTest("an edit while the diff is open stops a fix, and the next preview keeps that edit", async (open) => {
  const { editor, diff, answer, preview, reads, type, assertDiskUnchanged } = await setUp(open);
  await preview();
  await diff.waitFor();
  await type("Mine.");
  await editor.page.locator(".tab", { hasText: "Proposed fix" }).click();
  await editor.page.locator(".editor-actions").getByRole("button", { name: "Apply Fix" }).click();
  await editor.notification("the file changed while its fix was being previewed").waitFor();
  await reads(`${shown(BROKEN)}Mine.`);

  await editor.command("Notifications: Show Notifications");
  const notifications = editor.page.locator(".notifications-center");
  await notifications.getByRole("button", { name: "Apply Fix" }).click();
  await notifications.getByText("That preview is over").waitFor();
  await editor.command("Notifications: Clear All Notifications");
  await reads(`${shown(BROKEN)}Mine.`);

  await preview();
  await diff.waitFor();
  await answer("Apply Fix");
  await reads(`${FIXED}Mine.`);
  assertDiskUnchanged();
});

editorTest("a rename is left to the user, and a fix's note is put to them before it is applied", async (open) => {
  const skill = ".claude/skills/deploy/skill.md";
  const folder = workspace({
    [skill]: "---\nname: deploy\ndescription: Ship it.\n---\nShip.\n",
    ".mcp.json": JSON.stringify({ mcpServers: { a: { command: "a", env: { API_TOKEN: "made4Up81kQp0Lm3nVb7T" } } } }),
  });
  const editor = await open(folder);
  await editor.command("Bloodstream: Preview Fix");
  await editor.row("skill.md").click();
  await editor.notification("SKILL.md").waitFor();
  assert.match(readFileSync(path.join(folder, skill), "utf8"), /Ship\./);

  await editor.command("Bloodstream: Preview Fix");
  await editor.row(".mcp.json").click();
  await editor.page.locator(".editor-actions").getByRole("button", { name: "Apply Fix" }).click();
  const dialog = editor.page.locator(".monaco-dialog-box", { hasText: "environment" });
  await dialog.waitFor();
  assert.equal(await editor.page.locator(".tab.dirty").count(), 0);
  await dialog.getByRole("button", { name: "Apply Fix" }).click();
  await editor.page.locator(".tab.dirty").waitFor();
});

editorTest("fixes follow one another, and Problems, the tab and the notice follow a revert", async (open) => {
  const links = (first, second) => `[a](${first}.md)\n[b](${second}.md)\n`;
  const folder = workspace({ "AGENTS.md": links("Guide", "Guide"), "guide.md": "" });
  const editor = await open(folder);
  const { page } = editor;
  const problems = page.locator(".markers-panel .monaco-list-row", { hasText: "Bloodstream" });
  const reaches = (text, entries) =>
    until(async () => (await editor.editorText()) === text && (await problems.count()) === entries, text);
  const fixLine = async (line) => {
    await editor.command("Bloodstream: Preview Fix");
    await editor.row(`AGENTS.md:${line}`).click();
    await page.locator(".notification-toast").getByRole("button", { name: "Apply Fix" }).click();
  };
  await editor.command("Bloodstream: Show Findings in Problems");
  await page.locator(".markers-panel .monaco-list-row.focused").waitFor();

  await fixLine(2);
  await reaches(links("Guide", "guide"), 1);
  await editor.command("Bloodstream: Revert Last Fix");
  await reaches(links("Guide", "Guide"), 2);
  await editor.notification("The fix is reverted.").waitFor();
  await page.locator(".tab.dirty").waitFor({ state: "hidden" });

  await fixLine(2);
  await reaches(links("Guide", "guide"), 1);
  await fixLine(1);
  await reaches(links("guide", "guide"), 0);

  await editor.command("File: Save");
  await page.locator(".tab.dirty").waitFor({ state: "hidden" });
  await editor.command("Bloodstream: Revert Last Fix");
  await editor.notification("Save the file to change it on disk too").waitFor();
  await reaches(links("Guide", "guide"), 1);
  assert.equal(readFileSync(path.join(folder, "AGENTS.md"), "utf8"), links("guide", "guide"));
});
