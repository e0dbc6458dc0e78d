// scripts/test [--fast] [STAGE...]: every check and test, or only the named stages.

import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { installChromium } from "../lib/chromium.mjs";
import { installCodeServer } from "../lib/code-server.mjs";
import { envWithPath, fromRoot, needComponent, node, Problem, run, say } from "../lib/system.mjs";
import { buildVsix } from "../lib/vsix.mjs";
import { WASM_TARGET, wasmRustPath } from "../lib/wasm.mjs";
import { main as format } from "./format.mjs";

const DENY = ["--", "--deny", "warnings"];

/** In order: `lint`, `shell` and `editor` use what `build` made. @type {Record<string, (fast?: boolean) => unknown>} */
const STAGES = {
  format() {
    format(["--check"]);
  },
  clippy() {
    needComponent("clippy", "clippy");
    run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", ...DENY]);
    const env = envWithPath(...wasmRustPath());
    run("cargo", ["clippy", "--locked", "--lib", "--no-default-features", "--target", WASM_TARGET, ...DENY], { env });
  },
  rust: () => run("cargo", ["test", "--locked", "--workspace", "--quiet"]),
  build: (fast) => buildVsix({ fast }),
  lint() {
    for (const project of ["extension", "scripts"]) node("node_modules/typescript/bin/tsc", "--project", project);
    node("node_modules/eslint/bin/eslint.js", "--max-warnings=0");
  },
  shell() {
    run("cargo", ["build", "--locked", "--quiet"]);
    const files = readdirSync(fromRoot("tests/shell")).filter((name) => name.endsWith(".test.mjs"));
    node("--test", "--test-reporter=spec", ...files.map((name) => `tests/shell/${name}`));
  },
  editor() {
    installChromium();
    installCodeServer();
    node("--test", "--test-reporter=spec", "tests/editor/all.mjs");
  },
};

/** @param {string[]} args */
export async function main(args) {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { fast: { type: "boolean" } } });
  const unknown = positionals.find((name) => !(name in STAGES));
  if (unknown) throw new Problem(`There is no stage "${unknown}". The stages are ${Object.keys(STAGES).join(", ")}.`);
  for (const [name, stage] of Object.entries(STAGES)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    say(`Stage: ${name}`);
    await stage(values.fast);
  }
  say("Passed");
}
