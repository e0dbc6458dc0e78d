// Keeps the compiled Rust dependencies in the tool cache, so that a fresh clone compiles only its own crates.
// They are copied, and the workspace's crates are left out, so no checkout can be served another's code.

import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { CACHE } from "./cache.mjs";
import { fromRoot, fromTarget, output, say } from "./system.mjs";

const STORE = path.join(CACHE, "dependencies");
const TARGET = fromTarget();
/** Cargo compares the times of its files. */
const COPY = { recursive: true, preserveTimestamps: true };

/** @typedef {{ release?: boolean }} Options a release build of the wasm has dependencies of its own */

/**
 * Starts the target folder from the cache, unless the checkout has one.
 * @param {Options} options
 * @returns {"already built" | "not cached" | "restored"}
 */
export function restoreDependencies(options) {
  if (existsSync(TARGET)) return "already built";
  const saved = path.join(STORE, cacheKey(options));
  if (!existsSync(saved)) return "not cached";
  say(`Copying the compiled dependencies from ${saved}`);
  cpSync(saved, TARGET, COPY);
  return "restored";
}

/**
 * Replaces what the cache held, which would otherwise grow with each change of the lock file.
 * @param {Options} options
 */
export function saveDependencies(options) {
  say(`Keeping the compiled dependencies in ${STORE}`);
  mkdirSync(CACHE, { recursive: true });
  const unfinished = mkdtempSync(`${STORE}.unfinished-`);
  cpSync(TARGET, path.join(unfinished, cacheKey(options)), { ...COPY, filter: (file) => !isOurs(file) });
  rmSync(STORE, { recursive: true, force: true });
  renameSync(unfinished, STORE);
}

/**
 * Whether a file in the target folder was made from this checkout's code. Cargo names its record of each
 * compilation after the package, and compiles again whatever has no record.
 * @param {string} file
 */
function isOurs(file) {
  if (file === TARGET) return false;
  const name = path.basename(file);
  const isTestProgram = /^(cli|core|fuzz|handoff|render)-/.test(name);
  return name.includes("bloodstream") || name === "incremental" || isTestProgram;
}

/**
 * Cargo checks each copied file itself. The key only tells when a newer copy is worth keeping.
 * @param {Options} options
 */
function cacheKey({ release }) {
  const hash = createHash("sha256");
  hash.update(output("rustc", ["--version", "--verbose"]));
  for (const file of ["Cargo.lock", "Cargo.toml", "scripts/lib/wasm.mjs"]) hash.update(readFileSync(fromRoot(file)));
  return `${release ? "release" : "fast"}-${hash.digest("hex").slice(0, 16)}`;
}
