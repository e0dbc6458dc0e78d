// The benchmark of Live's runs: many short steps beside a shell loop, and one step that prints a lot.

import { parseArgs } from "node:util";
import { hyperfine, row } from "./hyperfine.mjs";
import { buildLive } from "./live.mjs";
import { scratchFolder, workspace, writeFiles } from "./scratch.mjs";
import { Problem } from "./system.mjs";

const STEPS = 1000;
const TARGETS = { timesTheLoop: 2, mib: 100, readingMs: 5000 };

/**
 * @param {string[]} commands
 * @param {(step: number) => number[]} needs
 */
export function graphOf(commands, needs = () => []) {
  const arrows = commands.flatMap((_, step) => needs(step).map((need) => `s${String(need)} --> s${String(step)}\n`));
  const steps = commands.map((command, step) => `## s${String(step)}: A step\n\n\`\`\`sh\n${command}\n\`\`\`\n\n`);
  return `# Benchmark\n\n\`\`\`mermaid\nflowchart LR\n${arrows.join("")}\`\`\`\n\n${steps.join("")}`;
}

const FENCE = "```";
const MILLION = 1_000_000;

/** Files that are built to be slow to read. */
const HARD_GRAPHS = {
  "10,000 steps": graphOf(Array.from({ length: 10_000 }, String), (step) => (step > 0 ? [step - 1] : [])),
  "45,000 arrows": graphOf(Array.from({ length: 300 }, String), (step) => Array.from({ length: step }, (_, it) => it)),
  "Deep labels": `${FENCE}mermaid\nflowchart LR\na${"[".repeat(MILLION)}\n${FENCE}\n`,
  "Deep substitutions": graphOf([`${'"$('.repeat(MILLION / 10)} {{ 1 }}`]),
  "A loop without end": graphOf(["{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}"]),
};

/** @param {string[]} args */
export function benchRuns(args) {
  const options = /** @type {const} */ ({ runs: { type: "string", default: "7" }, program: { type: "string" } });
  const { values } = parseArgs({ args, options });
  const program = values.program ?? buildLive({});
  const commands = Array.from({ length: STEPS }, (_, step) => `echo ${String(step)}`);
  const cwd = workspace({
    "chain.md": graphOf(commands, (step) => (step > 0 ? [step - 1] : [])),
    "flood.md": graphOf(["yes 'A line of output, as a build might print it.' | head -c 1000000000"]),
    "loop.sh": `for step in $(seq ${String(STEPS)}); do /bin/bash -c "echo $step"; done`,
  });
  const where = { cwd, env: { PATH: process.env.PATH, HOME: scratchFolder(), SHELL: "/bin/bash" } };
  const live = (/** @type {string} */ file) => [program, "run", file, "--yes"];
  const loop = hyperfine(["/bin/bash", "loop.sh"], values.runs, where);
  const chain = hyperfine(live("chain.md"), values.runs, where);
  const flood = hyperfine(live("flood.md"), "1", where);
  row("", "ms", "MiB", "/ loop");
  row("A shell loop of 1,000", loop.ms, loop.mib);
  row("1,000 steps", chain.ms, chain.mib, (chain.ms / loop.ms).toFixed(2));
  row("A step that prints 1 GB", flood.ms, flood.mib);
  const reading = Object.entries(HARD_GRAPHS).map(([name, text]) => {
    writeFiles(cwd, { "hard.md": text });
    // Without a terminal, Live reads and checks the file and then starts nothing.
    const { ms, mib } = hyperfine(["sh", "-c", `${program} run hard.md; test $? = 2 || exit 3`], "1", where);
    row(name, ms, mib);
    return ms;
  });
  if (Math.max(...reading) > TARGETS.readingMs || chain.ms > TARGETS.timesTheLoop * loop.ms || flood.mib > TARGETS.mib)
    throw new Problem("A target is missed.");
}
