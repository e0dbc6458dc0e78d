// Opens both packages in a real editor whose login shell has the real agents on PATH.

import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { liveVsix } from "../../../scripts/lib/live-vsix.mjs";
import { alsoInstalled, editorTest, until, workspace } from "../../editor/harness.mjs";

alsoInstalled.push(liveVsix());

const searched = process.env.PATH.split(":");
export const agents = searched.find((folder) => existsSync(path.join(folder, "claude")));
/** A link to the folder of agents that a test has installed, since the editor asks the login shell for PATH only once. */
const installed = path.join(workspace({}), "bin");

/** The adapters' folder also has a `codex`, which cannot run. */
const adapters = searched.find((folder) => existsSync(path.join(folder, "codex-acp")));
const onlyAdapters = workspace(
  Object.fromEntries(["codex-acp", "claude-agent-acp"].map((name) => [name, { link: path.join(adapters, name) }])),
);

export function install(folder) {
  rmSync(installed, { force: true });
  symlinkSync(folder, installed);
}

export function liveTest(name, body) {
  const PATH = searched.map((it) => ({ [agents]: installed, [adapters]: onlyAdapters })[it] ?? it).join(":");
  const profile = { ".profile": `export PATH='${PATH}' OPENAI_API_KEY=made-up XDG_DATA_HOME="$HOME/.local/share"\n` };
  editorTest(name, (open, lab, t) => {
    install(agents);
    const withAgents = (folder, { settings, machine, personal } = {}) =>
      open(folder, { settings, machine, personal: { ...profile, ...personal } });
    return body(withAgents, lab, t);
  });
}

export const dialog = (editor) => editor.page.locator(".monaco-dialog-box");
export const saved = (file) => until(() => existsSync(file) && readFileSync(file, "utf8"));
