// What each stage of scripts/test does.

import { readdirSync } from "node:fs";
import { main as format } from "../tasks/format.mjs";
import { installChromium } from "./chromium.mjs";
import { installCodeServer } from "./code-server.mjs";
import { envWithPath, fromRoot, needComponent, node, run } from "./system.mjs";
import { WASM_TARGET, wasmRustPath } from "./wasm.mjs";

const DENY_WARNINGS = ["--", "--deny", "warnings"];
/** Always the whole workspace: for fewer packages Cargo would choose other features, and compile everything again. */
const CARGO_TEST = ["test", "--locked", "--workspace", "--quiet"];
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
    run("cargo", [...clippy, "--workspace", "--all-targets", ...DENY_WARNINGS]);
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
    for (const project of ["extension", "scripts"]) node("node_modules/typescript/bin/tsc", "--project", project);
    node("node_modules/eslint/bin/eslint.js", "--max-warnings=0");
  },
  shell() {
    // One test runs the command line. After the `rust` stage this has nothing to compile, unlike `cargo build`.
    run("cargo", [...CARGO_TEST, "--test=cli", "--no-run"]);
    const files = readdirSync(fromRoot("tests/shell")).filter((name) => name.endsWith(".test.mjs"));
    node("--test", "--test-reporter=spec", ...files.map((name) => `tests/shell/${name}`));
  },
  editor() {
    installChromium();
    installCodeServer();
    node("--test", "--test-reporter=spec", "tests/editor/all.mjs");
  },
};
