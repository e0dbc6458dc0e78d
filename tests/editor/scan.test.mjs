// The main path: open the view, scan, look at a finding, export.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { SECRETS } from "../support.mjs";
import { editorTest, until, workspace, writeFiles } from "./harness.mjs";

const saved = (file) => until(() => existsSync(file) && readFileSync(file, "utf8"));

editorTest("scan and export by mouse, with a cancelled Save dialog first", async (open) => {
  const hostile = "<b>bold<b> [x](command:workbench.action.quit) a|b `tick`\nline";
  const folder = workspace({ ...SECRETS, [`${hostile}/AGENTS.md`]: "Be brief.\n" });
  const editor = await open(folder, { personal: { ".claude/CLAUDE.md": "CANARY-personal\n" } });
  const items = editor.page.locator('.statusbar .right-items .statusbar-item[id*="bloodstream"]');
  assert.equal(await items.count(), 0);
  await editor.openView();
  await until(async () => (await items.count()) === 2);
  await editor.scan();

  const text = await editor.viewText();
  assert.match(text, /Instructions 3 files/);
  assert.match(text, /User\/shared.*~\/\.claude\/CLAUDE\.md/);
  assert.match(text, /probe_tool/);
  assert.ok(text.includes("<b>bold<b> [x](command:workbench.action.quit) a|b `tick`"));
  assert.equal(await editor.view.locator('b, a[href^="command:"]:not([href^="command:bloodstream."])').count(), 0);
  assert.doesNotMatch(await editor.view.locator("html").innerHTML(), /CANARY/i);

  const before = readdirSync(folder);
  await editor.link("Export Markdown").click();
  await until(async () => (await editor.input.inputValue()).endsWith("bloodstream-report.md"));
  await editor.input.press("Escape");
  await editor.input.waitFor({ state: "hidden" });

  await editor.link("Export Markdown").click();
  await editor.saveAs(path.join(folder, "saved.md"));
  const report = await saved(path.join(folder, "saved.md"));
  assert.deepEqual(readdirSync(folder).sort(), [...before, "saved.md"].sort());
  for (const expected of [/^# /, /AGENTS\.md/, /skills\/deploy\/SKILL\.md/, /remote/, /probe_tool/, /private/]) {
    assert.match(report, expected);
  }
  assert.doesNotMatch(report, /CANARY/i);
  assert.doesNotMatch(report, /^line/m);
});

editorTest("scan and export by keyboard", async (open) => {
  const folder = workspace({ "AGENTS.md": "Be brief.\n" });
  const editor = await open(folder);
  const { keyboard } = editor.page;
  const activate = async (name) => {
    await editor.link(name).waitFor();
    await editor.command("View: Focus into Primary Side Bar");
    await until(async () => {
      await keyboard.press("Tab");
      return editor.link(name).evaluate((link) => link.ownerDocument.hasFocus() && link.matches(":focus-visible"));
    }, `the focus on ${name}`);
    await keyboard.press("Enter");
  };
  await editor.command("View: Show Bloodstream");
  await activate("Scan");
  await activate("Export Markdown");
  await editor.saveAs(path.join(folder, "keys.md"));
  assert.match(await saved(path.join(folder, "keys.md")), /AGENTS\.md/);
});

editorTest("bad input gives located findings that open at their line, and the picker opens a source", async (open) => {
  const folder = workspace({
    "AGENTS.md": "Be brief.\n",
    ".vscode/mcp.json": '{\n  "servers": {\n    "a": { "command" "x" }\n  }\n}\n',
    "loop/AGENTS.md": { link: "AGENTS.md" },
    "out/of/AGENTS.md": "Skipped.\n",
    "away/AGENTS.md": { link: path.join(workspace({ "x.md": "CANARY" }), "x.md") },
    "wide/AGENTS.md": Buffer.from("\ufeffWide\n", "utf16le"),
    "pipe/x": "",
  });
  execFileSync("mkfifo", [path.join(folder, "pipe/AGENTS.md")]);
  const editor = await open(folder);
  await editor.openView();
  await editor.scan();

  // A file that cannot be read is listed as a problem, and again as a reason why the scan is partial.
  const findings = [...new Set(await editor.view.locator(".finding").allTextContents())];
  for (const [file, cause] of Object.entries({ loop: /loop/, away: /outside/, wide: /UTF-16/, pipe: /pipe/ })) {
    const found = findings.filter((text) => text.includes(`${file}/AGENTS.md`));
    assert.equal(found.length, 1, `${file}: ${found}`);
    assert.match(found[0].replace(`${file}/AGENTS.md`, ""), cause);
  }
  await editor.link(/^\.vscode\/\s*mcp\.json:3$/).click();
  await editor.activeTab("mcp.json").waitFor();
  await editor.page.locator(".statusbar", { hasText: "Ln 3, Col 1" }).waitFor();

  await editor.command("Bloodstream: Open Source");
  await editor.row(/^AGENTS\.md/).click();
  await until(async () => (await editor.editorText()).includes("Be brief."));
});

editorTest("Restricted Mode scans the workspace but not the home folder, and offers no fix", async (open) => {
  const editor = await open(workspace({ "CLAUDE.md": "Ours.\n" }), {
    settings: { "security.workspace.trust.enabled": true, "security.workspace.trust.startupPrompt": "never" },
    personal: { ".claude/CLAUDE.md": "Mine.\n" },
  });
  await editor.openView();
  await editor.scan();
  const text = await editor.viewText();
  assert.match(text, /Restricted Mode/);
  assert.match(text, /Instructions 1 file/);
  await editor.command("Bloodstream: Preview Fix");
  await editor.notification("Fixes are off in Restricted Mode").waitFor();
});

editorTest("two workspace folders keep equal paths apart, and a folder setting adds a location", async (open) => {
  const api = workspace({ "AGENTS.md": "Serve.\n", "rules/style.md": "Style.\n" }, "api");
  const web = workspace({ "AGENTS.md": "Draw.\n" }, "web");
  const file = path.join(path.dirname(api), "both.code-workspace");
  const settings = { "chat.instructionsFilesLocations": { rules: true } };
  writeFiles(path.dirname(api), {
    "both.code-workspace": JSON.stringify({ folders: [{ path: api }, { path: web }], settings }),
  });
  const editor = await open({ workspace: file });
  await editor.openView();
  await editor.scan();
  const text = await editor.viewText();
  for (const source of ["api/AGENTS.md", "web/AGENTS.md", "api/rules/style.md"])
    assert.ok(text.includes(source), source);

  await editor.command("Bloodstream: Open Source");
  await editor.row("web/AGENTS.md").click();
  await until(async () => (await editor.editorText()).includes("Draw."));
});

editorTest("with no folder, the palette's Scan opens the view and finds personal sources", async (open) => {
  const editor = await open({ ew: "true" }, { personal: { ".claude/CLAUDE.md": "Mine.\n" } });
  await editor.findCommand("Bloodstream: Scan");
  await editor.input.press("Enter");
  await editor.link("Scan again").waitFor();
  const text = await editor.viewText();
  assert.match(text, /Export MarkdownOpen a folder/);
  assert.match(text, /~\/\.claude\/CLAUDE\.md/);

  await editor.page.getByRole("button", { name: "Bloodstream Color Theme" }).click();
  await editor.page.getByPlaceholder(/Select Color Theme/).waitFor();
});
