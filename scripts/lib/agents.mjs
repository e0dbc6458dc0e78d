// The real agents and MCP servers that tests and recordings run, installed into the tool cache.

import { createHash } from "node:crypto";
import path from "node:path";
import { cached, conda } from "./cache.mjs";
import { writeFiles } from "./scratch.mjs";
import { envWithPath, output, run } from "./system.mjs";

/** The releases that the predictions describe, and the reference MCP servers. */
const PINNED = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "@github/copilot": "1.0.102",
  "@google/gemini-cli": "0.72.0",
  "opencode-ai": "1.19.5",
  cline: "3.0.76",
  "@kilocode/cli": "7.7.7",
  "@earendil-works/pi-coding-agent": "1.11.0",
  "@qwen-code/qwen-code": "0.24.4",
  "@modelcontextprotocol/server-everything": "2026.8.31",
  "@modelcontextprotocol/server-filesystem": "2026.8.31",
};

/** Claude Code and Codex speak the Agent Client Protocol through these. Live pins the same releases. */
const ADAPTERS = { "@agentclientprotocol/claude-agent-acp": "0.101.0", "@agentclientprotocol/codex-acp": "2.13.0" };

/** Their dependencies are taken as they stood on this day, so that a later release cannot break the tests. */
const PINNED_ON = "2026-12-28";

/** pi, Qwen Code and the adapters need this release of Node. */
const NODE = 22;

/**
 * The folders with their programs, for PATH. Installing runs no agent.
 * @param {{ newest?: boolean }} options
 */
export function installAgents({ newest } = {}) {
  const isNewEnough = Number.parseInt(process.versions.node) >= NODE;
  const node = isNewEnough ? [] : [path.join(cached(`node-${String(NODE)}`, [conda(`nodejs=${String(NODE)}`)]), "bin")];
  /** @type {(name: string, pins: Record<string, string>, from: string, flags: string[]) => string} */
  const installed = (name, pins, from, flags) => {
    const packages = Object.entries(pins).map(
      ([name, pinned]) => `${name}@${newest ? output("npm", ["view", name, "version"]).trim() : pinned}`,
    );
    /** @param {string} folder */
    const install = (folder) => {
      writeFiles(folder, { "package.json": "{}" });
      const options = { cwd: folder, env: envWithPath(...node) };
      const before = newest ? [] : [`--before=${PINNED_ON}`];
      run("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", ...flags, ...before, ...packages], options);
      // Two of Cline's packages claim its program's name, and npm then links neither.
      if ("cline" in pins) run("npm", ["rebuild", "--loglevel=error", "cline"], options);
    };
    const digest = createHash("sha256").update(packages.join()).digest("hex").slice(0, 12);
    return path.join(cached(`${name}-${digest}`, [{ from, install }]), "node_modules/.bin");
  };
  // The adapters come second, because one brings a `codex` that cannot run.
  return [
    installed("agents", PINNED, "npm (2.5 GB)", []),
    installed("adapters", ADAPTERS, "npm", ["--omit=optional", "--ignore-scripts"]),
    ...node,
  ];
}
