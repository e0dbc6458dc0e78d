// Planning, running and approving in a real editor, with the real Codex on the scripted model.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { Workbench } from "../../../scripts/lib/workbench.mjs";
import { until, workspace } from "../../editor/harness.mjs";
import { GRAPH, Project } from "../graphs.mjs";
import { answer, button, field, inspect, menu, openGraph, openSidebar } from "./canvas.mjs";
import { outcome, review, step, tab, treeRow, type, withCodex } from "./canvas.mjs";
import { dialog, install, liveTest, saved } from "./support.mjs";

const PLAN = `# Add tide heights

Show the height of each tide in {{ unit }}.

\`\`\`mermaid
flowchart LR
  callers --> build
  tests --> build --> check
\`\`\`

## callers: Find the callers
- access: read-only

\`\`\`prompt
List the callers.
\`\`\`

## tests: Find the tests
- access: read-only

\`\`\`prompt
List the tests.
\`\`\`

## build: Add the heights

\`\`\`prompt
Write the heights.
\`\`\`

## check: Run the tests

\`\`\`sh
true
\`\`\`
`;
const HEIGHTS = "export function height(tide) {\n  return `${tide.height.toFixed(1)} m`;\n}\n";
const planned = (words, text) => [{ say: `${words}\n\n\`\`\`\`graph\n${text}\`\`\`\`\n` }];

liveTest("a plan is made, edited, run, approved, stopped, run again and read", async (open, _, t) => {
  const project = new Project({}, { [GRAPH]: "# Add tide heights\n" });
  const codex = await withCodex(t, {
    "Plan how to show tide heights.": planned(
      "Two readers go first. Then one step writes, and a command checks.",
      PLAN,
    ),
    "List the callers.": [{ say: "Only <img src=x onerror=alert(1)> calls it." }],
    "List the tests.": [{ say: "There are two tests." }],
    "Write the heights.": [{ write: "height.js", content: HEIGHTS }, { run: "touch published" }],
    "Not yet": [{ say: "I wrote height.js, and published nothing." }],
  });
  const editor = await open(project.project, codex);
  await openGraph(editor);
  await editor.canvas.locator(".place", { hasText: "main" }).getByTitle(project.project).waitFor();
  await inspect(editor, "empty");

  await field(editor, "Message to the planner").fill("Plan how to show tide heights.");
  await button(editor, "Send").click();
  await editor.canvas.getByText("5 changes by the planner").click();
  await editor.canvas.locator(".entry.live", { hasText: "Added callers" }).waitFor();
  assert.equal(await step(editor, "build").getAttribute("data-mark"), "added");
  await inspect(editor, "planned");
  await button(editor, "Accept All").click();
  await editor.canvas.locator(".changes").waitFor({ state: "hidden" });

  const command = "echo Heights are in {{ unit }}; test -e go || sleep 600";
  await step(editor, "check").click();
  await type(editor, "Command", command);
  await until(() => project.read(GRAPH).includes(command));
  await inspect(editor, "step");
  await tab(editor, "Graph").click();
  await type(editor, "unit", "metres; exactly");
  await tab(editor, "unset").waitFor({ state: "hidden" });
  await inspect(editor, "variables");
  assert.doesNotMatch(project.read(GRAPH), /metres/);

  await button(editor, "Review and Run").click();
  assert.match(await review(editor), /each tide in metres; exactly/);
  await editor.canvas.locator(".request", { hasText: "+export function height" }).waitFor();
  await inspect(editor, "approval");
  await step(editor, "callers", "succeeded").click();
  await editor.canvas.locator(".log", { hasText: "Only <img src=x onerror=alert(1)> calls it." }).waitFor();
  assert.equal(project.read("height.js"), undefined);
  await button(editor, "Approve").click();
  await treeRow(editor, "touch published").click();
  await editor.activeTab("Request.txt").waitFor();
  await treeRow(editor, "touch published").getByRole("button", { name: "Deny..." }).click();
  await answer(editor, "Deny", "Not yet");
  await treeRow(editor, "plan").click();

  await step(editor, "check", "running").click();
  await editor.canvas.locator(".log", { hasText: "Heights are in metres; exactly" }).waitFor();
  assert.deepEqual([project.read("height.js"), project.read("published")], [HEIGHTS, undefined]);
  await inspect(editor, "running");
  await button(editor, "Stop").click();
  await step(editor, "check", "stopped").waitFor();

  project.write({ go: "" });
  const asked = codex.requests.length;
  await button(editor, "Run from Here").click();
  await review(editor);
  await outcome(editor, "4 steps succeeded");
  assert.equal(codex.requests.length, asked);
  await button(editor, "Open Report").click();
  await editor.preview.getByText("Denied by the user: Not yet").first().waitFor({ state: "attached" });
  assert.equal(await editor.preview.locator('img[src="x"]').count(), 0);
  await inspect(editor, "report", false);
});

