// The benchmark in a real editor: a scan beside a bare walk, stalls, Cancel, activation and memory.

/* global document, requestAnimationFrame -- in functions that run in the window */

import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startLab } from "./lab.mjs";
import { workspace, writeFiles } from "./scratch.mjs";
import { say } from "./system.mjs";
import { buildVsix } from "./vsix.mjs";

/** @typedef {import("./workbench.mjs").Workbench} Workbench */

const ROUNDS = 11;
const CANCELLED = "scan was cancelled";
/** The editor's own watcher and indexers would compete for the cores. */
const settings = { "files.watcherExclude": { "**": true }, "git.enabled": false, "npm.autoDetect": "off" };

/** @param {string[]} args */
export async function benchEditor(args) {
  const { values } = parseArgs({ args, options: { folder: { type: "string" }, "no-build": { type: "boolean" } } });
  if (!values["no-build"]) await buildVsix({});
  const folder = values.folder ? path.resolve(values.folder) : largeTree(200);
  const lab = await startLab();
  /** @type {Record<string, number[]>} */
  const figures = {};
  /** @type {(name: string, value: number) => void} */
  const note = (name, value) => void (figures[name] ??= []).push(value);

  const { probe } = lab;

  try {
    const editor = await lab.open(folder, { settings });
    await probe(editor, "walk");
    await editor.openView();
    for (let round = 0; round < ROUNDS; round++) {
      await probe(editor, "stall");
      const walkBefore = await probe(editor, "walk");
      note("Longest stall in the walk, ms", await probe(editor, "stall"));
      const scan = (await timeClick(editor, /^Scan( again)?$/)).page;
      note("Scan to finished view, ms", scan);
      note("Longest stall in the scan, ms", await probe(editor, "stall"));
      // The first walk may have warmed the disk's cache for the scan, so the faster of two counts.
      const walk = Math.min(walkBefore, await probe(editor, "walk"));
      note("Bare walk, ms", walk);
      note("Scan / walk", scan / walk);
    }
    for (let round = 0; round < (values.folder ? 0 : ROUNDS); round++) {
      await editor.page.locator(".statusbar", { hasText: CANCELLED }).waitFor({ state: "hidden" });
      await editor.link("Scan again").click();
      // From the wasm's start to the thick of the walk, where the click queues behind the listings.
      await sleep(round * 100);
      const { notice, page } = await timeClick(editor, "Cancel", CANCELLED);
      note("Cancel to its notice, ms", notice);
      note("Cancel to its page, ms", page);
      await editor.view.getByText("Scan cancelled").waitFor();
    }
    await editor.close();

    const smaller = values.folder ? folder : largeTree(20);
    for (let round = 0; round < ROUNDS; round++) {
      const fresh = await lab.open(smaller, { settings });
      await probe(fresh, "stall");
      // Playwright's polling for the view would compete for the cores.
      await fresh.icon.click();
      await sleep(2000);
      await fresh.openView();
      note("Activation, ms", await activationTime(fresh));
      // A window that closed on the view would open on it, and activate while the editor starts.
      await fresh.command("View: Show Explorer");
      await fresh.close();
    }
    const last = await lab.open(smaller, { settings });
    for (let scans = 10; scans <= 100; scans += 10) {
      note("Extension host after 10, 20 … 100 scans, MiB", await probe(last, "memoryAfterTenScans"));
    }
  } finally {
    await lab.stop();
  }
  for (const [name, all] of Object.entries(figures)) {
    const shown = (/** @type {number | undefined} */ value = NaN) => value.toFixed(value < 10 ? 2 : 0);
    const median = all.toSorted((a, b) => a - b)[all.length >> 1];
    console.log(`${name.padEnd(46)} median ${shown(median).padStart(6)}   ${all.map(shown).join(" ")}`);
  }
}

/**
 * By the editor's own account, which covers loading the bundle and running `activate`.
 * @param {Workbench} editor
 */
async function activationTime(editor) {
  await editor.command("Developer: Show Running Extensions");
  const row = editor.page.locator(".runtime-extensions-editor .extension", { hasText: /Bloodstream/ });
  const time = /(\d+)ms/.exec(await row.locator(".activation-time").innerText())?.[1];
  await editor.command("View: Close All Editors");
  return Number(time);
}

/**
 * From a real click until a page that offers "Scan again" has taken the last one's place, and until the status bar
 * shows `notice`, each as painted. The window keeps the time, since Playwright's polling would compete for the cores.
 * @param {Workbench} editor
 * @param {string | RegExp} link
 */
async function timeClick(editor, link, notice = "") {
  await editor.link(link).hover();
  await editor.page.mouse.down();
  const watch = await editor.page.evaluateHandle((notice) => {
    /** @type {(node: Node, holds: () => unknown) => Promise<number>} */
    const painted = (node, holds) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!holds()) return;
          observer.disconnect();
          requestAnimationFrame(() =>
            setTimeout(() => {
              resolve(Date.now());
            }),
          );
        });
        observer.observe(node, { subtree: true, childList: true, attributeFilter: ["id"] });
      });
    /** @type {(parent: ParentNode, selector: string) => Document} */
    const inside = (parent, selector) =>
      /** @type {Document} */ (/** @type {HTMLIFrameElement} */ (parent.querySelector(selector)).contentDocument);
    const bar = /** @type {Element} */ (document.querySelector(".statusbar"));
    const host = inside(document, 'iframe.webview[src*="purpose=webviewView"]');
    const page = () => inside(host, "#active-frame");
    const oldPage = page();
    const isResult = () => page() !== oldPage && page().querySelector(".actions a")?.textContent === "Scan again";
    return {
      moments: Promise.all([
        painted(host, isResult),
        notice ? painted(bar, () => bar.textContent.includes(notice)) : NaN,
      ]),
    };
  }, notice);
  const clicked = Date.now();
  await editor.page.mouse.up();
  const [page, noticed] = await watch.evaluate(({ moments }) => moments);
  return { page: page - clicked, notice: noticed - clicked };
}

/**
 * A monorepo of 100 folders and 1,000 files a package, each with instructions and a skill.
 * @param {number} packages
 */
function largeTree(packages) {
  say(`Writing ${String(packages * 100)} folders and ${String(packages * 1000)} files`);
  /** @param {string} subject */
  const prose = (subject) =>
    Array.from(
      { length: 40 },
      (_, n) => `- Rule ${String(n)} of ${subject}: keep each change small, and test it.\n`,
    ).join("");
  const root = workspace({ "AGENTS.md": prose("the root"), "CLAUDE.md": "@AGENTS.md\n" });
  for (let index = 0; index < packages; index++) {
    const name = `package-${String(index)}`;
    /** @type {import("./scratch.mjs").Files} */
    const files = {
      "AGENTS.md": prose(name),
      "CLAUDE.md": "@AGENTS.md\n",
      [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Work on ${name}.\n---\n${prose("its skill")}`,
    };
    for (let file = 0; file < 997; file++) {
      files[`area-${String(file % 8)}/part-${String(file % 88)}/module-${String(file)}.js`] = "";
    }
    writeFiles(path.join(root, name), files);
  }
  return root;
}
