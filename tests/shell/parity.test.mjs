// The command line and the built wasm must give the same report for the same tree.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { exampleWorkspace } from "../../scripts/lib/scratch.mjs";
import { fromTarget } from "../../scripts/lib/system.mjs";
import { wasmScan } from "../../scripts/lib/wasm-scan.mjs";
import { SECRETS, workspace } from "../support.mjs";

const TREES = {
  "the example": exampleWorkspace,
  "secrets, links and odd encodings": () =>
    workspace({
      ...SECRETS,
      "CLAUDE.md": { link: "AGENTS.md" },
      "loop/AGENTS.md": { link: "AGENTS.md" },
      "wide/AGENTS.md": Buffer.from("\ufeffWide text\n", "utf16le"),
      "é ü/AGENTS.md": "\ufeff日本語 and emoji 🩸\r\n".repeat(3000),
    }),
};

for (const [name, make] of Object.entries(TREES)) {
  test(`the command line and the wasm agree on ${name}`, async () => {
    const folder = make();
    const home = workspace({ ".claude/CLAUDE.md": "Mine.\n" }, "home");
    const cli = fromTarget("debug/bloodstream");
    const { stdout } = spawnSync(cli, ["scan", folder, "--format", "json"], { env: { HOME: home }, encoding: "utf8" });
    const report = JSON.parse((await wasmScan(folder, home, { hashesLines: true })).reportJson());
    assert.ok(report.findings.length > 0 && report.sources.some(({ scope }) => scope === "personal"));
    assert.deepEqual(report, JSON.parse(stdout));
  });
}
