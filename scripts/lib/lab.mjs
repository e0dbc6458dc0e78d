// A real editor under our control, for tests, screenshots and the benchmark: the VSIX and the probe
// extension installed in code-server, a made-up home folder, and a browser.

import { createVSIX } from "@vscode/vsce";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { startCodeServer, writeSettings } from "./code-server.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";
import { fromRoot } from "./system.mjs";
import { VSIX } from "./vsix.mjs";
import { startBrowser, until, Workbench } from "./workbench.mjs";

/**
 * Opens a new window on a folder, or on `Workbench.open`'s query. `settings` are the user's, `machine` are those of
 * machine scope, and `personal` are the files of the home folder.
 * @typedef {(
 *   query: string | Record<string, string>,
 *   options?: { settings?: Record<string, unknown>, machine?: Record<string, unknown>, personal?: import("./scratch.mjs").Files },
 * ) => Promise<Workbench>} Open
 */

const SETTINGS = {
  "security.workspace.trust.enabled": false,
  // A hover would cover what the mouse is about to click.
  "workbench.hover.delay": 1e7,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
};

/**
 * @param {import("playwright-core").BrowserContextOptions & { lean?: boolean }} options the browser's. A lean lab
 * opens a window in half the time, but looks and performs less like a user's editor, so only tests ask for one.
 * @param {string[]} more further VSIX files to install
 */
export async function startLab(options = {}, more = []) {
  const home = scratchFolder();
  const profile = scratchFolder();
  const probe = path.join(profile, "probe.vsix");
  const lenient = { dependencies: false, allowMissingRepository: true, skipLicense: true };
  await createVSIX({ cwd: fromRoot("scripts/probe"), packagePath: probe, ...lenient });
  const server = await startCodeServer({ profile, home, extensions: [VSIX, probe, ...more], lean: options.lean });
  const { context, stop } = await startBrowser(options).catch(async (/** @type {unknown} */ error) => {
    await server.stop();
    throw error;
  });

  /** @type {Open} */
  const open = (query, { settings, machine = {}, personal = {} } = {}) => {
    writeSettings(profile, { ...SETTINGS, ...settings });
    writeFiles(profile, { "data/Machine/settings.json": JSON.stringify(machine) });
    rmSync(home, { recursive: true });
    mkdirSync(home);
    writeFiles(home, personal);
    return Workbench.open(context, server.url, typeof query === "string" ? { folder: query } : query);
  };
  return {
    home,
    profile,
    context,
    open,
    /** Takes one of the probe's measurements. @type {(editor: Workbench, name: string) => Promise<number>} */
    probe: async (editor, name) => {
      const file = path.join(home, name);
      rmSync(file, { force: true });
      await editor.command(`Probe: ${name}`);
      return Number(await until(() => existsSync(file) && readFileSync(file, "utf8")));
    },
    async stop() {
      await stop();
      await server.stop();
    },
  };
}

/**
 * The query that opens a folder through the probe's virtual file system.
 * @param {string} folder
 */
export function virtually(folder) {
  const beside = scratchFolder();
  writeFiles(beside, { "virtual.code-workspace": JSON.stringify({ folders: [{ uri: `probe:${folder}` }] }) });
  return { workspace: path.join(beside, "virtual.code-workspace") };
}
