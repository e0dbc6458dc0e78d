// Editor tests drive the installed VSIX in code-server. All of them share one server and one browser.

import { after, test } from "node:test";
import { startLab } from "../../scripts/lib/lab.mjs";
import { fromRoot } from "../../scripts/lib/system.mjs";
import { PATIENCE_MS, Workbench } from "../../scripts/lib/workbench.mjs";

export { workspace, writeFiles } from "../../scripts/lib/scratch.mjs";
export { appears, until } from "../../scripts/lib/workbench.mjs";

let started;
/** VSIX files to install beside the extension. Add to it before the first test. */
export const alsoInstalled = [];

after(async () => (await started)?.stop());

/** A test that is handed the lab's `open`, the lab and its own context. A failure leaves a screenshot in dist/failures. */
export function editorTest(name, body) {
  test(name, { timeout: 10 * PATIENCE_MS }, async (t) => {
    started ??= startLab({ lean: true, permissions: ["clipboard-read", "clipboard-write"] }, alsoInstalled);
    const lab = await started;
    try {
      await body(lab.open, lab, t);
    } catch (error) {
      const path = fromRoot("dist/failures", `${name.replace(/\W+/g, "-")}.png`);
      await lab.context.pages().at(-1)?.screenshot({ path });
      throw error;
    } finally {
      // The first page is the browser's own blank one, without which it may quit.
      for (const page of lab.context.pages().slice(1)) await new Workbench(page).close();
    }
  });
}
