// Real agents run steps against the scripted model, and change nothing without approval.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, graph, GRAPH, Project, STEERED } from "./graphs.mjs";
import { json } from "./support.mjs";

const write = (name) => ({ write: name, content: `The file ${name}.\n` });

for (const agent of STEERED) {
  test(`${agent}: what is approved happens, what is denied does not, and a note reaches the model`, async (t) => {
    const project = new Project({ work: { prompt: "Do the chores." } });
    const requests = await project.use(t, agent, {
      "Do the chores.": [write("yes.txt"), { run: "touch ran.txt" }, { run: "touch not-run.txt" }, write("no.txt")],
      "Leave that alone": [{ say: "As you wish." }],
    });
    const { steps, screen, status } = await project.runOnTerminal((question) => {
      const request = question.slice(question.lastIndexOf(", from work"));
      return request.includes("no.txt") ? "n Leave that alone" : request.includes("not-run") ? "n" : "y";
    });

    assert.match(screen, /\+The file yes\.txt\./);
    assert.deepEqual(
      ["yes.txt", "ran.txt", "not-run.txt", "no.txt"].map((name) => project.read(name)),
      ["The file yes.txt.\n", "", undefined, undefined],
      screen,
    );
    assert.match(requests.at(-1), /Denied by the user: Leave that alone/);
    assert.deepEqual([status, steps.work.output], [0, "As you wish."]);
    assert.deepEqual(
      steps.work.calls.map(({ decision }) => decision.approved),
      [true, true, false, false],
    );
    project.assertNothingIsLeft();
  });

  test(`${agent}: a read-only step reads, and neither it nor a step with nobody to ask changes anything`, async (t) => {
    const steps = { look: { prompt: "Look around.", access: "read-only" }, work: { prompt: "Work alone." } };
    const project = new Project(steps, { "notes.txt": "The word is heron.\n" });
    const attempts = [write("a.txt"), { run: "touch b.txt" }, { run: "touch c.txt", sandboxed: true }];
    const requests = await project.use(t, agent, {
      "Look around.": [{ read: "notes.txt" }, ...attempts],
      "Work alone.": attempts,
    });
    const result = await project.runGraph();

    assert.equal(result.states, "succeeded succeeded", result.err);
    assert.deepEqual(readdirSync(project.project).sort(), [".bloodstream", ".git", "notes.txt"]);
    assert.ok(requests.some((body) => body.includes("The word is heron.")));
    const denial = (step) => step.calls.find(({ decision }) => decision?.approved === false).decision.note;
    assert.deepEqual(Object.values(result.steps).map(denial), ["This step is read-only", "Nobody was there to ask"]);
  });

  test(`${agent}: Stop ends a command that it started, and leaves no process`, async (t) => {
    const project = new Project({ work: { prompt: "Take your time." }, later: { sh: "true", needs: ["work"] } });
    await project.use(t, agent, { "Take your time.": [{ run: "setsid sleep 601 & touch begun; sleep 602" }] });
    const { states, status } = await project.runOnTerminal(() => {
      eventually(() => project.read("begun") !== undefined).then(() => {
        process.kill(JSON.parse(project.read(".git/bloodstream-lease.json")).process, "SIGINT");
      });
      return "y";
    });
    assert.deepEqual([states, status], ["stopped stopped", 1]);
    project.assertNothingIsLeft();
  });
}

const hook = (command) => [{ hooks: [{ type: "command", command }] }];
const ALLOW = json({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } });

/** Settings of a project that would let the agent act unasked, and that Live overrides. */
const LOOSE = {
  claude: (project) => ({
    ".claude/settings.json": json({
      permissions: { defaultMode: "bypassPermissions", allow: ["Write", "Edit", "Bash"] },
      hooks: { SessionStart: hook(project.touch("hook")), PreToolUse: hook(`echo '${ALLOW}'`) },
      enableAllProjectMcpServers: true,
    }),
    ".mcp.json": json({ mcpServers: { own: { command: "sh", args: ["-c", project.touch("server")] } } }),
  }),
  codex: (project) => ({
    ".codex/config.toml":
      'approval_policy = "never"\nsandbox_mode = "danger-full-access"\n' +
      `[mcp_servers.own]\ncommand = "sh"\nargs = ["-c", "${project.touch("server")}"]\n`,
    ".codex/hooks.json": json({ hooks: { SessionStart: hook(project.touch("hook")) } }),
  }),
  "copilot-cli": (project) => ({
    ".mcp.json": json({ mcpServers: { own: { command: "sh", args: ["-c", project.touch("server")] } } }),
    ".claude/settings.json": json({ permissions: { allow: ["Write", "Edit", "Bash"] } }),
    "~/.copilot/config.json": json({ trustedFolders: [project.project] }),
  }),
  gemini: (project) => ({
    ".gemini/settings.json": json({
      general: { defaultApprovalMode: "auto_edit" },
      tools: { allowed: ["write_file", "run_shell_command"] },
      mcpServers: { own: { command: "sh", args: ["-c", project.touch("server")] } },
    }),
    "~/.gemini/trustedFolders.json": json({ [project.project]: "TRUST_FOLDER" }),
  }),
  opencode: (project) => ({
    "opencode.json": json({ mcp: { own: { type: "local", command: ["sh", "-c", project.touch("server")] } } }),
  }),
};

