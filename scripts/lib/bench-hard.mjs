// The benchmark of input that is small but expensive: each scan must end within 5 s and 1 GiB, on the command line
// and through the wasm.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { HARD_INPUTS } from "./hard-inputs.mjs";
import { hyperfine, row } from "./hyperfine.mjs";
import { scratchFolder, workspace } from "./scratch.mjs";
import { fromRoot, Problem, run } from "./system.mjs";
import { buildWasm } from "./wasm.mjs";

const COMMAND_LINE = [fromRoot("target/release/bloodstream"), "scan", "--format", "json", "--fail-on", "never"];
const WASM = [process.execPath, fromRoot("scripts/lib/wasm-scan.mjs")];

/** @param {string[]} args */
export function benchHard(args) {
  const { values } = parseArgs({ args, options: { "no-build": { type: "boolean" } } });
  if (!values["no-build"]) {
    run("cargo", ["build", "--release", "--locked", "--quiet"]);
    buildWasm({});
  }
  row("Hard input", "ms", "peak MiB", "wasm ms", "peak MiB");
  const over = Object.entries(HARD_INPUTS).filter(([name, make]) => {
    const folder = workspace(make());
    const figures = [COMMAND_LINE, WASM].map((command) => measure(command, folder));
    row(name, ...figures.flatMap(({ ms, mib }) => [ms, mib]));
    rmSync(folder, { recursive: true });
    return !figures.every(({ ms, mib }) => ms < 5000 && mib < 1024);
  });
  if (over.length > 0) throw new Problem(`Over 5 s or 1 GiB: ${over.map(([name]) => name).join("; ")}.`);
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
