// Brings the real view into each of its states and themes, for screenshots and accessibility checks.

import { renameSync } from "node:fs";
import path from "node:path";
import { virtually } from "./lab.mjs";
import { exampleWorkspace, workspace, writeFiles } from "./scratch.mjs";

/** @typedef {import("./workbench.mjs").Workbench} Workbench */

/** The editor's names for its themes, by the kind that a webview is told. @type {Record<string, string>} */
export const THEMES = {
  light: "Light Modern",
  "high-contrast": "Dark High Contrast",
  "high-contrast-light": "Light High Contrast",
  dark: "Dark Modern",
};

/**
 * @param {Workbench} editor
 * @param {string} kind
 */
export async function useTheme(editor, kind) {
  const name = THEMES[kind] ?? kind;
  const themed = editor.view.locator(`body[data-vscode-theme-name="${name}"]`);
  if ((await themed.count()) > 0) return;
  await editor.command("Bloodstream: Choose Color Theme");
  await editor.page.getByPlaceholder(/Color Theme/).fill(name);
  await editor.row(name).first().click();
  await themed.waitFor();
}

/**
 * @param {import("./lab.mjs").Open} open
 * @param {(editor: Workbench, state: string) => Promise<void>} visit
 */
export async function visitStates(open, visit) {
  const example = exampleWorkspace();
  const editor = await open(example);
  await editor.openView();
  await visit(editor, "unscanned");
  await editor.scan();
  await visit(editor, "findings");

  /** @type {(from: string, to: string) => void} */
  const rename = (from, to) => {
    renameSync(path.join(example, from), path.join(example, to));
  };
  rename("docs/review.md", "docs/reviewing.md");
  rename(".claude/skills/tide-data/skill.md", ".claude/skills/tide-data/SKILL.md");
  writeFiles(example, { ".github/instructions/web.instructions.md": '---\napplyTo: "web/**"\n---\nLabel charts.\n' });
  await editor.scan();
  await editor.view.locator("#check .icon.pass").waitFor();
  await visit(editor, "clean");

  writeFiles(example, { "web/AGENTS.md": new Uint8Array(9 << 20).fill(10), "web/CLAUDE.md": { link: "CLAUDE.md" } });
  await editor.scan();
  await visit(editor, "partial");
  await editor.close();

  const stuck = await open(virtually(workspace({ "far/HANG": "" })));
  await stuck.openView();
  await stuck.link("Scan").click();
  await stuck.link("Cancel").waitFor();
  await visit(stuck, "scanning");
  await stuck.link("Cancel").click();
  await stuck.link("Scan").waitFor();
  await visit(stuck, "cancelled");
  await stuck.close();
}
