// Throw-away folders.

import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fromRoot } from "./system.mjs";

/** @type {string | undefined} */
let root;

/** A new folder, removed when this process ends. */
export function scratchFolder() {
  if (!root) {
    const made = realpathSync(mkdtempSync(path.join(tmpdir(), "bloodstream-")));
    root = made;
    process.once("exit", () => {
      rmSync(made, { recursive: true, force: true, maxRetries: 5 });
    });
  }
  return mkdtempSync(root + path.sep);
}

/** @typedef {Record<string, string | Uint8Array | { link: string }>} Files */

/**
 * @param {string} folder
 * @param {Files} files
 */
export function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    if (typeof contents === "object" && "link" in contents) symlinkSync(contents.link, file);
    else writeFileSync(file, contents);
  }
}

/**
 * A throw-away folder that holds these files, and the `.git` by which agents know a project's root.
 * @param {Files} files
 */
export function workspace(files, name = "app") {
  const folder = path.join(scratchFolder(), name);
  mkdirSync(path.join(folder, ".git"), { recursive: true });
  writeFiles(folder, files);
  return folder;
}

export function exampleWorkspace() {
  const folder = workspace({}, "tidepool");
  cpSync(fromRoot("tests/fixtures/example"), folder, { recursive: true });
  return folder;
}
