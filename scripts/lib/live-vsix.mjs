// Assembles Bloodstream Live's extension, with its program inside, and packs it for one platform.

import { createVSIX } from "@vscode/vsce";
import { unzipSync } from "fflate";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { bundleLive } from "./bundle.mjs";
import { buildLive } from "./live.mjs";
import { notices } from "./notices.mjs";
import { addRepository } from "./repository.mjs";
import { fromRoot, output, Problem, say } from "./system.mjs";
import { version } from "./vsix.mjs";

const STAGE = fromRoot("dist/live");

/** Each shipped file that is a plain copy, and where it comes from. */
const COPIES = {
  "package.json": "extension/live/package.json",
  "README.md": "extension/live/README.md",
  "CHANGELOG.md": "CHANGELOG.md",
  LICENSE: "LICENSE",
  "media/icon.png": "extension/media/icon.png",
  "media/glyph.svg": "extension/live/media/glyph.svg",
};
/** The copies, the program, six bundles, the notices and the two files that every VSIX has. */
const FILE_COUNT = Object.keys(COPIES).length + 10;

/** @param {string} [target] Rust's name for the platform; by default this machine's */
export function liveVsix(target = hostTarget()) {
  return fromRoot(`dist/bloodstream-live-${version}-${editorPlatform(target)}.vsix`);
}

/** @param {{ fast?: boolean, target?: string }} options */
export async function buildLiveVsix({ fast, target }) {
  const program = buildLive({ fast, target });
  const triple = target ?? hostTarget();
  say("Packing Bloodstream Live");
  rmSync(STAGE, { recursive: true, force: true });
  for (const [to, from] of Object.entries(COPIES)) cpSync(fromRoot(from), path.join(STAGE, to));
  cpSync(program, path.join(STAGE, "bin", path.basename(program)));
  const npmPackages = await bundleLive(path.join(STAGE, "dist"));
  writeFileSync(path.join(STAGE, "THIRD-PARTY-NOTICES.txt"), notices(triple, ["--features=live"], npmPackages));
  writeFileSync(path.join(STAGE, ".vscodeignore"), "");
  addRepository(path.join(STAGE, "package.json"));
  const packagePath = liveVsix(triple);
  await createVSIX({
    cwd: STAGE,
    packagePath,
    target: editorPlatform(triple),
    dependencies: false,
    allowMissingRepository: true,
  });
  const files = Object.keys(unzipSync(readFileSync(packagePath)));
  if (files.length !== FILE_COUNT) throw new Problem(`${packagePath} is refused, since it holds ${files.join(", ")}.`);
}

function hostTarget() {
  return output("rustc", ["--print", "host-tuple"]).trim();
}

/** @param {string} target */
function editorPlatform(target) {
  const system = target.includes("windows") ? "win32" : target.includes("darwin") ? "darwin" : "linux";
  return `${system}-${target.startsWith("aarch64") ? "arm64" : "x64"}`;
}