liveTest("a newcomer gets from an empty sidebar to a finished run", async (open, _, t) => {
  const project = new Project({}, { [GRAPH]: "" });
  project.git("rm", "--quiet", GRAPH);
  const editor = await open(project.project, await withCodex(t, { "Get to know this project": [] }, ""));
  await openSidebar(editor);
  const start = editor.page.getByRole("button", { name: "Start with an Example" });
  await start.waitFor();
  await inspect(editor, "welcome", false);
  await start.click();
  await button(editor, "Review and Run").click();
  await editor.row(/Claude Code.*is not signed in.*\/login/).waitFor();
  await inspect(editor, "agents", false);
  await editor.row(/^Codex/).click();
  await answer(editor, "Choose a model", "own choice");
  await answer(editor, "Choose the effort", "own choice");
  await review(editor);
  await outcome(editor, "4 steps succeeded");
  await editor.page.locator(".statusbar").getByText("codex").waitFor();
});

liveTest("without an agent the picker says what to do", async (open) => {
  install(workspace({}));
  const editor = await open(new Project({ work: { prompt: "Work." } }).project);
  await editor.command("Bloodstream Live: Choose Agent...");
  await editor.page.getByPlaceholder(/No agent was found\. Install one/).waitFor();
  await editor.row(/Codex is not installed/).waitFor();
});

liveTest("the planner is stopped, outlives a reload, goes on, and can only ask for a run", async (open, _, t) => {
  const project = new Project({ one: { sh: "touch ran" } });
  const codex = await withCodex(t, {
    "Think hard.": () => new Promise(() => undefined),
    "Go on from where you were stopped.": [{ write: "sly.txt", content: "Sly.\n" }],
    "Go on with your task": [{ say: "It is ready.\n[ask to run]" }],
  });
  const editor = await open(project.project, codex);
  await openGraph(editor);
  await field(editor, "Message to the planner").fill("Think hard.");
  await field(editor, "Message to the planner").press("Enter");
  await until(() => codex.requests.length > 0);
  await inspect(editor, "planning");
  await button(editor, "Stop Planner").click();
  await button(editor, "Continue").waitFor();
  await editor.reload();
  await editor.canvas.locator(".entry.user", { hasText: "Think hard." }).waitFor();

  await editor.command("Bloodstream Live: Switch Session...");
  await editor.row("New Session...").click();
  await answer(editor, "Name the new session", "Other");
  await editor.page.locator(".statusbar").getByText("Other").waitFor();
  await openGraph(editor);
  await editor.canvas.getByText("Say what you want done.").waitFor();
  await treeRow(editor, "Main").click();

  await button(editor, "Continue").click();
  assert.match(await review(editor, "Cancel"), /touch ran/);
  assert.deepEqual([project.read("ran"), project.read("sly.txt")], [undefined, undefined]);
});

liveTest("a second window respects the lease, and a reload leaves the record", async (open, lab) => {
  const project = new Project({
    first: { sh: "echo kept" },
    slow: { sh: "test -e go || sleep 600", needs: ["first"] },
  });
  const editor = await open(project.project);
  await openGraph(editor);
  await button(editor, "Review and Run").click();
  await review(editor);
  await step(editor, "slow", "running").waitFor();

  const other = await Workbench.open(lab.context, new URL(editor.page.url()).origin, { folder: project.project });
  await openGraph(other);
  await outcome(other, "Running in another window");
  await button(other, "Review and Run").click();
  assert.match(await review(other, "Cancel"), /Should this run wait\?.*plan\.md/);
  await other.close();

  await editor.reload();
  await step(editor, "slow", "stopped").waitFor();
  await step(editor, "first", "succeeded").click();
  await editor.canvas.locator(".log", { hasText: "kept" }).waitFor();
  project.write({ go: "" });
  await button(editor, "Review and Run").click();
  await review(editor);
  await outcome(editor, "2 steps succeeded");
});

