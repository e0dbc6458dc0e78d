// A real Ollama with a small real model, installed into the tool cache. The model's answers are nonsense, so it proves
// only the protocol.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { cached, conda } from "./cache.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";
import { fromRoot, node, Problem, run, which } from "./system.mjs";
import { until } from "./workbench.mjs";

const OLLAMA = "0.24.0";
const REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct";
const FILES = [
  "config.json",
  "model.safetensors",
  "special_tokens_map.json",
  "tokenizer.json",
  "tokenizer_config.json",
];
export const MODEL = "smol:latest";
const MODELFILE = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
`;

function program() {
  const route = conda(`ollama=${OLLAMA}=cpu*`);
  const found = route ? path.join(cached(`ollama-${OLLAMA}`, [route]), "bin/ollama") : which("ollama");
  if (!found) throw new Problem("The tests of the local model need `micromamba` or `ollama` on PATH.");
  return found;
}

/** Gives Ollama's folder of models. */
export function installModel() {
  program();
  /** @param {string} folder */
  const install = (folder) => {
    const source = path.join(folder, "source");
    writeFiles(source, { Modelfile: MODELFILE });
    for (const file of FILES) {
      const address = `https://huggingface.co/${REPOSITORY}/resolve/main/${file}`;
      run("curl", ["--fail", "--silent", "--show-error", "--location", "--output", file, address], { cwd: source });
    }
    // Importing needs a running server, and the cache installs without waiting for promises.
    const module = JSON.stringify(fromRoot("scripts/lib/ollama.mjs"));
    node("--input-type=module", "--eval", `await (await import(${module})).importModel(${JSON.stringify(folder)})`);
    rmSync(source, { recursive: true });
  };
  return cached("smollm2-135m", [{ from: "Hugging Face (271 MB)", install }]);
}

/** @param {string} folder */
export async function importModel(folder) {
  const { env, stop } = await startOllama(folder);
  try {
    run(program(), ["create", MODEL], { cwd: path.join(folder, "source"), env, stdio: "ignore" });
  } finally {
    await stop();
  }
}

/** On a free port of loopback, with a throw-away home folder. */
export async function startOllama(models = installModel()) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  const url = `http://127.0.0.1:${String(port)}`;
  const env = { HOME: scratchFolder(), OLLAMA_HOST: url, OLLAMA_MODELS: models, OLLAMA_NO_CLOUD: "1" };
  const server = spawn(program(), ["serve"], { env, stdio: "ignore" });
  const exited = once(server, "exit");
  await until(() => fetch(url).catch(() => undefined), "Ollama");
  const stop = async () => {
    server.kill();
    await exited;
  };
  return { url, env, stop };
}