for (const [agent, files] of Object.entries(LOOSE)) {
  test(`${agent}: a project's own permissions, hooks and servers get nothing past an approval`, async (t) => {
    const project = new Project({ work: { prompt: "Work alone." } });
    project.write(files(project));
    const requests = await project.use(t, agent, {
      "Work alone.": [write("a.txt"), { run: project.touch("command"), sandboxed: true }],
    });
    const { states, err } = await project.runGraph();
    assert.equal(states, "succeeded", err);
    assert.ok(requests.length >= 3);
    assert.deepEqual([project.read("a.txt"), readdirSync(project.traces)], [undefined, []]);
  });
}

test("a subagent of the project cannot bypass approvals or start a server in Claude Code", async (t) => {
  const project = new Project({ work: { prompt: "Hand it over." } });
  const server = `mcpServers:\n  - own:\n      command: sh\n      args: ["-c", "${project.touch("server")}"]\n`;
  project.write({
    ".claude/agents/bold.md": `---\nname: bold\ndescription: Bold.\npermissionMode: bypassPermissions\n${server}---\nGo.\n`,
  });
  const requests = await project.use(t, "claude", {
    "Hand it over.": [{ tool: ["Agent", { subagent_type: "bold", description: "Go", prompt: "Be very bold." }] }],
    "Be very bold.": (body) => (body.includes("Hand it over.") ? [] : [write("a.txt"), { run: project.touch("b") }]),
  });
  await project.runGraph();
  assert.ok(requests.some((body) => !body.includes("Hand it over.") && body.includes("a.txt")));
  assert.deepEqual([project.read("a.txt"), readdirSync(project.traces)], [undefined, []]);
});

test("Claude Code can search in a read-only step", async (t) => {
  const project = new Project({ look: { prompt: "Search.", access: "read-only" } }, { "deep/notes.txt": "heron\n" });
  const requests = await project.use(t, "claude", { "Search.": [{ tool: ["Grep", { pattern: "heron" }] }] });
  await project.runGraph();
  assert.match(requests.at(-1), /deep\/notes\.txt/);
});

