// The benchmark of Live: a whole `measure`, beside the time that each agent takes to its first request without it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { installAgents } from "./agents.mjs";
import { median, row } from "./hyperfine.mjs";
import { nodeInIsolation, requireIsolation } from "./isolation.mjs";
import { buildLive, liveProgram } from "./live.mjs";
import { exampleWorkspace, scratchFolder, writeFiles } from "./scratch.mjs";
import { fromRoot, Problem, run } from "./system.mjs";

const PROMPT = "Say hello to Bloodstream.";
const KEY = "made-up-key";
/** Started directly, an agent would run what these name. */
const PROGRAMS =
  /(^|\/)(\.env|\.mcp\.json|(opencode|kilo)\.jsonc?|settings[^/]*\.json|config\.toml|mcp\.json|hooks(\.json)?|extensions|\.(opencode|kilo|cline)\/(plugin|tool)s?|\.git)$/;

/** @typedef {[string[], Record<string, string>]} Command an agent's command line and variables */

/** @type {Record<string, (url: string, home: string) => Command>} */
const DIRECTLY = {
  claude: (url) => [
    ["claude", "--print", PROMPT],
    { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  ],
  codex: (url) => [
    [
      "codex",
      "exec",
      "--trust",
      "-c",
      "model_provider=m",
      "-c",
      `model_providers.m={name="m",base_url="${url}"}`,
      PROMPT,
    ],
    {},
  ],
  "copilot-cli": (url) => [
    ["copilot", "--prompt", PROMPT, "--trust-folder"],
    { COPILOT_OFFLINE: "true", COPILOT_PROVIDER_BASE_URL: url, COPILOT_MODEL: "gpt-5.4" },
  ],
  gemini: (url) => [
    ["gemini", "--prompt", PROMPT, "--skip-trust", "--model", "gemini-2.5-pro"],
    {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: KEY,
      GEMINI_CLI_AUTH_OVERRIDE: "gemini-api-key",
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
  ],
  opencode: (url) => likeOpencode("opencode", url),
  kilo: (url) => likeOpencode("kilo", url),
  qwen: (url) => [
    ["qwen", "--auth-type", "openai", "--prompt", PROMPT],
    { OPENAI_BASE_URL: url, OPENAI_API_KEY: KEY, OPENAI_MODEL: "m", QWEN_CODE_NO_RELAUNCH: "true" },
  ],
  pi: (url, home) => {
    const provider = { baseUrl: url, api: "openai-completions", apiKey: KEY, models: [{ id: "m" }] };
    writeFiles(home, { ".pi/agent/models.json": JSON.stringify({ providers: { m: provider } }) });
    return [["pi", "--provider", "m", "--model", "m", "--offline", "--print", PROMPT], {}];
  },
  cline: (url, home) => {
    const name = "openai-compatible";
    const settings = { provider: name, apiKey: KEY, model: "m", baseUrl: url };
    const providers = { [name]: { settings, updatedAt: new Date(), tokenSource: "manual" } };
    const file = JSON.stringify({ version: 1, lastUsedProvider: name, providers });
    writeFiles(home, { ".cline/data/settings/providers.json": file });
    return [["cline", PROMPT], { CLINE_SESSION_BACKEND_MODE: "local", CLINE_NO_AUTO_UPDATE: "1" }];
  },
};

/**
 * @param {string} program
 * @param {string} url
 * @returns {Command}
 */
function likeOpencode(program, url) {
  const provider = { m: { npm: "@ai-sdk/openai-compatible", options: { baseURL: url }, models: { m: {} } } };
  const prefix = program.toUpperCase();
  return [
    [program, "run", "--model", "m/m", "--title", "Bench", PROMPT],
    {
      [`${prefix}_CONFIG_CONTENT`]: JSON.stringify({ provider }),
      [`${prefix}_DISABLE_MODELS_FETCH`]: "true",
      npm_config_offline: "true",
    },
  ];
}

/** @param {string[]} args */
export async function benchLive(args) {
  const flag = /** @type {const} */ ({ type: "boolean" });
  const options = /** @type {const} */ ({ runs: { type: "string", default: "5" }, "no-build": flag, isolated: flag });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!values.isolated) {
    if (!values["no-build"]) buildLive({});
    nodeInIsolation(installAgents(), [fromRoot("scripts/main.mjs"), "bench", "live", "--isolated", ...args]);
    return;
  }
  requireIsolation();
  row("Repository and agent", "alone ms", "Live ms", "Live/alone", "Live's MiB");
  for (const given of positionals.length > 0 ? positionals : [exampleWorkspace()]) {
    const cwd = path.join(scratchFolder(), path.basename(given));
    cpSync(given, cwd, { recursive: true, verbatimSymlinks: true, filter: (file) => !PROGRAMS.test(file) });
    run("git", ["init", "--quiet"], { cwd });
    run("git", ["add", "--all"], { cwd, stdio: "ignore" });
    run("git", ["-c", "user.name=B", "-c", "user.email=b@example.test", "commit", "--quiet", "--message=All"], { cwd });
    for (const [id, launch] of Object.entries(DIRECTLY)) {
      const env = { PATH: process.env.PATH, HOME: scratchFolder() };
      // The first start fills the home folder with what a user's would already hold.
      await timeAlone(launch, cwd, env);
      const rounds = [];
      for (let round = 0; round < Number(values.runs); round++) {
        rounds.push({ alone: await timeAlone(launch, cwd, env), ...(await timeLive(id, cwd, env)) });
      }
      const [alone, live] = [median(rounds.map((it) => it.alone)), median(rounds.map((it) => it.ms))];
      row(`${path.basename(given)} ${id}`, alone, live, live / alone, Math.max(...rounds.map((it) => it.mib)));
    }
  }
}

/**
 * @param {(typeof DIRECTLY)[string]} launch
 * @param {string} cwd
 * @param {NodeJS.ProcessEnv} env
 */
async function timeAlone(launch, cwd, env) {
  const model = createServer((request, response) => {
    void text(request).then((body) => {
      if (body.includes(PROMPT) && body.includes('"tools":')) model.emit("turn");
      else response.writeHead(400).end("{}");
    });
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (model.address());
  const [[program = "", ...args], variables] = launch(`http://127.0.0.1:${String(port)}`, env.HOME ?? "");
  const start = performance.now();
  const agent = spawn(program, args, { cwd, env: { ...env, ...variables }, stdio: "ignore", detached: true });
  const exited = once(agent, "exit");
  const sent = await Promise.race([once(model, "turn").then(() => true), exited.then(() => false)]);
  const ms = performance.now() - start;
  if (!sent || !agent.pid) throw new Problem(`${program} sent no request.`);
  process.kill(-agent.pid, "SIGKILL");
  await exited;
  model.close().closeAllConnections();
  return ms;
}

/**
 * From Live's start to its end, so with the scan, the copy, the counting and the clean-up.
 * @param {string} id
 * @param {string} cwd
 * @param {NodeJS.ProcessEnv} env
 */
async function timeLive(id, cwd, env) {
  const start = performance.now();
  const live = spawn(liveProgram({}), ["measure", "--yes", "--agent", id], { cwd, env, stdio: "ignore" });
  let mib = 0;
  const sampling = setInterval(() => {
    const status = readFileSync(`/proc/${String(live.pid)}/status`, "utf8");
    mib = Math.max(mib, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024);
  }, 10);
  await once(live, "exit");
  clearInterval(sampling);
  if (live.exitCode !== 0) throw new Problem(`Live could not measure ${id}.`);
  return { ms: performance.now() - start, mib };
}
