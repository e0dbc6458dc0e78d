// Times a whole process, and prints figures as a table.

import path from "node:path";
import { cached, cargo, conda } from "./cache.mjs";
import { scratchFolder } from "./scratch.mjs";
import { readJson, run } from "./system.mjs";

const HYPERFINE = "1.20.0";
export const MIB = 1 << 20;

/** @typedef {{ ms: number, mib: number }} Figures */

/**
 * The median time and the peak memory. Starting a process from Node would cost more than some whole runs.
 * @param {string[]} command
 * @param {string} runs
 * @param {import("./system.mjs").Options} options
 * @returns {Figures}
 */
export function hyperfine(command, runs, options) {
  const routes = [conda(`hyperfine=${HYPERFINE}`), ...cargo("hyperfine", HYPERFINE, "hyperfine")];
  const program = path.join(cached(`hyperfine-${HYPERFINE}`, routes), "bin/hyperfine");
  const file = path.join(scratchFolder(), "figures.json");
  const line = command.map((word) => JSON.stringify(word)).join(" ");
  // Both linters exit with 1 when they have findings.
  const flags = [
    "--shell=none",
    "--ignore-failure=1",
    `--warmup=${runs === "1" ? "0" : "2"}`,
    `--runs=${runs}`,
    `--export-json=${file}`,
  ];
  run(program, [...flags, line], { ...options, stdio: "ignore" });
  const { results } = /** @type {{ results: [{ median: number, memory_usage_byte: number[] }] }} */ (readJson(file));
  return { ms: results[0].median * 1000, mib: Math.max(...results[0].memory_usage_byte) / MIB };
}

/**
 * @param {string} name
 * @param {(string | number)[]} cells
 */
export function row(name, ...cells) {
  console.log(
    name.padEnd(30) + cells.map((cell) => (typeof cell === "number" ? cell.toFixed(1) : cell).padStart(12)).join(""),
  );
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
