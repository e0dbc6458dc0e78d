// scripts/release [--untagged] [PART...]: builds what a release ships into dist/release, and publishes nothing.
// A part is a platform, or `common` for what is the same on all. By default it is all that this machine can build.

import { cpSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { packLauncherForNpm, packPlatformForNpm, packWheel, packZip } from "../lib/distributions.mjs";
import { buildLiveVsix, liveVsix } from "../lib/live-vsix.mjs";
import { liveProgram } from "../lib/live.mjs";
import { notices } from "../lib/notices.mjs";
import { buildablePlatforms, cargoBuild, platformNamed, PLATFORMS, programName } from "../lib/platforms.mjs";
import { fromRoot, fromTarget, output, Problem, say } from "../lib/system.mjs";
import { buildVsix, version, VSIX } from "../lib/vsix.mjs";

const FOLDER = fromRoot("dist/release");
/** The files that state the version besides extension/package.json, and how. */
const VERSIONS = {
  "Cargo.toml": `\nversion = "${version}"`,
  "extension/live/package.json": `"version": "${version}"`,
  "extension/plugin/.claude-plugin/plugin.json": `"version": "${version}"`,
  "CHANGELOG.md": `# Changelog\n\n## ${version}\n`,
};

/** @param {string[]} args */
export async function main(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { untagged: { type: "boolean" } },
    allowPositionals: true,
  });
  const parts = positionals.length > 0 ? positionals : ["common", ...buildablePlatforms()];
  const platforms = parts.filter((part) => part !== "common").map(platformNamed);
  checkVersions();
  if (!values.untagged) checkTag();
  mkdirSync(FOLDER, { recursive: true });
  if (parts.includes("common")) {
    await buildVsix({});
    keep(VSIX);
    packLauncherForNpm(FOLDER);
  }
  for (const platform of platforms) await release(platform);
  say(`The release is in ${FOLDER}`);
}

function checkVersions() {
  for (const [file, text] of Object.entries(VERSIONS)) {
    if (!readFileSync(fromRoot(file), "utf8").includes(text))
      throw new Problem(`${file} is not at version ${version}.`);
  }
}

function checkTag() {
  if (!output("git", ["tag", "--points-at", "HEAD"]).split("\n").includes(`v${version}`)) {
    throw new Problem(`The version is ${version}, and this commit has no tag v${version}. To try, add --untagged.`);
  }
  if (output("git", ["status", "--porcelain"]) !== "") throw new Problem("The files differ from the tagged commit.");
}

/** @param {import("../lib/platforms.mjs").Platform} platform */
async function release(platform) {
  const { target } = PLATFORMS[platform];
  say(`Building bloodstream for ${platform}`);
  cargoBuild(["--release", "--bin=bloodstream"], target);
  await buildLiveVsix({ target });
  keep(liveVsix(target));
  const scanner = fromTarget(target, "release", programName("bloodstream", target));
  const programs = [scanner, liveProgram({ target })];
  const build = {
    platform,
    programs: Object.fromEntries(programs.map((file) => [path.basename(file), readFileSync(file)])),
    licences: {
      LICENSE: readFileSync(fromRoot("LICENSE")),
      "THIRD-PARTY-NOTICES.txt": Buffer.from(notices(target, ["--features=live"])),
    },
  };
  for (const pack of [packZip, packWheel, packPlatformForNpm]) pack(build, FOLDER);
}

/** @param {string} file */
function keep(file) {
  cpSync(file, path.join(FOLDER, path.basename(file)));
}
