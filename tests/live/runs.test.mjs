// Runs of commands: their order, values, lease and records, and what happens when things go wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, graph, GRAPH, Project } from "./graphs.mjs";
import { json, PROGRAM } from "./support.mjs";

const waitFor = (file) => `while [ ! -e ${file} ]; do sleep 0.02; done`;

test("nothing runs before the review, which shows each command with its values", async () => {
  const project = new Project({ greet: { sh: "echo {{ name }} > out.txt" } });
  assert.match(await project.refusal(), /plan\.md:\d+: The variable `name` has no value/);
  await project.run("values", "--set", "name=it's me");
  const { err, status } = await project.run("run", GRAPH);
  assert.ok(err.includes(String.raw`echo 'it'\''s me' > out.txt`), err);
  assert.deepEqual([status, project.read("out.txt")], [2, undefined]);
  await project.runGraph();
  assert.equal(project.read("out.txt"), "it's me\n");
  assert.equal(execFileSync("git", ["status", "--porcelain"], { cwd: project.project }).toString(), "?? out.txt\n");
});

test("a broken graph is reported at its lines, and nothing starts", async () => {
  const project = new Project({ a: { sh: "touch out", needs: ["b"] }, b: { sh: "true", needs: ["a", "c"] } });
  assert.match(await project.refusal(), /plan\.md:8: .*cycle[^]*plan\.md:9: No step has the id `c`/);
  assert.equal(project.read("out"), undefined);
});

test("a failed step skips those that need it, and a run from it keeps all but the workspaces' results", async () => {
  const project = new Project({
    first: { sh: "echo once >> count" },
    variant: { sh: "pwd", workspace: "small" },
    flaky: { sh: "echo trying; test -e mended", needs: ["first", "variant"] },
    last: { sh: "true", needs: ["flaky"] },
  });
  const failed = await project.runGraph();
  assert.deepEqual([failed.states, failed.status], ["succeeded succeeded failed skipped", 1]);
  assert.deepEqual([failed.steps.flaky.exitCode, failed.steps.flaky.output], [1, "trying\n"]);
  project.write({ mended: "" });
  const again = await project.runGraph("--from=flaky");
  assert.deepEqual([again.status, again.steps.first.reusedFrom, project.read("count")], [0, failed.run, "once\n"]);
  assert.notEqual(again.steps.variant.output, failed.steps.variant.output);

  const worktree = failed.worktrees[0].path;
  assert.equal((await project.run("remove-worktrees", failed.run)).status, 2);
  assert.ok(existsSync(worktree));
  await project.run("remove-worktrees", failed.run, "--yes");
  assert.deepEqual([existsSync(worktree), existsSync(again.worktrees[0].path)], [false, true]);
});

const PIECES = [..."'\"\\$`;&|<>(){}[]*?~#!=% \t\n-aé😀", "$(touch hit)", "`touch hit`", "${HOME}", "{{ v }}", "\r"];
/** `@` is a value, and the second string is what the shell must make of the first. */
const PLACES = [
  ["@", "@"],
  ["a@b", "a@b"],
  ["'a @ b'", "a @ b"],
  ['"a @ b"', "a @ b"],
  ['"$unset@"', "@"],
  ["\\'@", "'@"],
  ['"\\"@"', '"@'],
  ["a#@", "a#@"],
  ['"$(printf %s @.)"', "@."],
  [`"$(printf %s "(@)" ')@.')"`, "(@))@."],
  ['"${unset:-x}@$((1 + (2)))"', "x@3"],
  ['"`echo x`@"', "x@"],
];
const PRELUDES = ["", "# it's a comment\n", "cat >/dev/null <<END\nit's \"\nEND\n", "case a in a) ;; esac; "];

for (const shell of ["/bin/sh", "/bin/bash"]) {
  test(`any value reaches ${shell} as it is, wherever it stands`, async () => {
    const pick = (items) => items[Math.floor(Math.random() * items.length)];
    const some = (items, most) => Array.from({ length: Math.floor(Math.random() * most) }, () => pick(items));
    const cases = Array.from({ length: 400 }, () => ({
      value: some(PIECES, 8).join(""),
      places: [pick(PLACES), ...some(PLACES, 3)],
    }));
    const command = ({ places }, index) =>
      `${pick(PRELUDES)}printf '<%s>' ${places.map(([place]) => place.replaceAll("@", `{{ v${index} }}`)).join(" ")} > ${index}.out`;
    const commands = cases.map(command);
    const project = new Project({ all: { sh: commands.join("\n") } });
    project.env.SHELL = shell;
    await project.runGraph(...cases.map(({ value }, index) => `--set=v${index}=${value}`));
    for (const [index, { value, places }] of cases.entries()) {
      const expected = places.map(([, result]) => `<${result.replaceAll("@", () => value)}>`).join("");
      assert.equal(project.read(`${index}.out`), expected, `${commands[index]} with ${json(value)}`);
    }
    assert.equal(project.read("hit"), undefined);
  });
}

