// The GitHub Action's script, in the kind of checkout that GitHub makes: the merge commit alone.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { liveProgram } from "../../scripts/lib/live.mjs";
import { scratchFolder } from "../../scripts/lib/scratch.mjs";
import { fromRoot } from "../../scripts/lib/system.mjs";
import { workspace, writeFiles } from "../support.mjs";

const OLD = "Be brief. See [the old guide](old.md).\n";
const MERGE = "refs/pull/1/merge";
const env = {
  HOME: scratchFolder(),
  PATH: [path.dirname(liveProgram({ fast: true })), process.env.PATH].join(path.delimiter),
};
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.test", ...args], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();

/** The target branch gains a fault of its own after the pull request has been opened. */
function pullRequest(files) {
  const origin = workspace({ "AGENTS.md": OLD });
  const commit = (changed) => {
    writeFiles(origin, changed);
    git(origin, "add", ".");
    git(origin, "commit", "--message=A change");
    return git(origin, "rev-parse", "HEAD");
  };
  git(origin, "init", "--initial-branch=main");
  const opened = commit({});
  git(origin, "switch", "--create", "change");
  commit(files);
  git(origin, "switch", "main");
  commit({ "api/AGENTS.md": "See [theirs](theirs.md).\n" });
  git(origin, "switch", "--detach");
  git(origin, "merge", "change");
  git(origin, "update-ref", MERGE, "HEAD");

  const checkout = scratchFolder();
  git(checkout, "init");
  git(checkout, "remote", "add", "origin", pathToFileURL(origin).href);
  git(checkout, "fetch", "--depth=1", "origin", MERGE);
  git(checkout, "checkout", "FETCH_HEAD");
  const github = { GITHUB_REF: MERGE, GITHUB_SHA: git(checkout, "rev-parse", "HEAD"), PULL_REQUEST_BASE: opened };
  return (inputs) => {
    const GITHUB_STEP_SUMMARY = path.join(scratchFolder(), "summary.md");
    const defaults = { DIRECTORY: ".", BASE: "", FAIL_ON: "warning", MAX_GROWTH: "" };
    const options = {
      cwd: checkout,
      env: { ...env, ...github, GITHUB_STEP_SUMMARY, ...defaults, ...inputs },
      encoding: "utf8",
    };
    const run = spawnSync("bash", [fromRoot("extension/action/gate.sh")], options);
    return { ...run, summary: readFileSync(GITHUB_STEP_SUMMARY, "utf8") };
  };
}

test("only the pull request's own findings are annotated, and the summary gives the change in tokens", () => {
  const gate = pullRequest({ "AGENTS.md": `${OLD}See [mine](mine.md).\n` });
  for (const BASE of ["", "origin/main"]) {
    const { status, stdout, stderr, summary } = gate({ BASE });
    assert.equal(status, 1, stderr);
    assert.match(stdout, /^::warning file=AGENTS\.md,line=2,.*mine\.md.*\n$/);
    assert.match(summary, /New: 1 warning[^]*\| Codex \| \d+ \| \d+ \| \+\d+/);
  }
  assert.equal(gate({ FAIL_ON: "error" }).status, 0);
});

test("growth fails the job only beyond its limit, and an unknown base says what to do", () => {
  const gate = pullRequest({ "AGENTS.md": `${OLD}Keep every amount in whole cents.\n` });
  assert.deepEqual(
    [gate({}), gate({ MAX_GROWTH: "50" }), gate({ MAX_GROWTH: "5%" })].map((run) => run.status),
    [0, 0, 1],
  );
  const unknown = gate({ BASE: "nowhere" });
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /cannot read the revision `nowhere`/);
});

test("outside a pull request, every finding is annotated", () => {
  const { status, stdout } = pullRequest({ "README.md": "" })({ GITHUB_REF: "refs/heads/main", PULL_REQUEST_BASE: "" });
  assert.deepEqual([status, stdout.match(/^::warning/gm).length], [1, 2]);
});

test("the pre-commit hook downloads its version's package once, and says so if there is none", () => {
  const copy = (file) => [file, readFileSync(fromRoot(file))];
  const scripts = ["Cargo.toml", "extension/action/install.sh", "extension/action/pre-commit.sh"];
  const [clone, origin] = [workspace(Object.fromEntries(scripts.map(copy))), scratchFolder()];
  git(clone, "init");
  git(clone, "remote", "add", "origin", `${pathToFileURL(origin).href}.git`);
  const hook = () =>
    spawnSync("bash", [path.join(clone, scripts[2]), "scan"], { env: { PATH: "/usr/bin:/bin" }, encoding: "utf8" });
  assert.match(hook().stderr, /cannot download file:.*and there is no Cargo/);

  const { version } = JSON.parse(readFileSync(fromRoot("extension/package.json")));
  const release = path.join(origin, `releases/download/v${version}`);
  writeFiles(release, { "package/bin/bloodstream": '#!/bin/sh\necho "ran $1"\n' });
  const name = `bloodstream-${process.platform}-${process.arch}-${version}.tgz`;
  execFileSync("tar", ["--mode=755", "-czf", name, "package"], { cwd: release });
  assert.equal(hook().stdout, "ran scan\n");
  rmSync(release, { recursive: true });
  assert.equal(hook().stdout, "ran scan\n");
});
