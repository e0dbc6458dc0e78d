// Builds the core into pkg/ with wasm-pack.

import { cpSync, existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { CACHE, cached, cargo, conda } from "./cache.mjs";
import { envWithPath, fromRoot, output, Problem, run, say, succeeds } from "./system.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
export const WASM_FILE = fromRoot("pkg/bloodstream_bg.wasm");
const WASM_PACK = "0.14.0";
const FALLBACK_RUST = "1.96.0";

/** @param {{ fast?: boolean }} options a fast build optimises only the dependencies and the token counter */
export function buildWasm({ fast }) {
  const env = envWithPath(...wasmRustPath(), ...wasmToolsPath());
  env.CARGO_ENCODED_RUSTFLAGS = [
    // Panic messages name source files, and a release should not name the builder's folders.
    `--remap-path-prefix=${process.env.CARGO_HOME ?? path.join(homedir(), ".cargo")}=cargo`,
    // wasm-bindgen reads this section, which stripping would remove.
    "-Clink-arg=--keep-section=target_features",
    "-Ctarget-feature=+simd128",
  ].join("\x1f");

  say(`Building the wasm${fast ? " (fast mode)" : ""}`);
  // wasm-pack would delete pkg/package.json, so it writes elsewhere.
  const out = fromRoot("target/wasm-pack");
  const options = ["--target", "web", "--no-pack", "--no-opt", "--mode", "no-install", "--out-dir", out];
  const profile = fast ? "--dev" : "--profile=wasm";
  const cargoOptions = ["--no-default-features", "--config=profile.dev.package.bloodstream-core.opt-level=0"];
  run("wasm-pack", ["--quiet", "build", profile, ...options, "--", ...cargoOptions], { env });
  for (const file of ["bloodstream.js", "bloodstream.d.ts", "bloodstream_bg.wasm"]) {
    cpSync(path.join(out, file), fromRoot("pkg", file));
  }
}

/** Folders to put on PATH for a Rust that can build wasm: none when the machine's own can. */
export function wasmRustPath() {
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]).trim())) return [];
  const name = `rust-${FALLBACK_RUST}`;
  if (!existsSync(path.join(CACHE, name))) {
    say(`Adding Rust's ${WASM_TARGET} target`);
    if (succeeds("rustup", ["target", "add", WASM_TARGET], { stdio: "inherit", timeout: 180_000 })) return [];
  }
  const route = conda(`rust=${FALLBACK_RUST}`, `rust-std-${WASM_TARGET}=${FALLBACK_RUST}`);
  if (!route) throw new Problem(`Rust's ${WASM_TARGET} target is missing, and rustup could not add it.`);
  return [path.join(cached(name, [route]), "bin")];
}

function wasmToolsPath() {
  const bindgen = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(fromRoot("Cargo.lock"), "utf8"))?.[1];
  if (!bindgen) throw new Problem("Cargo.lock does not name wasm-bindgen.");
  return [
    cached(`wasm-pack-${WASM_PACK}`, [conda(`wasm-pack=${WASM_PACK}`), ...cargo("wasm-pack", WASM_PACK, "wasm-pack")]),
    cached(`wasm-bindgen-${bindgen}`, cargo("wasm-bindgen-cli", bindgen, "wasm-bindgen")),
  ].flatMap((folder) => [path.join(folder, "bin"), path.join(folder, "Library", "bin")]);
}
