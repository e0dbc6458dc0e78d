// scripts/screenshot [--no-build] [--states FOLDER]: remakes the README's picture from the real editor or,
// with --states, pictures the view in every state and theme, at 220 px too, and all at 200% zoom.

import path from "node:path";
import { parseArgs } from "node:util";
import { startLab } from "../lib/lab.mjs";
import { exampleWorkspace } from "../lib/scratch.mjs";
import { THEMES, useTheme, visitStates } from "../lib/states.mjs";
import { fromRoot, say } from "../lib/system.mjs";
import { buildVsix } from "../lib/vsix.mjs";

/** @typedef {import("../lib/workbench.mjs").Workbench} Workbench */

/** @param {string[]} args */
export async function main(args) {
  const { values } = parseArgs({ args, options: { "no-build": { type: "boolean" }, states: { type: "string" } } });
  if (!values["no-build"]) await buildVsix({});
  const lab = await startLab({ deviceScaleFactor: 2, viewport: { width: 1180, height: 760 } });
  try {
    await (values.states ? states(lab.open, values.states) : readme(lab.open));
  } finally {
    await lab.stop();
  }
}

/** @param {import("../lib/lab.mjs").Open} open */
async function readme(open) {
  const editor = await open(exampleWorkspace());
  await editor.openFile("api/src/tides.js");
  await editor.openView();
  await useTheme(editor, "dark");
  await setSideBarWidth(editor, 380);
  await editor.scan();
  await editor.command("Bloodstream: Explain Context for This File");
  await editor.explanation.getByRole("heading").first().waitFor();
  await editor.command("Notifications: Clear All Notifications");
  await editor.page.mouse.move(0, 0);
  const file = fromRoot("docs/images/view.png");
  await editor.page.screenshot({ path: file });
  say(`Wrote ${file}`);
}

/**
 * @param {import("../lib/lab.mjs").Open} open
 * @param {string} folder
 */
async function states(open, folder) {
  await visitStates(open, async (editor, state) => {
    /** @param {string} name */
    const picture = (name) =>
      editor.page.locator(".part.sidebar").screenshot({ path: path.join(folder, `${state}-${name}.png`) });
    await editor.page.setViewportSize({ width: 1180, height: 1000 });
    await setSideBarWidth(editor, 300);
    for (const theme of Object.keys(THEMES)) {
      await useTheme(editor, theme);
      await picture(theme);
    }
    await setSideBarWidth(editor, 220);
    await picture("220px");
    await editor.page.setViewportSize({ width: 1180, height: 2400 });
    await editor.view.locator("details").evaluateAll((all) => {
      for (const details of all.slice(0, 8)) details.setAttribute("open", "");
    });
    await picture("220px-open");
  });
  say(`Wrote the pictures to ${folder}`);
}

/**
 * @param {Workbench} editor
 * @param {number} width
 */
async function setSideBarWidth({ page }, width) {
  const box = await page.locator(".part.sidebar").boundingBox();
  if (!box) throw new Error("the side bar is hidden");
  await page.mouse.move(box.x + box.width, box.y + 200);
  await page.mouse.down();
  await page.mouse.move(box.x + width, box.y + 200, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
}
