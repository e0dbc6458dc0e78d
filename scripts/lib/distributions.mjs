// Packs the two programs as a zip, as npm packages and as a Python wheel. None needs Rust, or a script at install.

import { zipSync } from "fflate";
import { createHash } from "node:crypto";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { PLATFORMS } from "./platforms.mjs";
import { repositoryFields } from "./repository.mjs";
import { workspace } from "./scratch.mjs";
import { fromRoot, run } from "./system.mjs";
import { version } from "./vsix.mjs";

const NAME = "bloodstream";
const SUMMARY = "Shows which files your AI coding agents load, what they cost, and which silently fail";
const README = `# Bloodstream\n\n${SUMMARY}. Run \`bloodstream scan\` in a repository, or \`bloodstream --help\`.\n`;
const UNIX = 3;

/** @typedef {Record<string, Uint8Array>} Files */
/** @typedef {{ platform: import("./platforms.mjs").Platform, programs: Files, licences: Files }} Build */

/**
 * @param {Build} build
 * @param {string} folder
 */
export function packZip({ platform, programs, licences }, folder) {
  writeFileSync(path.join(folder, `${NAME}-${version}-${platform}.zip`), zip(programs, licences));
}

/**
 * @param {Build} build
 * @param {string} folder
 */
export function packWheel({ platform, programs, licences }, folder) {
  const { wheel } = PLATFORMS[platform];
  const [info, data] = [`${NAME}-${version}.dist-info`, `${NAME}-${version}.data`];
  const tags = wheel.split(".").map((tag) => `Tag: py3-none-${tag}\n`);
  const metadata = `Metadata-Version: 2.4\nName: ${NAME}\nVersion: ${version}\nSummary: ${SUMMARY}\nLicense-Expression: MIT\n`;
  const scripts = under(`${data}/scripts`, programs);
  const others = under(info, {
    ...under("licenses", licences),
    METADATA: Buffer.from(`${metadata}Description-Content-Type: text/markdown\n\n${README}`),
    WHEEL: Buffer.from(`Wheel-Version: 1.0\nGenerator: ${NAME}\nRoot-Is-Purelib: false\n${tags.join("")}`),
  });
  const record = Object.entries({ ...scripts, ...others }).map(
    ([name, bytes]) =>
      `${name},sha256=${createHash("sha256").update(bytes).digest("base64url")},${String(bytes.length)}\n`,
  );
  others[`${info}/RECORD`] = Buffer.from(`${record.join("")}${info}/RECORD,,\n`);
  writeFileSync(path.join(folder, `${NAME}-${version}-py3-none-${wheel}.whl`), zip(scripts, others));
}

/**
 * @param {Build} build
 * @param {string} folder
 */
export function packPlatformForNpm({ platform, programs, licences }, folder) {
  const [os, cpu] = platform.split("-");
  packForNpm({ name: `${NAME}-${platform}`, os: [os], cpu: [cpu] }, under("bin", programs), licences, folder);
}

/**
 * The package that people name. npm installs only the one dependency that fits their system.
 * @param {string} folder
 */
export function packLauncherForNpm(folder) {
  const names = [NAME, `${NAME}-live`];
  const manifest = {
    name: NAME,
    bin: Object.fromEntries(names.map((name) => [name, `${name}.cjs`])),
    optionalDependencies: Object.fromEntries(Object.keys(PLATFORMS).map((it) => [`${NAME}-${it}`, version])),
  };
  const launcher = readFileSync(fromRoot("scripts/lib/npm-launcher.cjs"));
  const launchers = Object.fromEntries(names.map((name) => [`${name}.cjs`, launcher]));
  packForNpm(manifest, launchers, { LICENSE: readFileSync(fromRoot("LICENSE")) }, folder);
}

/**
 * @param {object} manifest
 * @param {Files} executables
 * @param {Files} others
 * @param {string} folder
 */
function packForNpm(manifest, executables, others, folder) {
  const whole = { ...manifest, version, description: SUMMARY, license: "MIT", ...repositoryFields() };
  const cwd = workspace({
    "package.json": JSON.stringify(whole, null, 2),
    "README.md": README,
    ...executables,
    ...others,
  });
  for (const name of Object.keys(executables)) chmodSync(path.join(cwd, name), 0o755);
  run("npm", ["pack", "--loglevel=error", "--pack-destination", folder], { cwd });
}

/**
 * @param {Files} executables
 * @param {Files} others
 */
function zip(executables, others) {
  /** @type {(files: Files, mode: number) => import("fflate").Zippable} */
  const withMode = (files, mode) =>
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, [bytes, { os: UNIX, attrs: mode << 16 }]]));
  return zipSync({ ...withMode(executables, 0o100755), ...withMode(others, 0o100644) });
}

/** @type {(folder: string, files: Files) => Files} */
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}/${name}`, bytes]));
