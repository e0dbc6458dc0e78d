#!/usr/bin/env node
// Starts the program of this file's name, from the package for this system.

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const path = require("node:path");

const name = path.basename(__filename, ".cjs") + (process.platform === "win32" ? ".exe" : "");
const ownPackage = `bloodstream-${process.platform}-${process.arch}`;

function fail() {
  console.error(`error: cannot start ${name} from the package ${ownPackage}. Install with optional dependencies.`);
  process.exit(2);
}

try {
  const child = spawn(require.resolve(`${ownPackage}/bin/${name}`), process.argv.slice(2), { stdio: "inherit" });
  // A terminal sends Ctrl+C to the program too, which then needs time to stop its steps.
  process.on("SIGINT", () => undefined).on("SIGTERM", () => child.kill());
  child.on("error", fail);
  child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
} catch {
  fail();
}
