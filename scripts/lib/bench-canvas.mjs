// The benchmark of the canvas in a real editor: opening a large graph, dragging on it, and a long log.

/* global document, requestAnimationFrame -- in functions that run in the window */

import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { graphOf } from "./bench-runs.mjs";
import { median, row } from "./hyperfine.mjs";
import { startLab } from "./lab.mjs";
import { liveVsix } from "./live-vsix.mjs";
import { buildPackages } from "./packages.mjs";
import { workspace } from "./scratch.mjs";

/** @typedef {import("./workbench.mjs").Workbench} Workbench */

const STEPS = 200;
const COLUMNS = 10;
const ROUNDS = 7;

/** @param {string[]} args */
export async function benchCanvas(args) {
  const { values } = parseArgs({ args, options: { "no-build": { type: "boolean" } } });
  if (!values["no-build"]) await buildPackages({});
  // Each step needs one or two of the row above.
  const needs = (/** @type {number} */ step) =>
    [step - COLUMNS, step % 3 === 0 && step % COLUMNS > 0 ? step - COLUMNS - 1 : -1].filter((need) => need >= 0);
  const folder = workspace({
    ".bloodstream/graphs/large.md": graphOf(Array.from({ length: STEPS }, String), needs),
    ".bloodstream/graphs/small.md": graphOf(['for part in $(seq 20); do seq -f "Line %g" 5000; sleep 0.1; done']),
  });
  const lab = await startLab({}, [liveVsix()]);
  try {
    const editor = await lab.open(folder);
    await editor.liveIcon.click();
    /** @type {Record<string, number[]>} */
    const times = { small: [], large: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, all] of Object.entries(times)) all.push(await timeOpening(editor, name));
    }
    row("In ms", "median", "longest");
    report("Opening 1 step", times.small ?? []);
    report("Opening 200 steps", times.large ?? []);
    report("A frame at rest", await framesDuring(editor, () => sleep(2000)));
    await editor.canvas.locator('[data-step="s105"]').hover();
    report("A frame of a drag", await framesDuring(editor, () => drag(editor)));

    await timeOpening(editor, "small");
    await editor.canvas.locator("[data-step]").click();
    await editor.canvas.getByRole("button", { name: "Review and Run" }).click();
    await editor.page.getByRole("button", { name: "Start", exact: true }).click();
    await editor.canvas.locator(".log pre").waitFor();
    report("A frame of a growing log", await framesDuring(editor, () => sleep(2500)));
    await editor.canvas.locator('[data-state="succeeded"]').waitFor();
  } finally {
    await lab.stop();
  }
}

/**
 * @param {string} name
 * @param {number[]} times
 */
function report(name, times) {
  row(name, median(times), Math.max(...times));
}

/**
 * From a real click until a step is painted. The window keeps the time, since polling would compete for the cores.
 * @param {Workbench} editor
 * @param {string} name
 */
async function timeOpening(editor, name) {
  await editor.command("View: Close All Editors");
  await editor.page
    .locator(".sidebar .monaco-list-row", { hasText: name })
    .first()
    .hover({ position: { x: 60, y: 9 } });
  await sleep(1000);
  await editor.page.mouse.down();
  const watch = await editor.page.evaluateHandle(() => ({
    painted: /** @type {Promise<number>} */ (
      new Promise((resolve) => {
        /** @type {(parent: Document | null | undefined, selector: string) => Document | null | undefined} */
        const inside = (parent, selector) =>
          /** @type {HTMLIFrameElement | null | undefined} */ (parent?.querySelector(selector))?.contentDocument;
        const look = () => {
          const isThere = inside(inside(document, "iframe.webview"), "#active-frame")?.querySelector("[data-step]");
          requestAnimationFrame(
            isThere
              ? () => {
                  resolve(Date.now());
                }
              : look,
          );
        };
        look();
      })
    ),
  }));
  const clicked = Date.now();
  await editor.page.mouse.up();
  return (await watch.evaluate(({ painted }) => painted)) - clicked;
}

/**
 * The time between frames. The canvas and the editor share one thread here, so a stall of either shows.
 * @param {Workbench} editor
 * @param {() => Promise<unknown>} work
 */
async function framesDuring({ page }, work) {
  const frames = await page.evaluateHandle(() => {
    const recording = { isOver: false, moments: /** @type {number[]} */ ([]) };
    requestAnimationFrame(function note() {
      recording.moments.push(performance.now());
      if (!recording.isOver) requestAnimationFrame(note);
    });
    return recording;
  });
  await work();
  const { moments } = await frames.evaluate((recording) => Object.assign(recording, { isOver: true }));
  return moments.slice(1).map((moment, index) => moment - (moments[index] ?? NaN));
}

/** @param {Workbench} editor */
async function drag({ page }) {
  await page.mouse.down();
  await page.mouse.move(500, 300, { steps: 60 });
  await page.mouse.move(800, 700, { steps: 60 });
  await page.mouse.up();
}
