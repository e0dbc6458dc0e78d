// The benchmark of expensive input, on the command line and through the wasm.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { HARD_INPUTS } from "./hard-inputs.mjs";
import { hyperfine, row } from "./hyperfine.mjs";
import { scratchFolder, workspace } from "./scratch.mjs";
import { fromRoot, Problem, run } from "./system.mjs";
import { buildWasm } from "./wasm.mjs";

const SCAN = ["scan", "--format", "json", "--fail-on", "never"];
const WASM = [process.execPath, fromRoot("scripts/lib/wasm-scan.mjs")];
const MOST_MS = 5000;
const MOST_MIB = 1024;

/** @param {string[]} args */
export function benchHard(args) {
  const { values } = parseArgs({ args, options: { "no-build": { type: "boolean" }, program: { type: "string" } } });
  if (!values["no-build"]) {
    run("cargo", ["build", "--release", "--locked", "--quiet"]);
    buildWasm({});
  }
  row("Hard input", "files", "ms", "peak MiB", "wasm ms", "peak MiB");
  const over = [];
  for (const [name, make] of Object.entries(HARD_INPUTS)) {
    const files = make();
    const folder = workspace(files);
    const count = Object.keys(files).length;
    const native = measure([values.program ?? fromRoot("target/release/bloodstream"), ...SCAN], folder);
    const wasm = measure(WASM, folder);
    row(name, String(count), native.ms, native.mib, wasm.ms, wasm.mib);
    rmSync(folder, { recursive: true });
    const isQuick = native.ms < MOST_MS && wasm.ms < MOST_MS;
    const isSmall = native.mib < MOST_MIB && wasm.mib < MOST_MIB;
    if (!isQuick || !isSmall) over.push(name);
  }
  if (over.length > 0) throw new Problem(`Over its time or memory: ${over.join("; ")}.`);
}

/**
 * @param {string[]} command
 * @param {string} cwd
 */
function measure(command, cwd) {
  const [program = "", ...args] = command;
  const options = { cwd, env: { PATH: process.env.PATH, HOME: scratchFolder() } };
  // hyperfine would wait for ever.
  const ended = spawnSync(program, args, { ...options, stdio: "ignore", timeout: 20_000 }).status === 0;
  return ended ? hyperfine(command, "1", options) : { ms: Infinity, mib: NaN };
}
