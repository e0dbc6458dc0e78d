// scripts/record [CASES.json...] [--random N] [--seed N] [--only REGEX] [--agent ID] [--pinned] [--save FILE]:
// starts the newest agents in small trees, and prints where a prediction is now wrong.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { installAgents } from "../lib/agents.mjs";
import { nodeInIsolation, requireIsolation } from "../lib/isolation.mjs";
import { buildLive, liveProgram } from "../lib/live.mjs";
import { randomTree } from "../lib/random-tree.mjs";
import { fromRoot, Problem, readJson, say } from "../lib/system.mjs";
import { layOut } from "../lib/trees.mjs";

/** @typedef {import("../lib/trees.mjs").Case} Case */
/** @typedef {import("../lib/trees.mjs").Observed} Observed */
/** @typedef {{ path: string, truncated: boolean }[]} Files */
/**
 * @typedef {{ version: string | null, problem: string | null, loaded: Files, listed: Files, attached: Files | null,
 *   total: number, predictedTotal: number, differences: { message: string }[] }} Agent
 */

const OPTIONS = /** @type {const} */ ({
  random: { type: "string", default: "0" },
  seed: { type: "string" },
  only: { type: "string", default: "" },
  agent: { type: "string" },
  pinned: { type: "boolean" },
  save: { type: "string" },
  isolated: { type: "boolean" },
});
const BILL_TOLERANCE = 0.02;
/** Older recordings name an agent by its program. */
const RECORDED_AS = new Map([["copilot-cli", "copilot"]]);

/** @param {string[]} args */
export function main(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (!values.isolated) {
    buildLive({ fast: true });
    const agents = installAgents({ newest: !values.pinned });
    nodeInIsolation(agents, [fromRoot("scripts/main.mjs"), "record", "--isolated", ...args]);
    return;
  }
  requireIsolation();

  const seed = Number(values.seed ?? Math.floor(Date.now() / 1000));
  const random = Array.from({ length: Number(values.random) }, (_, index) => randomTree(seed + index));
  const files = positionals.length + random.length > 0 ? positionals : [fromRoot("tests/fixtures/cases/loading.json")];
  const listed = files.flatMap((file) => /** @type {{ cases: Case[] }} */ (readJson(file)).cases);
  // A case that needs an agent's own flags, or an untrusted folder, is not one that Live can measure.
  const cases = [...listed, ...random].filter(
    (it) => !("args" in it || "trusted" in it) && new RegExp(values.only).test(it.name),
  );
  if (cases.length === 0) throw new Problem("There is no case to record.");

  /** @type {Record<string, string | null>} */
  const versions = {};
  /** @type {Map<string, { runs: number, wrong: number, worst: number }>} */
  const tally = new Map();
  for (const tree of cases) {
    const { agents, observed } = measure(tree, values.agent);
    for (const [id, agent] of Object.entries(agents)) {
      const earlier = tree.observed?.[id] ?? tree.observed?.[RECORDED_AS.get(id) ?? id];
      const now = observed(agent);
      const faults = agent.problem ? [agent.problem] : agent.differences.map(({ message }) => message);
      const error = agent.problem ? 0 : Math.abs(agent.predictedTotal / agent.total - 1);
      const bill = `${id} sends ${String(agent.total)} tokens. The predicted bill is ${String(agent.predictedTotal)}.`;
      if (error > BILL_TOLERANCE) console.log(`${tree.name}: ${bill}`);
      for (const line of [...faults, ...(agent.problem ? [] : changes(id, earlier, now))])
        console.log(`${tree.name}: ${line}`);
      const { runs, wrong, worst } = tally.get(id) ?? { runs: 0, wrong: 0, worst: 0 };
      tally.set(id, { runs: runs + 1, wrong: wrong + Number(faults.length > 0), worst: Math.max(worst, error) });
      versions[id] ??= agent.version;
    }
    const measured = Object.entries(agents).filter(([, agent]) => !agent.problem);
    tree.observed = Object.fromEntries(measured.map(([id, agent]) => [id, observed(agent)]));
  }

  for (const [id, { runs, wrong, worst }] of tally) {
    const score = `right in ${String(runs - wrong)} of ${String(runs)} trees`;
    say(`${id} ${versions[id] ?? ""}: ${score}, and the bill within ${(100 * worst).toFixed(1)}%`);
  }
  if (values.save) writeFileSync(values.save, `${JSON.stringify({ formatVersion: 1, versions, cases }, null, 1)}\n`);
  const isRight = [...tally.values()].every(({ wrong, worst }) => wrong === 0 && worst <= BILL_TOLERANCE);
  if (!isRight) throw new Problem("Some predictions are wrong.");
}

/**
 * @param {Case} tree
 * @param {string | undefined} agent
 */
function measure(tree, agent) {
  const { root, spelled, portable } = layOut(tree);
  tree.folder = root;
  const start = path.join(root, tree.cwd ?? "repo");
  const workspace = start.startsWith(path.join(root, "repo")) ? path.join(root, "repo") : start;
  const home = path.join(root, "home");
  const args = ["measure", workspace, "--from", start, "--yes", "--format=json"];
  if (tree.file) args.push("--file", path.join(root, tree.file));
  if (agent) args.push("--agent", agent);
  // A case may come from a bug report, so it can move an agent's folders and nothing else.
  const moved = Object.entries(tree.env ?? {}).filter(([name]) =>
    /^(CLAUDE|CODEX|COPILOT|GEMINI|OPENCODE|PI|QWEN|XDG|SLASH|ENABLE)_/.test(name),
  );
  const env = {
    ...Object.fromEntries(moved.map(([name, value]) => [name, spelled(value)])),
    PATH: process.env.PATH,
    // The agents start in a copy there, which has to be on the same kind of disk as the tree.
    TMPDIR: process.env.TMPDIR,
    HOME: home,
  };
  const { stdout, stderr } = spawnSync(liveProgram({ fast: true }), args, {
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (!stdout) throw new Problem(`${tree.name}: ${stderr.trim()}`);
  /** @type {unknown} */
  const measurement = JSON.parse(stdout);

  /** @param {Files} files */
  const names = (files) =>
    files.map((file) => portable(path.relative(root, path.resolve(workspace, file.path.replace(/^~/, home)))));
  /** @type {(agent: Agent) => Observed} */
  const observed = ({ loaded, listed, attached, total }) => ({
    total,
    loaded: names(loaded),
    truncated: names(loaded.filter(({ truncated }) => truncated)),
    listed: names(listed),
    ...(attached && { attached: names(attached) }),
  });
  return { agents: /** @type {{ agents: Record<string, Agent> }} */ (measurement).agents, observed };
}

/**
 * How an agent departs from an earlier recording of the same tree.
 * @param {string} id
 * @param {Observed | undefined} earlier
 * @param {Observed} now
 */
function changes(id, earlier, now) {
  return /** @type {const} */ (["loaded", "truncated", "listed", "attached"]).flatMap((key) => {
    const before = key === "loaded" && earlier ? [...earlier.loaded, ...(earlier.garbled ?? [])] : earlier?.[key];
    const after = now[key] ?? [];
    if (!before || before.toSorted().join() === after.toSorted().join()) return [];
    /** @type {(files: string[], others: string[]) => string} */
    const beyond = (files, others) =>
      files
        .filter((file) => !others.includes(file))
        .slice(0, 5)
        .join(", ") || "nothing";
    return [
      `${id} differs from the recording in what is ${key}: it gained ${beyond(after, before)}, and lost ${beyond(before, after)}.`,
    ];
  });
}
