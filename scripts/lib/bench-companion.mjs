// The benchmark of the resume companion: what a keystroke costs with it off and with it on.

import { parseArgs } from "node:util";
import { median, row } from "./hyperfine.mjs";
import { startLab } from "./lab.mjs";
import { liveVsix } from "./live-vsix.mjs";
import { buildPackages } from "./packages.mjs";
import { workspace } from "./scratch.mjs";

const WINDOWS = 3;
const ROUNDS = 3;

/** @param {string[]} args */
export async function benchCompanion(args) {
  const { values } = parseArgs({ args, options: { "no-build": { type: "boolean" } } });
  if (!values["no-build"]) await buildPackages({});
  const lab = await startLab({}, [liveVsix()]);
  const times = { off: /** @type {number[]} */ ([]), on: /** @type {number[]} */ ([]) };
  try {
    for (let window = 0; window < WINDOWS; window++) {
      for (const [state, all] of Object.entries(times)) {
        const machine = { "bloodstream.live.companion.enabled": state === "on" };
        const editor = await lab.open(workspace({ "notes.txt": "" }), { machine });
        await editor.openFile("notes.txt");
        // The first round warms the window up.
        await lab.probe(editor, "keystroke");
        for (let round = 0; round < ROUNDS; round++) all.push(await lab.probe(editor, "keystroke"));
        await editor.close();
      }
    }
  } finally {
    await lab.stop();
  }
  row("A keystroke, in ms", "median", "least", "most");
  for (const [state, all] of Object.entries(times)) {
    row(`The companion ${state}`, ...[median(all), Math.min(...all), Math.max(...all)].map((ms) => ms.toFixed(2)));
  }
  row("On / off", (median(times.on) / median(times.off)).toFixed(2));
}
