// The platforms of a release, and how a program is compiled for each.

import path from "node:path";
import { cached } from "./cache.mjs";
import { envWithPath, Problem, run } from "./system.mjs";

const ZIG = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/** By the names that Node and VS Code use. `target` is Rust's name, and `wheel` is Python's. */
export const PLATFORMS = {
  "linux-x64": { target: "x86_64-unknown-linux-musl", wheel: "manylinux2014_x86_64.musllinux_1_1_x86_64" },
  "linux-arm64": { target: "aarch64-unknown-linux-musl", wheel: "manylinux2014_aarch64.musllinux_1_1_aarch64" },
  "darwin-x64": { target: "x86_64-apple-darwin", wheel: "macosx_11_0_x86_64" },
  "darwin-arm64": { target: "aarch64-apple-darwin", wheel: "macosx_11_0_arm64" },
  "win32-x64": { target: "x86_64-pc-windows-gnu", wheel: "win_amd64" },
  "win32-arm64": { target: "aarch64-pc-windows-gnullvm", wheel: "win_arm64" },
};

/** @typedef {keyof typeof PLATFORMS} Platform */

/** Live needs Apple's frameworks, which only a Mac has. Zig links all the others. */
export function buildablePlatforms() {
  const all = /** @type {Platform[]} */ (Object.keys(PLATFORMS));
  return all.filter((name) => name.startsWith("darwin") === (process.platform === "darwin"));
}

/** @param {string} name */
export function platformNamed(name) {
  const platform = buildablePlatforms().find((it) => it === name);
  if (!platform) throw new Problem(`This machine can build for ${buildablePlatforms().join(", ")}.`);
  return platform;
}

/**
 * @param {string[]} args those of `cargo build`
 * @param {string} [target] by default this machine's
 */
export function cargoBuild(args, target) {
  const flags = ["--locked", "--quiet", ...args, ...(target ? ["--target", target] : [])];
  if (target) run("rustup", ["--quiet", "target", "add", target]);
  if (!target || target.includes("apple")) return void run("cargo", ["build", ...flags]);
  /** @param {string} folder */
  const install = (folder) => void run("python3", ["-m", "pip", "install", "--quiet", "--target", folder, ...ZIG]);
  const zig = cached(ZIG.join("-").replaceAll("==", "-"), [{ from: "PyPI", install }]);
  // With the C runtime inside, a program needs nothing that a system may lack.
  const env = { ...envWithPath(path.join(zig, "bin")), PYTHONPATH: zig, RUSTFLAGS: "-Ctarget-feature=+crt-static" };
  run("cargo", ["zigbuild", ...flags], { env });
}

/**
 * @param {string} name
 * @param {string} [target]
 */
export function programName(name, target) {
  return (target ? target.includes("windows") : process.platform === "win32") ? `${name}.exe` : name;
}