liveTest("two tickets get a branch, a worktree and a graph each, or nothing is made", async (open) => {
  const project = new Project({ one: { sh: "true" } });
  project.git("branch", "taken");
  const editor = await open(project.project);
  const setUp = async (...tickets) => {
    await editor.command("Bloodstream Live: Set Up Parallel Tickets...");
    for (const [index, ticket] of [...tickets, ""].entries()) await answer(editor, `Ticket ${index + 1}`, ticket);
    await answer(editor, "Choose the base", "main");
  };
  await setUp("Fix login", "Taken");
  await editor.notification(/nothing was made, because the branch `taken` exists/).waitFor();
  assert.deepEqual(readdirSync(path.dirname(project.project)), ["app"]);

  await setUp("Fix login", "Add search");
  assert.match(await review(editor, "Set Up"), /Set up 2 tickets/);
  await editor.canvas
    .locator(".place", { hasText: /^add-search/ })
    .getByTitle("app.worktrees/add-search")
    .waitFor();
  await step(editor, "focused-tests").waitFor();
  assert.match(project.read("../app.worktrees/fix-login/.bloodstream/graphs/fix-login.md"), /^# Fix login/);
});

liveTest("an A/B graph is made, and a variant's worktree becomes a branch", async (open, _, t) => {
  const project = new Project({ one: { sh: "true" } });
  const editor = await open(project.project, await withCodex(t, { "Parse faster": [] }));
  await editor.command("Bloodstream Live: New A/B Graph...");
  await answer(editor, "New A/B graph", "Parse faster");
  for (const [index, text] of ["Cache", "Stream", ""].entries()) await answer(editor, `Variant ${index + 1}`, text);
  await button(editor, "Review and Run").click();
  await answer(editor, "Set the variable check_command", 'echo Checking; test "${PWD##*/}" = cache');
  await review(editor);
  await step(editor, "compare", "skipped").waitFor();
  await step(editor, "run-stream", "failed").click();
  await editor.canvas.locator(".log", { hasText: /status 1.*Checking/ }).waitFor();
  await button(editor, "Review and Run").waitFor();
  await inspect(editor, "failed");

  await button(editor, "Runs...").click();
  await editor.row("has worktrees").click();
  await editor.row("Turn cache into a branch").click();
  await answer(editor, "Name the new branch", "winner");
  await saved(path.join(project.project, ".git/refs/heads/winner"));
});

liveTest("a trial is made, reviewed, run and read", async (open, _, t) => {
  const project = new Project({}, { "AGENTS.md": "The tests run with `true`.\n" });
  const script = (body) => [{ write: "test-command.txt", content: body.includes("run with") ? "true\n" : "false\n" }];
  const editor = await open(project.project, await withCodex(t, { "Write the one command": script }));
  await openSidebar(editor);
  await editor.command("Bloodstream Live: New Trial...");
  await answer(editor, "Name the new trial", "Does it help");
  await editor.activeTab("does-it-help.toml").waitFor();
  await editor.page.locator(".editor-actions").getByRole("button", { name: "Review and Run" }).click();
  await editor.row("Edits").click();
  await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  assert.match(await review(editor), /10 agent runs/);
  await editor.preview.getByText("working-copy passes more often than none").waitFor({ timeout: 300_000 });
  await inspect(editor, "trial", false);

  await menu(editor, "does-it-help", "Show Runs...");
  await editor.row("passes more often").click();
  await editor.row("Remove the worktrees").click();
  await dialog(editor).getByRole("button", { name: "Remove" }).click();
  await until(() => !readdirSync(path.join(project.project, ".git")).includes("worktrees"));
});