test("of runs that race for the lease one wins, and one that waits follows it", async () => {
  const project = new Project({ hold: { sh: `echo in >> turns; ${waitFor("go")}; echo out >> turns` } });
  const ended = [];
  const racers = Array.from({ length: 6 }, () => project.run("run", GRAPH, "--yes").then((it) => ended.push(it)));
  await eventually(() => ended.length === 5);
  for (const { err, status } of ended) assert.match(`${status} ${err}`, /^2 .*writing in this checkout.*--wait/);

  // The lease belongs to the checkout, whichever of its folders a run starts in.
  project.write({
    "sub/other.md": graph({ own: { sh: "true", workspace: "w" }, next: { sh: "echo next >> ../turns" } }),
  });
  const top = project.project;
  project.project = path.join(top, "sub");
  const waiter = project.start("run", "other.md", "--yes", "--wait");
  project.project = top;
  let progress = "";
  waiter.stderr.on("data", (chunk) => (progress += chunk));
  await eventually(() => progress.includes("[own] succeeded"));
  project.write({ go: "" });
  await Promise.all([...racers, once(waiter, "exit")]);
  assert.equal(project.read("turns"), "in\nout\nnext\n");
});

test("killed at any moment, a run leaves a record that opens, a free lease, its work and no process", async () => {
  const ids = Array.from({ length: 12 }, (_, index) => `s${index}`);
  const step = (id, index) => ({
    sh: `echo ${id} > "$TRACES/$ROUND-${id}"; echo ${id}; (setsid sleep 600 >/dev/null 2>&1 &); sleep 0.02`,
    needs: ids.slice(Math.max(index - 1, 0), index),
    workspace: index % 5 === 4 ? "w" : undefined,
  });
  const project = new Project(Object.fromEntries(ids.map((id, index) => [id, step(id, index)])));
  const start = performance.now();
  Object.assign(project.env, { TRACES: project.traces, ROUND: "whole" });
  await project.runGraph();
  const whole = performance.now() - start;

  const counts = new Set();
  for (let round = 0; round < 25; round++) {
    project.env.ROUND = String(round);
    const before = (await project.run("runs")).out;
    const child = project.start("run", GRAPH, "--yes");
    const exit = once(child, "exit");
    await sleep(Math.random() * whole);
    child.kill("SIGKILL");
    assert.notEqual((await exit)[0], 2, "the lease was not free");
    await eventually(() => project.processes().length === 0);

    const begun = readdirSync(project.traces).filter((name) => name.startsWith(`${round}-`)).length;
    counts.add(begun);
    const runs = (await project.run("runs")).out;
    assert.doesNotMatch(runs, /cannot|running|waiting/);
    if (runs === before) assert.equal(begun, 0);
    else assert.ok((await project.run("report")).out.split("| Succeeded").length >= begun, runs);
  }
  assert.ok(counts.size > 3);
  assert.equal((await project.runGraph()).status, 0);
  project.assertNothingIsLeft();
});

test("output without end is cut off, and the other steps' results stay", async () => {
  const project = new Project({ good: { sh: "echo fine" }, flood: { sh: "yes" }, after: { sh: "echo too" } });
  const { states, steps } = await project.runGraph("--max-log=8");
  assert.equal(states, "succeeded failed succeeded");
  assert.match(steps.flood.problem, /more than 8 MiB/);
  assert.ok(steps.flood.outputIsCut && steps.flood.output.length < 40_000);
  project.assertNothingIsLeft();
});

test("a full disk fails the step that filled it, and the record and the report are still written", async () => {
  const project = new Project({ good: { sh: "echo fine" }, flood: { sh: "yes" }, after: { sh: "echo too" } });
  mkdirSync(path.join(project.project, ".bloodstream/runs"));
  const script = 'mount -t tmpfs -o size=2m none .bloodstream/runs && "$0" run "$1" --yes >&2; "$0" report';
  const options = { cwd: project.project, env: project.env, stdio: "pipe" };
  const report = execFileSync("unshare", ["--mount", "sh", "-c", script, PROGRAM, GRAPH], options).toString();
  assert.match(report, /2 steps succeeded and 1 failed[^]*the disk is full/);
});
