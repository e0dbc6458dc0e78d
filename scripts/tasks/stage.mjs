// node scripts/main.mjs stage NAME [--release]: one stage. scripts/test starts each in a process of its own.

import { parseArgs } from "node:util";
import { STAGES } from "../lib/stages.mjs";
import { Problem } from "../lib/system.mjs";

/** @param {string[]} args */
export async function main(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { release: { type: "boolean" } },
  });
  const stage = STAGES[positionals.join(" ")];
  if (!stage) throw new Problem(`Name one stage: ${Object.keys(STAGES).join(", ")}.`);
  await stage(values);
}
