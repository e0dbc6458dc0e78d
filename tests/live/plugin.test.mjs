// The plugin, installed as the manual says, tells the real Claude Code and Codex of a mistake in their own edit.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { fromRoot } from "../../scripts/lib/system.mjs";
import { scriptedModel } from "./scripted-model.mjs";
import { PROGRAM, Sandbox } from "./support.mjs";

const PLUGIN = fromRoot("extension/plugin");
const PROMPT = "Write the rule that we spoke of.";
// Claude Code asks before it writes in `.claude`, and nobody is there to answer.
const FILE = ".github/instructions/web.instructions.md";
const rule = (key) => `---\n${key}: "web/**"\n---\nDraw well.\n`;

function run(sandbox, program, args, variables = {}) {
  const PATH = [path.dirname(PROGRAM), sandbox.env.PATH].join(path.delimiter);
  const running = promisify(execFile)(program, args, {
    cwd: sandbox.project,
    env: { ...sandbox.env, PATH, ...variables },
  });
  running.child.stdin.end();
  return running;
}

const AGENTS = {
  claude: {
    install: "install",
    async write(t, sandbox, content) {
      const { url, requests } = await scriptedModel(t, { [PROMPT]: [{ write: FILE, content }] });
      const variables = {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "made-up",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      };
      await run(sandbox, "claude", ["--print", PROMPT, "--permission-mode", "acceptEdits"], variables);
      return requests;
    },
  },
  codex: {
    install: "add",
    async write(t, sandbox, content) {
      const { url, requests } = await scriptedModel(t, { [PROMPT]: [{ write: FILE, content }] });
      const provider = `model_providers.stand_in={name="stand-in",base_url="${url}/v1",env_key="KEY",wire_api="responses"}`;
      const settings = ["--config", provider, "--config", 'model_provider="stand_in"', "--sandbox", "workspace-write"];
      // A user approves the hook once, in Codex's own screen.
      await run(sandbox, "codex", ["exec", "--trust", "--dangerously-bypass-hook-trust", ...settings, PROMPT], {
        KEY: "made-up",
      });
      return requests;
    },
  },
};

for (const [program, { install, write }] of Object.entries(AGENTS)) {
  test(`${program} is offered the skill, hears of its mistake at once, and hears nothing after a sound edit`, async (t) => {
    for (const [key, isHeard] of [
      ["globs", true],
      ["applyTo", false],
    ]) {
      const sandbox = new Sandbox({ "web/chart.js": "" });
      await run(sandbox, program, ["plugin", "marketplace", "add", PLUGIN]);
      await run(sandbox, program, ["plugin", install, "bloodstream@bloodstream"]);
      const [first, second] = await write(t, sandbox, rule(key));

      assert.match(first, /check-agent-files/);
      assert.equal(readFileSync(path.join(sandbox.project, FILE), "utf8"), rule(key));
      assert.equal(second.includes("Bloodstream checked"), isHeard);
      assert.equal(second.includes(`${FILE}:2 [wrong-scope-key]`), isHeard);
    }
  });
}
