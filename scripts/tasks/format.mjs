// scripts/format [--check]: rustfmt and Prettier.

import { parseArgs } from "node:util";
import { needComponent, node, Problem, succeeds } from "../lib/system.mjs";

/** @param {string[]} args */
export function main(args) {
  const { check } = parseArgs({ args, options: { check: { type: "boolean" } } }).values;
  needComponent("rustfmt", "fmt");
  if (!succeeds("cargo", ["fmt", "--all", ...(check ? ["--check"] : [])], { stdio: "inherit" })) {
    throw new Problem(check ? "Some Rust is not formatted. Run scripts/format." : "rustfmt failed.");
  }
  node(
    "node_modules/prettier/bin/prettier.cjs",
    check ? "--check" : "--write",
    "--log-level=warn",
    "**/*.{ts,tsx,mjs,cjs}",
    "extension/live/**/*.css",
  );
}
