// Paths and child processes, the same on Linux, macOS and Windows.

import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/** A failure whose message says it all, printed without a stack. */
export class Problem extends Error {}

export const windows = process.platform === "win32";

/** @param {string[]} parts */
export function fromRoot(...parts) {
  return path.resolve(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
}

/**
 * A path in the folder into which Cargo builds.
 * @param {string[]} parts
 */
export function fromTarget(...parts) {
  return fromRoot(process.env.CARGO_TARGET_DIR ?? "target", ...parts);
}

/** @param {string} step */
export function say(step) {
  console.error(`==> ${step}`);
}

/**
 * @param {string} file
 * @returns {unknown}
 */
export function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} env
 */
export function which(name, env = process.env) {
  const folders = path.isAbsolute(name) ? [""] : (env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const endings = windows && !path.extname(name) ? [".exe", ".cmd"] : [""];
  return folders
    .flatMap((folder) => endings.map((ending) => path.join(folder, name + ending)))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * @param {string[]} folders
 * @returns {NodeJS.ProcessEnv}
 */
export function envWithPath(...folders) {
  // Windows spells it `Path`, and a copy of the environment no longer ignores case.
  const others = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== "PATH");
  return { ...Object.fromEntries(others), PATH: [...folders, process.env.PATH].join(path.delimiter) };
}

/**
 * Runs a program from the repository's root, and throws unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
export function run(program, args, options = {}) {
  const result = spawn(program, args, { stdio: "inherit", ...options });
  if (result.status !== 0) throw new Problem(`\`${[path.basename(program), ...args].join(" ")}\` failed.`);
  return result;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
export function output(program, args, options = {}) {
  return String(run(program, args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1 << 28, ...options }).stdout);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
export function succeeds(program, args, options = {}) {
  return (
    which(program, options.env) !== undefined && spawn(program, args, { stdio: "ignore", ...options }).status === 0
  );
}

/** @param {string[]} args */
export function node(...args) {
  run(process.execPath, args);
}

/**
 * @param {string} component of the Rust toolchain
 * @param {string} subcommand the one that it gives Cargo
 */
export function needComponent(component, subcommand) {
  if (!succeeds("cargo", [subcommand, "--version"])) run("rustup", ["component", "add", component]);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
function spawn(program, args, options) {
  const file = which(program, options.env);
  if (!file) throw new Problem(`${program} is not on PATH.`);
  // Windows starts a batch file only through the shell.
  return file.endsWith(".cmd")
    ? spawnSync([file, ...args].map((word) => `"${word}"`).join(" "), { cwd: fromRoot(), shell: true, ...options })
    : spawnSync(file, args, { cwd: fromRoot(), ...options });
}
