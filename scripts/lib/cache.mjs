// Tools at pinned versions, each installed once into a cache outside the checkout.

import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { run, say, which } from "./system.mjs";

export const CACHE = path.resolve(
  process.env.BLOODSTREAM_CACHE ||
    path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "bloodstream"),
);

/** @typedef {{ from: string, install(folder: string): void }} Route */

/**
 * The tool's folder, installed first if need be by the first route that works.
 * @param {string} name with its version
 * @param {(Route | undefined)[]} routes those that this machine lacks are undefined
 */
export function cached(name, routes) {
  const folder = path.join(CACHE, name);
  // Conda prefixes cannot be moved into place, so a marker tells an interrupted install from a whole one.
  const unfinished = `${folder}.unfinished`;
  if (existsSync(folder) && !existsSync(unfinished)) return folder;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(unfinished, "");
  const usable = routes.filter((route) => route !== undefined);
  for (const route of usable) {
    say(`Installing ${name} into ${CACHE} from ${route.from}`);
    rmSync(folder, { recursive: true, force: true });
    try {
      route.install(folder);
      rmSync(unfinished);
      return folder;
    } catch (error) {
      if (route === usable.at(-1)) throw error;
    }
  }
  throw new Error(`no route to ${name}`);
}

/**
 * @param {string[]} packages
 * @returns {Route | undefined}
 */
export function conda(...packages) {
  if (!which("micromamba")) return undefined;
  const options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  return {
    from: "conda-forge",
    install: (folder) => void run("micromamba", ["create", ...options, "--prefix", folder, ...packages]),
  };
}

/**
 * @param {string} crate
 * @param {string} version
 * @param {string} binary
 * @returns {Route[]} with the crate's own lock file, then without, for registries that lack a locked version
 */
export function cargo(crate, version, binary) {
  const install = ["install", crate, "--version", version, "--bin", binary, "--debug", "--quiet"];
  /** @type {(from: string, flags: string[]) => Route} */
  const route = (from, flags) => ({
    from: `${from} (a few minutes, once)`,
    install: (folder) => void run("cargo", [...install, ...flags, "--root", folder], { cwd: CACHE }),
  });
  return [route("source", ["--locked"]), route("source, with newer dependencies", [])];
}
