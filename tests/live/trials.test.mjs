// Whole graphs and trials on real agents.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { eventually, Project } from "./graphs.mjs";

const STEPS = {
  callers: { prompt: "List the callers.", access: "read-only" },
  tests: { prompt: "List the tests.", access: "read-only" },
  write: { prompt: "Write the notes.", needs: ["callers", "tests"] },
  check: { sh: "cat notes.md", needs: ["write"] },
  small: { prompt: "Make it small.", workspace: "small", needs: ["check"] },
  fast: { prompt: "Make it fast.", workspace: "fast", needs: ["check"] },
};

for (const agent of ["claude", "codex", "copilot-cli"]) {
  test(`${agent} runs parallel readers, a writer, a command and two variants, and the report tells all`, async (t) => {
    const project = new Project(STEPS, { "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\n" });
    const readers = new Set();
    // Neither is answered until both have asked.
    const reader = (name, say) => async () => {
      readers.add(name);
      await eventually(() => readers.size === 2);
      return [{ read: "AGENTS.md" }, { say }];
    };
    const requests = await project.use(t, agent, {
      "List the callers.": reader("callers", "Only `main` calls it. <script>alert(1)</script>"),
      "List the tests.": reader("tests", "There are two tests."),
      "Write the notes.": [{ write: "notes.md", content: "Noted.\n" }],
      "Make it small.": [{ write: "result.txt", content: "small\n" }],
      "Make it fast.": [{ write: "result.txt", content: "fast\n" }],
    });
    const { run, steps, worktrees, status, screen } = await project.runOnTerminal(() => "y");

    assert.equal(status, 0, screen);
    assert.match(
      requests.find((body) => body.includes("Write the notes.")),
      /(?=.*Its goal\.)(?=.*Only `main` calls it)(?=.*There are two tests)/,
    );
    assert.deepEqual([steps.check.output, project.read("result.txt")], ["Noted.\n", undefined]);
    assert.equal(worktrees.length, 2);
    for (const { workspace, path } of worktrees) {
      assert.deepEqual(
        [project.read(`${path}/result.txt`), project.read(`${path}/notes.md`)],
        [`${workspace}\n`, undefined],
      );
    }
    const report = project.read(`.bloodstream/runs/${run}/report.md`);
    for (const part of ["**6 steps succeeded.**", "Branch: `main`", "Approved by the user", "+Noted.", "`AGENTS.md`"]) {
      assert.ok(report.includes(part), `${part} is not in ${report}`);
    }
    assert.match(report, /```text\nOnly `main` calls it\. <script>/);
    project.assertNothingIsLeft();
  });
}

test("a trial finds the version that has the rule, also when it is stopped and goes on", async (t) => {
  const RULE = "Always answer in capitals.";
  const trial = `contexts = ["HEAD", "working-copy"]\nrepeats = 5\n
    [[task]]\nname = "answer"\nprompt = "Write the answer down."\ncheck = "grep -q YES answer.txt"\n`;
  const project = new Project({}, { "AGENTS.md": "Be brief.\n", "trial.toml": trial });
  project.write({ "AGENTS.md": `Be brief.\n${RULE}\n` });
  await project.use(t, "codex", {
    "Write the answer down.": (body) => [{ write: "answer.txt", content: body.includes(RULE) ? "YES\n" : "yes\n" }],
  });
  assert.match((await project.run("trial", "trial.toml", ...project.flags)).err, /That makes 10 agent runs/);

  const common = ["trial", "trial.toml", "--yes", "--approve-edits", "--allow-api-billing"];
  const first = project.start(...common, "--agent=codex");
  let progress = "";
  first.stderr.on("data", (chunk) => (progress += chunk));
  await eventually(() => /\[check-\d+\] (succeeded|failed)/.test(progress));
  first.kill("SIGTERM");
  assert.deepEqual(await once(first, "exit"), [1, null]);

  const { out, err, status } = await project.run(...common, "--resume", "--format=json");
  const { trial: results, steps } = JSON.parse(out);
  assert.equal(status, 0, err);
  assert.deepEqual(
    results.versions.map(({ name, passed, runs }) => `${name} ${passed}/${runs}`),
    ["HEAD 0/5", "working-copy 5/5"],
  );
  assert.match(results.verdict, /working-copy.*more often/);
  assert.ok(steps.some((step) => step.reusedFrom));
  assert.deepEqual([project.read("answer.txt"), project.read("AGENTS.md")], [undefined, `Be brief.\n${RULE}\n`]);
});
