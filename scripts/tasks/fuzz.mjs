// scripts/fuzz [--seconds N] [TARGET...]: runs libFuzzer on the targets of tests/fuzz. It needs a C++ compiler.

import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { fromRoot, output, Problem, run, say } from "../lib/system.mjs";

const TARGETS = ["markdown", "frontmatter", "settings", "hooks", "graph", "tokens", "redaction"];
/** What cargo-fuzz would pass, without the sanitizers: the crate has no unsafe code, and stable Rust has none. */
const RUSTFLAGS = [
  "--cfg=fuzzing",
  "-Cdebug-assertions",
  "-Cpasses=sancov-module",
  ...["level=4", "inline-8bit-counters", "pc-table", "trace-compares"].map(
    (option) => `-Cllvm-args=-sanitizer-coverage-${option}`,
  ),
];

/** @param {string[]} args */
export function main(args) {
  const options = /** @type {const} */ ({ seconds: { type: "string", default: "300" } });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.some((name) => !TARGETS.includes(name))) throw new Problem(`The targets are ${TARGETS.join(", ")}.`);
  const fuzzer = buildFuzzer();
  const limits = [`-max_total_time=${values.seconds}`, "-max_len=1024", "-timeout=5", "-rss_limit_mb=1024"];
  for (const target of positionals.length > 0 ? positionals : TARGETS) {
    const cwd = fromRoot("target/fuzz", target);
    mkdirSync(cwd, { recursive: true });
    say(`Fuzzing ${target} in ${cwd}`);
    const env = { ...process.env, FUZZ_TARGET: target };
    run(fuzzer, [...limits, "-verbosity=0", "-print_final_stats=1", "-dict=dictionary", "corpus"], { cwd, env });
  }
}

function buildFuzzer() {
  // With a target named, the flags spare build scripts and macros.
  const target = output("rustc", ["--print", "host-tuple"]).trim();
  const build = ["test", "--locked", "--no-run", "--no-default-features", "--test=fuzz", `--target=${target}`];
  const options = ["--profile=fuzz", "--target-dir=target/fuzz", "--message-format=json-render-diagnostics"];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f") };
  const messages = output("cargo", [...build, ...options], { env });
  return String(JSON.parse(/"executable":(".*?")/.exec(messages)?.[1] ?? '""'));
}
