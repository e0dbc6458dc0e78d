// A real VS Code, served on loopback by code-server from a throw-away profile.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cached, conda } from "./cache.mjs";
import { scratchFolder, writeFiles } from "./scratch.mjs";
import { envWithPath, Problem, run, which, windows } from "./system.mjs";

/** Each code-server runs on one major version of Node. */
const RELEASES = [
  { vscode: "1.114", version: "4.114.0", node: 22, onConda: true },
  { vscode: "1.99", version: "4.99.4", node: 20, onConda: true },
  { vscode: "1.137", version: "4.137.0", node: 24, onConda: false },
];
const OWN_NODE = Number.parseInt(process.versions.node);

/** The built-in extensions that the tests meet. Each of the others would cost time in every window. */
const LEAN_BUILT_INS = [
  "git",
  "git-base",
  "json",
  "json-language-features",
  "markdown-basics",
  "markdown-language-features",
  "theme-defaults",
];

/** Installs the VS Code that `BLOODSTREAM_VSCODE` names or, by default, the quickest to install here. Gives its folder. */
export function installCodeServer() {
  if (windows) throw new Problem("code-server does not run on Windows. Use WSL for the editor tests.");
  const wanted = process.env.BLOODSTREAM_VSCODE;
  // micromamba can install whichever Node a release needs.
  const usable = which("micromamba") ? RELEASES : RELEASES.filter(({ node }) => node === OWN_NODE);
  const release = usable.find(({ vscode }) => !wanted || vscode === wanted);
  if (!release) {
    const choices = RELEASES.map(({ vscode, node }) => `${vscode} (Node ${String(node)})`).join(", ");
    throw new Problem(`code-server needs micromamba on PATH or a matching Node. BLOODSTREAM_VSCODE may be ${choices}.`);
  }
  const { version, node, onConda } = release;
  const npm = {
    from: "npm (about five minutes, once; it needs a C++ compiler and, on Linux, the krb5, secret and xkbfile headers)",
    /** @param {string} folder */
    install(folder) {
      // Resolving the peers of VS Code's own dependencies can send npm round in circles.
      const env = { ...envWithPath(path.join(folder, "bin")), npm_config_legacy_peer_deps: "true" };
      if (node !== OWN_NODE) {
        conda(`nodejs=${String(node)}`)?.install(folder);
        Object.assign(env, { npm_config_nodedir: folder, CPATH: path.join(folder, "include") });
      }
      writeFiles(folder, { "package.json": "{}" });
      run("npm", ["install", "--unsafe-perm", "--loglevel=error", `code-server@${version}`], { env, cwd: folder });
    },
  };
  return cached(`code-server-${version}`, [onConda ? conda(`code-server=${version}`) : undefined, npm]);
}

/**
 * A folder with links to the built-in extensions of a lean editor.
 * @param {string} installed the folder that conda or npm installed code-server into
 */
function linkLeanBuiltIns(installed) {
  const all = ["share", "node_modules"]
    .map((parent) => path.join(installed, parent, "code-server/lib/vscode/extensions"))
    .find((folder) => existsSync(folder));
  if (!all) throw new Problem(`${installed} has no built-in extensions.`);
  const chosen = scratchFolder();
  for (const name of LEAN_BUILT_INS) symlinkSync(path.join(all, name), path.join(chosen, name));
  return chosen;
}

/**
 * @param {string} profile
 * @param {Record<string, unknown>} settings
 */
export function writeSettings(profile, settings = {}) {
  const quiet = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "telemetry.telemetryLevel": "off",
    "files.autoSave": "off",
  };
  writeFiles(profile, { "data/User/settings.json": JSON.stringify({ ...quiet, ...settings }, null, 2) });
}

/** @param {string} profile */
export function profileArguments(profile) {
  return ["--user-data-dir", path.join(profile, "data"), "--extensions-dir", path.join(profile, "extensions")];
}

/**
 * @param {object} options
 * @param {string} options.profile a folder for everything the editor writes
 * @param {string[]} options.extensions VSIX files
 * @param {string} [options.password] only tests go without one
 * @param {string} [options.home]
 * @param {string} [options.port]
 * @param {boolean} [options.trustAll]
 * @param {boolean} [options.lean] whether to load few built-in extensions, and keep compiled code between windows
 */
export async function startCodeServer({ profile, extensions, password, home, port = "0", trustAll, lean }) {
  const installed = installCodeServer();
  const programs = [path.join(installed, "bin"), path.join(installed, "node_modules/.bin")];
  // The caller's own editor, if this is its terminal, must not be addressed.
  const inherited = Object.entries(envWithPath(...programs)).filter(
    ([name]) => !/^(VSCODE_|CODE_SERVER_|PORT$|.*PASSWORD$)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    ...(home && { HOME: home }),
    XDG_DATA_HOME: path.join(profile, "share"),
    ...(lean && { NODE_COMPILE_CACHE: path.join(profile, "compiled") }),
    EXTENSIONS_GALLERY: "{}",
    PASSWORD: password,
  };
  if (!existsSync(path.join(profile, "data"))) writeSettings(profile);
  const config = path.join(profile, "config.yaml");
  writeFileSync(config, `auth: ${password ? "password" : "none"}\n`);
  const common = ["--config", config, ...profileArguments(profile)];
  const installs = extensions.flatMap((vsix) => ["--install-extension", vsix]);
  run("code-server", [...common, ...installs], { env, stdio: ["ignore", "ignore", "inherit"] });

  const flags = [
    "--bind-addr",
    `127.0.0.1:${port}`,
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  if (trustAll) flags.push("--disable-workspace-trust");
  if (lean) flags.push("--builtin-extensions-dir", linkLeanBuiltIns(installed));
  // A process group of its own lets `stop` end the extension hosts too.
  const server = spawn("code-server", [...common, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(server, "exit");
  const kill = () => {
    if (server.pid && server.exitCode === null && server.signalCode === null) process.kill(-server.pid, "SIGKILL");
  };
  process.once("exit", kill);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(130));

  let log = "";
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        log = (log + String(chunk)).slice(-10_000);
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
        if (address) resolve(address);
      });
    }
    void exited.then(() => {
      reject(new Problem(`code-server did not start:\n${log}`));
    });
  });
  return {
    url,
    exited,
    async stop() {
      kill();
      await exited;
    },
  };
}
