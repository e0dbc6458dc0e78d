// Builds the program `bloodstream-live`.

import { cargoBuild, programName } from "./platforms.mjs";
import { fromTarget, run, say } from "./system.mjs";

/** Always the whole workspace: for fewer packages Cargo would choose other features, and compile everything again. */
export const CARGO_TEST = ["test", "--locked", "--workspace", "--features=live", "--quiet"];

/**
 * @param {{ fast?: boolean, target?: string }} options
 */
export function liveProgram({ fast, target }) {
  const name = programName("bloodstream-live", target);
  return fromTarget(target ?? "", fast ? "debug" : "live", name);
}

/**
 * A fast build is the one that the tests use, so the two share all that was compiled.
 * @param {{ fast?: boolean, target?: string }} options
 */
export function buildLive({ fast, target }) {
  say(`Building bloodstream-live${fast ? " (fast mode)" : ""}`);
  if (fast) run("cargo", [...CARGO_TEST, "--test=cli", "--no-run"]);
  else cargoBuild(["--features=live", "--bin=bloodstream-live", "--profile=live"], target);
  return liveProgram({ fast, target });
}
