// What each agent loads: the bars, and Explain Context for This File.

import assert from "node:assert/strict";
import { violations } from "./axe.mjs";
import { appears, editorTest, until, workspace, writeFiles } from "./harness.mjs";

editorTest("bars show each agent's tokens, its files, and the change since the previous scan", async (open) => {
  const folder = workspace({ "CLAUDE.md": "one two three" });
  const editor = await open(folder, {
    settings: { "bloodstream.agentExtensions": { gemini: ["bloodstream-tests.probe"] } },
  });
  await editor.openView();
  await editor.scan();
  const bar = (name) => editor.view.locator("#loaded > details.agent", { hasText: name });
  assert.equal(await bar("Claude Code").locator("summary strong").first().textContent(), "3");
  assert.equal(await bar("Gemini CLI").count(), 1, "the setting marks Gemini CLI as installed");
  assert.equal(await bar("Windsurf").count(), 0);
  await bar("Claude Code").locator("summary").first().click();
  await bar("Claude Code").getByRole("link", { name: "CLAUDE.md" }).first().waitFor();

  await editor.command("View: Show Explorer");
  await editor.page.locator(".explorer-folders-view").waitFor();
  await editor.openView();
  assert.equal(await bar("Claude Code").getAttribute("open"), "", "the page is as it was left");

  writeFiles(folder, { "CLAUDE.md": "one two three four five" });
  await editor.scan();
  assert.match(await bar("Claude Code").textContent(), /\+2 since the previous scan/);
});

editorTest(
  "Explain answers for the open file, a previewed file and a folder, and links the deciding line",
  async (open) => {
    const editor = await open(
      workspace({
        "CLAUDE.md": "Be brief.\n",
        ".claude/rules/server.md": '---\npaths: ["api/**"]\n---\nValidate input.\n',
        "api/main.js": "\n",
        "web/CLAUDE.md": "Draw.\n",
      }),
    );
    await editor.openFile("api/main.js");
    await editor.command("Bloodstream: Explain Context for This File");
    await editor.explanation.getByRole("heading", { name: /api\/\s*main\.js/ }).waitFor();
    assert.match(await editor.explanation.locator("body").innerText(), /Claude Code[^]*\.claude\/rules\/server\.md/);
    assert.deepEqual(await violations(editor, editor.explanation), []);
    await editor.explanation
      .getByRole("link", { name: /server\.md:2$/ })
      .first()
      .click();
    await editor.activeTab("server.md").waitFor();
    await editor.page.locator(".statusbar", { hasText: "Ln 2, Col 1" }).waitFor();

    await editor.command("Markdown: Open Preview");
    await editor.preview.getByText("Validate input.").waitFor();
    await editor.command("Bloodstream: Explain Context for This File");
    await editor.row(".claude/rules/server.md").waitFor();
    // A preview that is still loading takes the focus by itself, which must not close the picker.
    await editor.page.mouse.click(800, 600);
    assert.equal(await appears(editor.input, "hidden"), false);
    await editor.row(".claude/rules/server.md").click();
    await editor.explanation.getByRole("heading", { name: /server\.md/ }).waitFor();
    await editor.command("View: Close All Editors");

    await editor.page.getByRole("treeitem", { name: "web", exact: true }).click({ button: "right" });
    const item = editor.page.getByRole("menuitem", { name: "Explain Context for This File" });
    // A menu ignores clicks for a moment after it opens.
    await item.hover();
    await until(async () => {
      await editor.page.keyboard.press("Enter");
      return item.isHidden();
    });
    await editor.explanation.getByRole("heading", { name: /web/ }).first().waitFor();
    assert.match(await editor.explanation.locator("body").innerText(), /web\/CLAUDE\.md/);
  },
);
