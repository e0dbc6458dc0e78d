// Both packages, installed in a real editor, with the real agents.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fromRoot, readJson } from "../../../scripts/lib/system.mjs";
import { violations } from "../../editor/axe.mjs";
import { until, workspace, writeFiles } from "../../editor/harness.mjs";
import { json, server, skill } from "../support.mjs";
import { agents, dialog, install, liveTest, saved } from "./support.mjs";

const runs = () => readdirSync(tmpdir()).filter((name) => /^bloodstream-[0-9a-f]{12}$/.test(name));
const toolbar = (editor, name) =>
  editor.page.locator(".sidebar .title-actions").getByRole("button", { name, exact: true });

liveTest("Measure shows each real bill, names a wrong prediction, exports, and goes stale", async (open) => {
  const folder = workspace({
    "AGENTS.md": "CANARY keep changes small.\n",
    "CLAUDE.md": "CANARY keep tests green.\n",
    ".claude/skills/ship/SKILL.md": skill("ship"),
    // The scan does not know that this variable makes Claude Code read no CLAUDE.md.
    ".claude/settings.json": json({ env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" } }),
  });
  const editor = await open(folder);
  await editor.openView();
  await toolbar(editor, "Measure").click();
  // Nine commands are too many for a dialog.
  await editor.activeTab("What will run.txt").waitFor();
  await editor.page.locator(".view-lines", { hasText: /claude\s--print/ }).waitFor();
  await editor.page.locator(".quick-input-title", { hasText: /^Start Claude Code, .* and Qwen Code\?$/ }).waitFor();
  await editor.row("Start").click();
  await editor.notification(/Measuring: Starting/).waitFor();
  await editor.view
    .locator("body", { has: editor.view.locator("#measured") })
    .locator("#loaded")
    .waitFor({ timeout: 300_000 });

  const bills = await editor.view
    .locator("#measured .bill")
    .evaluateAll((lists) =>
      lists.map((list) =>
        [...list.querySelectorAll(".figure")].map((figure) => Number(figure.textContent.replace(",", ""))),
      ),
    );
  assert.equal(bills.length, 9);
  for (const figures of bills) {
    const total = figures.pop();
    assert.ok(total > 1000);
    assert.equal(
      figures.reduce((sum, tokens) => sum + tokens),
      total,
    );
  }
  assert.deepEqual(await violations(editor), []);
  const difference = editor.view.locator(".difference");
  assert.match(
    await difference.textContent(),
    /Claude Code 2\.1\.358 does not send CLAUDE\.md\. The prediction says that it does\./,
  );
  await difference.getByRole("link").click();
  await editor.activeTab("CLAUDE.md").waitFor();

  await editor.link("Export Markdown").click();
  await editor.saveAs(path.join(folder, "saved.md"));
  const report = await saved(path.join(folder, "saved.md"));
  assert.match(report, /^## Measured\n[^]*^### Codex 0\.177\.3: [\d,]+ tokens$/m);
  assert.match(report, /does not send `CLAUDE\.md`/);
  assert.doesNotMatch(report + (await editor.viewText()), /CANARY|Stale/);
  await editor.command("Bloodstream Live: Save Differences as a Case...");
  await editor.saveAs(path.join(folder, "case.json"));
  assert.match(await saved(path.join(folder, "case.json")), /"repo\/CLAUDE\.md": "MK\d+START/);

  writeFiles(folder, { "GEMINI.md": "A new file that an agent would read.\n" });
  await editor.view.getByText(/Stale: GEMINI\.md has changed since/).waitFor();
});

liveTest("a server starts only after its review, and Cancel leaves nothing behind", async (open) => {
  const folder = workspace({});
  const log = path.join(folder, "server.log");
  writeFiles(folder, { ".mcp.json": json({ mcpServers: { slow: server("hanging", log) } }) });
  const before = runs();
  // With one agent the review fits into a dialog.
  install(workspace({ claude: { link: path.join(agents, "claude") } }));
  const editor = await open(folder);
  await editor.openView();
  const review = async () => {
    await editor.command("Bloodstream Live: Measure with MCP Servers or Hooks...");
    await editor.row("MCP servers").click();
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    assert.match(await dialog(editor).textContent(), /slow in \.mcp\.json.*server\.mjs hanging/s);
  };

  await review();
  await dialog(editor).getByRole("button", { name: "Cancel" }).click();
  await toolbar(editor, "Measure").waitFor();
  assert.equal(existsSync(log), false);

  await review();
  await dialog(editor).getByRole("button", { name: "Start" }).click();
  await saved(log);
  await editor
    .notification(/Asking 1 MCP server/)
    .getByRole("button", { name: "Cancel" })
    .click();
  await toolbar(editor, "Measure").waitFor();
  await until(() => runs().every((name) => before.includes(name)));
  assert.doesNotMatch(await editor.viewText(), /Measured/);
});

liveTest("past chats join the view, and give the context meter a real size", async (open) => {
  const folder = workspace({ ".claude/skills/idle/SKILL.md": skill("idle") });
  const lines = [
    { type: "attachment", attachment: { type: "skill_listing", names: ["idle"] } },
    {
      type: "assistant",
      message: { id: "a", content: [], usage: { input_tokens: 4000, cache_read_input_tokens: 80_000 } },
    },
  ];
  const record = lines.map((line) => `${json({ sessionId: "s", cwd: folder, ...line })}\n`).join("");
  const editor = await open(folder, {
    personal: { [`.claude/projects/${folder.replace(/[^A-Za-z0-9]/g, "-")}/s.jsonl`]: record },
  });
  await editor.command("Bloodstream Live: Show Use in Past Chats");
  await editor.link("Scan again").waitFor();
  assert.match(await editor.viewText(), /1 chat took 84,000 input tokens.*Paid for and never used.*Skill idle/);
  assert.deepEqual(await violations(editor), []);
  await editor.command("Bloodstream: Start Context Meter");
  await editor.page.locator(".statusbar").getByText("Chat 84k").waitFor();
});

liveTest("in Restricted Mode nothing starts, and no setting can choose a program", async (open) => {
  const settings = { "security.workspace.trust.enabled": true, "security.workspace.trust.startupPrompt": "never" };
  const editor = await open(workspace({ "AGENTS.md": "Be brief.\n" }), { settings });
  await editor.openView();
  await toolbar(editor, "Measure").click();
  await editor.notification(/starts nothing in Restricted Mode/).waitFor();
  const manifest = readJson(fromRoot("dist/live/package.json"));
  const scopes = [manifest.contributes.configuration].flat().flatMap(({ properties }) => Object.values(properties));
  assert.deepEqual([...new Set(scopes.map(({ scope }) => scope))], ["machine"]);
});
