// Refuses a VSIX that holds, imports or weighs more than it should.

import { strFromU8, unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { Problem } from "./system.mjs";

const FILES = [
  "[Content_Types].xml",
  "extension.vsixmanifest",
  "extension/LICENSE.txt",
  "extension/THIRD-PARTY-NOTICES.txt",
  "extension/changelog.md",
  "extension/config.schema.json",
  "extension/dist/bloodstream.wasm",
  "extension/dist/node.js",
  "extension/dist/rest.js",
  "extension/dist/web.js",
  "extension/dist/worker.js",
  "extension/media/glyph.svg",
  "extension/media/icon.png",
  "extension/package.json",
  "extension/readme.md",
];

/** Node's modules serve for the home folder, reading links and the worker thread. */
const IMPORTS = {
  "extension/dist/node.js": ["vscode", "./rest.js"],
  "extension/dist/rest.js": ["vscode", "node:fs/promises", "node:os", "node:worker_threads"],
  "extension/dist/worker.js": ["node:fs", "node:worker_threads"],
  "extension/dist/web.js": ["vscode"],
};

/** Ways to the network, or to more code, that need no import. */
const FORBIDDEN =
  /\b(?:fetch|import|importScripts|eval)\(|\b(?:XMLHttpRequest|WebSocket|EventSource|getBuiltinModule)\b/;

const NODE_BUNDLE_BYTES = 128 * 1024;
const VSIX_BYTES = 2_000_000;

/**
 * @param {string} vsix
 * @param {{ anySize?: boolean }} options
 */
export function checkPackage(vsix, { anySize } = {}) {
  const archive = readFileSync(vsix);
  const files = unzipSync(archive);
  const unexpected = Object.keys(files).filter((name) => !FILES.includes(name));
  const missing = FILES.filter((name) => !(name in files));
  const faults = [
    ...unexpected.map((name) => `${name} is not on the allowlist`),
    ...missing.map((name) => `${name} is missing`),
  ];
  for (const [name, allowed] of Object.entries(IMPORTS)) {
    const code = strFromU8(files[name] ?? new Uint8Array());
    for (const [, module = ""] of code.matchAll(/\brequire\("?(.*?)"?\)/g)) {
      if (!allowed.includes(module)) faults.push(`${name} imports ${module}`);
    }
    const forbidden = FORBIDDEN.exec(code);
    if (forbidden) faults.push(`${name} uses ${forbidden[0]}`);
  }
  const nodeBytes = (files["extension/dist/node.js"]?.length ?? 0) + (files["extension/dist/rest.js"]?.length ?? 0);
  if (nodeBytes > NODE_BUNDLE_BYTES) faults.push("the Node bundles are over 128 KiB together");
  if (!anySize && archive.length > VSIX_BYTES) faults.push(`it is ${String(archive.length)} bytes, over 2 MB`);
  if (faults.length > 0) throw new Problem(`${vsix} is refused: ${faults.join("; ")}.`);
}
