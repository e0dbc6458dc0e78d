// What each stage of scripts/test does.

import { readdirSync } from "node:fs";
import { main as format } from "../tasks/format.mjs";
import { installAgents } from "./agents.mjs";
import { installChromium } from "./chromium.mjs";
import { installCodeServer } from "./code-server.mjs";
import { nodeInIsolation } from "./isolation.mjs";
import { buildLive, CARGO_TEST } from "./live.mjs";
import { installModel } from "./ollama.mjs";
import { envWithPath, fromRoot, needComponent, node, run } from "./system.mjs";
import { WASM_TARGET, wasmRustPath } from "./wasm.mjs";

const DENY_WARNINGS = ["--", "--deny", "warnings"];
const NODE_TEST = ["--test", "--test-reporter=spec"];
/** The tests in tests/core that scan huge trees or hundreds of random ones. */
const EXHAUSTIVE = ["limits::", "hard_input::", "over_random_trees", "a_fix_removes", "a_failing_request"];

/** @type {Record<string, (options: { release?: boolean }) => unknown>} */
export const STAGES = {
  format() {
    format(["--check"]);
  },
  async build({ release }) {
    // The packer takes a second to load, which the other stages can save.
    const { buildVsix } = await import("./vsix.mjs");
    await buildVsix({ fast: !release });
  },
  clippy() {
    needComponent("clippy", "clippy");
    const clippy = ["clippy", "--locked", "--quiet"];
    run("cargo", [...clippy, "--workspace", "--features=live", "--all-targets", ...DENY_WARNINGS]);
    const env = envWithPath(...wasmRustPath());
    run("cargo", [...clippy, "--lib", "--no-default-features", "--target", WASM_TARGET, ...DENY_WARNINGS], { env });
  },
  core() {
    const skips = EXHAUSTIVE.flatMap((name) => ["--skip", name]);
    run("cargo", [...CARGO_TEST, "--lib", "--test=core", "--", ...skips]);
  },
  rust() {
    run("cargo", CARGO_TEST);
  },
  lint() {
    for (const project of ["extension", "extension/live/pages", "scripts"]) {
      node("node_modules/typescript/bin/tsc", "--project", project);
    }
    node("node_modules/eslint/bin/eslint.js", "--max-warnings=0");
  },
  shell() {
    // Some tests run the command line. After the `rust` stage this has nothing to compile, unlike `cargo build`.
    run("cargo", [...CARGO_TEST, "--test=cli", "--no-run"]);
    node(...NODE_TEST, ...testFiles("tests/shell"));
  },
  editor() {
    installChromium();
    installCodeServer();
    node(...NODE_TEST, "tests/editor/all.mjs");
  },
  live() {
    buildLive({ fast: true });
    installModel();
    nodeInIsolation(installAgents(), [...NODE_TEST, "--test-concurrency=2", ...testFiles("tests/live")]);
  },
  async both({ release }) {
    const { buildLiveVsix } = await import("./live-vsix.mjs");
    await buildLiveVsix({ fast: !release });
    installChromium();
    installCodeServer();
    installModel();
    nodeInIsolation(installAgents(), [...NODE_TEST, ...testFiles("tests/live/editor")]);
  },
};

/** @param {string} folder */
function testFiles(folder) {
  const names = readdirSync(fromRoot(folder)).filter((name) => name.endsWith(".test.mjs"));
  return names.map((name) => `${folder}/${name}`);
}