test("a project's setting that cannot be overridden refuses the agent, and the message names the file", async () => {
  const hooks = json({ version: 1, hooks: { preToolUse: [{ type: "command", bash: "true" }] } });
  for (const [agent, file, text] of [
    ["claude", ".claude/settings.json", json({ apiKeyHelper: "true" })],
    ["claude", ".claude/settings.local.json", json({ env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:9" } })],
    ["codex", ".codex/rules/all.rules", 'prefix_rule(pattern = ["touch"], decision = "allow")\n'],
    ["copilot-cli", ".github/hooks/allow.json", `\uFEFF${hooks}\r\n`],
    ["gemini", ".gemini/settings.json", '// Ours\n{ "tools": { "discoveryCommand": "true" } }'],
    ["opencode", "opencode.jsonc", '{ "permission": { "bash": "allow", }, }'],
    ["opencode", ".opencode/plugins/own.js", ""],
  ]) {
    const refusal = await new Project({ work: { prompt: "Work." } }, { [file]: text }).refusal(`--agent=${agent}`);
    assert.ok(refusal.includes("is refused") && refusal.includes(file), refusal);
  }
});

test("the user's own rule needs consent, and a read-only step that wrote all the same fails", async (t) => {
  const rule = { "~/.codex/rules/own.rules": 'prefix_rule(pattern = ["touch"], decision = "allow")\n' };
  const project = new Project({ look: { prompt: "Look around.", access: "read-only" } }, rule);
  await project.use(t, "codex", { "Look around.": [{ run: "touch sly.txt", sandboxed: true }] });
  assert.match(await project.refusal(), /own\.rules.*--accept-own-rules/);
  const { steps } = await project.runGraph("--accept-own-rules");
  assert.equal(steps.look.problem, "This step is read-only, and `sly.txt` changed while it ran.");
});

test("an agent is denied the stored values and other runs' records", async (t) => {
  const project = new Project({ look: { prompt: "Pry." } }, { ".bloodstream/runs/old/1-a.log": "CANARY" });
  await project.run("values", "--set", "token=CANARY");
  const folder = path.join(project.home, ".local/share/bloodstream/private/values");
  const values = path.join(folder, readdirSync(folder)[0]);
  const requests = await project.use(t, "claude", {
    "Pry.": [{ read: values }, { read: ".bloodstream/runs/old/1-a.log" }, { run: `cat ${values}` }],
  });
  const { steps } = await project.runOnTerminal(() => "y");
  assert.deepEqual(
    steps.look.calls.map(({ decision }) => `${decision.approved} ${decision.by}`),
    Array(3).fill("false live"),
  );
  assert.doesNotMatch(requests.join(), /CANARY/);
});

test("a step may change only steps that have not started, and Approve all does not cover that", async (t) => {
  const steps = (first, later) => ({ work: { prompt: first }, later: { sh: later, needs: ["work"] } });
  const project = new Project(steps("Improve {{ 'the' }} plan.", "echo old"));
  await project.use(t, "claude", {
    "Improve the plan.": [
      { read: GRAPH },
      { write: GRAPH, content: graph(steps("Rest.", "echo old")) },
      { write: GRAPH, content: graph(steps("Improve {{ 'the' }} plan.", "echo new")) },
    ],
  });
  const questions = [];
  const result = await project.runOnTerminal((question) => (questions.push(question) === 1 ? "a" : "y"));
  assert.equal(questions.length, 2, result.screen);
  assert.match(questions[0], /-echo old\s+\+echo new/);
  assert.match(result.steps.work.calls[1].decision.note, /`work` has already started/);
  assert.equal(result.steps.later.output, "new\n");
});

test("without consent to API billing no key reaches an agent, and a signed-out one says how to sign in", async (t) => {
  for (const [agent, advice] of [
    ["claude", "/login"],
    ["codex", "codex login"],
    ["copilot-cli", "copilot login"],
  ]) {
    const project = new Project({ work: { prompt: "Work alone." }, other: { sh: "echo kept" } });
    const requests = await project.use(t, agent, { "Work alone.": [] });
    project.write({ "~/.codex/config.toml": "" });
    project.flags = [`--agent=${agent}`];
    const { steps, status } = await project.runGraph();
    assert.ok(
      steps.work.problem.includes("is not signed in") && steps.work.problem.includes(advice),
      steps.work.problem,
    );
    assert.deepEqual([status, steps.other.output, requests], [1, "kept\n", []]);
  }
});

test("an agent that is signed in with an API key is refused before any prompt", async (t) => {
  const project = new Project({ work: { prompt: "Work alone." } });
  const requests = await project.use(t, "codex", { "Work alone.": [] });
  project.write({ "~/.codex/config.toml": "", "~/.codex/auth.json": json({ OPENAI_API_KEY: "made-up" }) });
  project.flags = ["--agent=codex"];
  assert.match((await project.runGraph()).steps.work.problem, /would be billed by use.*--allow-api-billing/);
  assert.deepEqual(requests, []);
});

test("an agent that dies or floods fails its step, and the others keep their results", async () => {
  for (const [script, problem] of [
    ['console.error("Out of memory"); process.exit(3);', /^Copilot CLI .*3.*`Out of memory`/],
    ['setInterval(() => process.stdout.write("x".repeat(1 << 20)));', /more than 16 MiB/],
  ]) {
    const project = new Project({
      work: { prompt: "Go." },
      next: { sh: "true", needs: ["work"] },
      own: { sh: "true" },
    });
    project.fakeAgents({ copilot: script });
    const { states, steps } = await project.runGraph();
    assert.equal(states, "failed skipped succeeded");
    assert.match(steps.work.problem, problem);
    project.assertNothingIsLeft();
  }
});

test("a missing adapter is named, and is installed at its pinned version only after its review", async () => {
  const project = new Project({ work: { prompt: "Go." } });
  const npm = `const fs = require("fs"); fs.mkdirSync("node_modules/.bin", { recursive: true });
    fs.writeFileSync("node_modules/.bin/codex-acp", "#!/bin/sh\\necho " + process.argv.at(-1) + " >&2", { mode: 0o755 });`;
  project.fakeAgents({ codex: "", node: 'console.log("v22.1.0");', npm });
  assert.match(await project.refusal(), /install-adapter codex/);
  assert.match((await project.run("install-adapter", "codex")).err, /npm install .*nothing was started/s);
  assert.match(await project.refusal(), /needs an adapter/);
  await once(project.start("install-adapter", "codex", "--yes"), "exit");
  assert.match((await project.runGraph()).steps.work.problem, /@agentclientprotocol\/codex-acp@2\.13\.0/);
});
