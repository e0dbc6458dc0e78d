// Writes graphs into a sandbox, and runs them with and without a terminal.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { scriptedModel, signInWithKeys } from "./scripted-model.mjs";
import { PROGRAM, Sandbox } from "./support.mjs";

export const STEERED = ["claude", "codex", "copilot-cli", "gemini", "opencode"];
export const GRAPH = ".bloodstream/graphs/plan.md";

/** Each step is `{ sh }` or `{ prompt }`, with `needs` and the properties of the file. */
export function graph(steps) {
  const entries = Object.entries(steps);
  const arrows = entries.flatMap(([id, { needs = [] }]) => needs.map((need) => `  ${need} --> ${id}\n`));
  const section = ([id, { sh, prompt, title = `Step ${id}`, access, workspace }]) =>
    `## ${id}: ${title}\n${access ? `- access: ${access}\n` : ""}${workspace ? `- workspace: ${workspace}\n` : ""}` +
    `\n\`\`\`\`${sh ? "sh" : "prompt"}\n${sh ?? prompt}\n\`\`\`\`\n`;
  return `# A plan\n\nIts goal.\n\n\`\`\`mermaid\nflowchart LR\n${arrows.join("")}\`\`\`\n\n${entries.map(section).join("\n")}`;
}

export class Project extends Sandbox {
  /** Everything is committed. */
  constructor(steps, files = {}) {
    super({ [GRAPH]: graph(steps), ...files });
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message=Start");
  }

  /** Gives the bodies of the model's requests. */
  async use(t, agent, script) {
    const { url, requests } = await scriptedModel(t, script);
    signInWithKeys(this, url);
    this.flags = [`--agent=${agent}`, "--allow-api-billing"];
    return requests;
  }

  flags = [];

  /** An agent that works for real keeps its own caches in the temporary folder, as it would without Live. */
  assertNothingIsLeft() {
    const ours = readdirSync(this.temporary).filter((name) => /^(bloodstream|\.tmp)/.test(name));
    assert.deepEqual([ours, this.processes()], [[], []]);
  }

  read(file) {
    const where = path.resolve(this.project, file);
    return existsSync(where) ? readFileSync(where, "utf8") : undefined;
  }

  /** Without a terminal. */
  async runGraph(...args) {
    const { out, err, status } = await this.run("run", GRAPH, "--yes", "--format=json", ...this.flags, ...args);
    assert.ok(out, err);
    return { ...byId(JSON.parse(out)), err, status };
  }

  async refusal(...args) {
    const { out, err, status } = await this.run("run", GRAPH, "--yes", ...this.flags, ...args);
    assert.deepEqual([out, status], ["", 2], err);
    return err;
  }

  /** `answer` gets what was printed since the last question, and gives the line to type. */
  async runOnTerminal(answer) {
    const result = path.join(this.root, "result.json");
    const command = `exec ${PROGRAM} run ${GRAPH} --format=json ${this.flags.join(" ")} > ${result}`;
    const options = { cwd: this.project, env: this.env };
    const terminal = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], options);
    let [screen, unanswered] = ["", ""];
    terminal.stdout.on("data", async (chunk) => {
      screen += chunk;
      unanswered += chunk;
      if (!/(\[y\/N\]|that are shown:) $/.test(unanswered)) return;
      const question = unanswered;
      unanswered = "";
      terminal.stdin.write(`${question.endsWith("[y/N] ") ? "y" : await answer(question)}\n`);
    });
    const [status] = await once(terminal, "close");
    assert.ok(this.read(result), screen);
    return { ...byId(JSON.parse(this.read(result))), screen, status };
  }
}

function byId(summary) {
  const steps = Object.fromEntries(summary.steps.map((step) => [step.id, step]));
  return { ...summary, steps, states: summary.steps.map((step) => step.state).join(" ") };
}

export async function eventually(probe) {
  for (const deadline = Date.now() + 120_000; !probe();) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${probe}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
