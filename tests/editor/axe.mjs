// Runs axe-core on the real view or an explanation, with every disclosure open.

import axe from "axe-core";
import assert from "node:assert/strict";

export async function violations(editor, page = editor.view) {
  const frame = await (await page.locator("body").elementHandle()).ownerFrame();
  // Scripts and timers are off in the view, so axe runs in the frame around it, on the view's window.
  const { passes, violations } = await frame.parentFrame().evaluate(`(function (window) {
    for (const details of window.document.querySelectorAll("details")) details.open = true;
    // The view is transparent, and axe cannot see the side bar behind it.
    window.document.body.style.background = "var(--vscode-sideBar-background, var(--vscode-editor-background))";
    ${axe.source};
    return window.axe.run(window.document, { preload: false, iframes: false });
  })(document.getElementById("active-frame").contentWindow)`);
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${id}: ${html} ${any[0]?.message ?? ""}`));
}
