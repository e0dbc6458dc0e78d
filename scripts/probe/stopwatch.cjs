// The benchmark's measurements inside the extension host, which the probe shares with Bloodstream.

const { monitorEventLoopDelay } = require("node:perf_hooks");
const { setTimeout: sleep } = require("node:timers/promises");
const { setFlagsFromString } = require("node:v8");
const { runInNewContext } = require("node:vm");
const vscode = require("vscode");

const IN_FLIGHT = 512;
const KEYSTROKES = 1000;
const delays = monitorEventLoopDelay({ resolution: 1 });

/** Each gives a number, in milliseconds or MiB. @type {Record<string, () => Promise<number>>} */
exports.measurements = {
  walk: () => timed(bareWalk),
  /** The longest stall since this was last asked. */
  async stall() {
    const longest = delays.max / 1e6;
    delays.enable();
    await sleep(10);
    delays.reset();
    return longest;
  },
  /** The mean time that the editor takes to type one character and to tell the extensions. */
  async keystroke() {
    const total = await timed(async () => {
      for (let key = 1; key <= KEYSTROKES; key++) {
        await vscode.commands.executeCommand("type", { text: key % 50 === 0 ? "\n" : "." });
      }
    });
    await vscode.commands.executeCommand("workbench.action.files.revert");
    return total / KEYSTROKES;
  },
  async memoryAfterTenScans() {
    for (let scans = 0; scans < 10; scans++) await vscode.commands.executeCommand("bloodstream.scan");
    return memory();
  },
};

/** Resident, once threads have ended and garbage is collected. */
async function memory() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })");
  await sleep(1000);
  return process.memoryUsage.rss() / 2 ** 20;
}

/** @param {() => unknown} work */
async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Lists every folder and does nothing else. */
function bareWalk() {
  const waiting = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  let inFlight = 0;
  return new Promise((resolve, reject) => {
    const fill = () => {
      if (inFlight + waiting.length === 0) resolve(undefined);
      for (const folder of waiting.splice(Math.max(0, waiting.length + inFlight - IN_FLIGHT))) {
        inFlight++;
        vscode.workspace.fs.readDirectory(folder).then((entries) => {
          for (const [name, type] of entries) {
            if (type === vscode.FileType.Directory) waiting.push(folder.with({ path: `${folder.path}/${name}` }));
          }
          inFlight--;
          fill();
        }, reject);
      }
    };
    fill();
  });
}
