// scripts/bench [PART] [OPTIONS]: measures what docs/performance.md reports. Run it on a quiet machine.

import { cpus, loadavg } from "node:os";
import { benchCanvas } from "../lib/bench-canvas.mjs";
import { benchCli } from "../lib/bench-cli.mjs";
import { benchCompanion } from "../lib/bench-companion.mjs";
import { benchEditor } from "../lib/bench-editor.mjs";
import { benchHard } from "../lib/bench-hard.mjs";
import { benchLive } from "../lib/bench-live.mjs";
import { benchRuns } from "../lib/bench-runs.mjs";
import { Problem } from "../lib/system.mjs";

/** @type {Record<string, (args: string[]) => unknown>} */
const PARTS = {
  cli: benchCli,
  hard: benchHard,
  editor: benchEditor,
  live: benchLive,
  runs: benchRuns,
  canvas: benchCanvas,
  companion: benchCompanion,
};

/** @param {string[]} args */
export async function main([part, ...args]) {
  if (part && !(part in PARTS)) throw new Problem(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  const load = loadavg()[0]?.toFixed(2) ?? "unknown";
  console.log(`${String(cpus().length)} × ${cpus()[0]?.model ?? "unknown"}; load ${load} at the start`);
  for (const [name, measure] of Object.entries(PARTS)) if (!part || part === name) await measure(args);
}
