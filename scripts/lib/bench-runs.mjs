// The benchmark of Live's runs: many short steps beside a shell loop, and one step that prints a lot.

import { parseArgs } from "node:util";
import { hyperfine, row } from "./hyperfine.mjs";
import { buildLive, liveProgram } from "./live.mjs";
import { scratchFolder, workspace } from "./scratch.mjs";
import { Problem } from "./system.mjs";

const STEPS = 1000;
const TARGETS = { timesTheLoop: 2, mib: 100 };

/**
 * @param {string[]} commands
 * @param {(step: number) => number[]} needs
 */
export function graphOf(commands, needs = () => []) {
  const arrows = commands.flatMap((_, step) => needs(step).map((need) => `s${String(need)} --> s${String(step)}\n`));
  const steps = commands.map((command, step) => `## s${String(step)}: A step\n\n\`\`\`sh\n${command}\n\`\`\`\n\n`);
  return `# Benchmark\n\n\`\`\`mermaid\nflowchart LR\n${arrows.join("")}\`\`\`\n\n${steps.join("")}`;
}

/** @param {string[]} args */
export function benchRuns(args) {
  const options = /** @type {const} */ ({ runs: { type: "string", default: "7" }, "no-build": { type: "boolean" } });
  const { values } = parseArgs({ args, options });
  if (!values["no-build"]) buildLive({});
  const commands = Array.from({ length: STEPS }, (_, step) => `echo ${String(step)}`);
  const cwd = workspace({
    "chain.md": graphOf(commands, (step) => (step > 0 ? [step - 1] : [])),
    "flood.md": graphOf(["yes 'A line of output, as a build might print it.' | head -c 1000000000"]),
    "loop.sh": `for step in $(seq ${String(STEPS)}); do /bin/bash -c "echo $step"; done`,
  });
  const where = { cwd, env: { PATH: process.env.PATH, HOME: scratchFolder(), SHELL: "/bin/bash" } };
  const live = (/** @type {string} */ file) => [liveProgram({}), "run", file, "--yes"];
  const loop = hyperfine(["/bin/bash", "loop.sh"], values.runs, where);
  const chain = hyperfine(live("chain.md"), values.runs, where);
  const flood = hyperfine(live("flood.md"), "1", where);
  row("", "ms", "MiB", "/ loop");
  row("A shell loop of 1,000", loop.ms, loop.mib);
  row("1,000 steps", chain.ms, chain.mib, (chain.ms / loop.ms).toFixed(2));
  row("A step that prints 1 GB", flood.ms, flood.mib);
  if (chain.ms > TARGETS.timesTheLoop * loop.ms || flood.mib > TARGETS.mib) throw new Problem("A target is missed.");
}
