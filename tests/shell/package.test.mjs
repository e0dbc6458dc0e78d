// The checks that guard the VSIX must refuse what they are there to refuse.

import { strToU8, unzipSync, zipSync } from "fflate";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { chooseLicences } from "../../scripts/lib/notices.mjs";
import { checkPackage } from "../../scripts/lib/package-check.mjs";
import { scratchFolder } from "../../scripts/lib/scratch.mjs";
import { fromRoot } from "../../scripts/lib/system.mjs";
import { VSIX } from "../../scripts/lib/vsix.mjs";

const files = unzipSync(readFileSync(VSIX));

const WASM = "extension/dist/bloodstream.wasm";
const BUNDLES = Object.keys(files).filter((name) => name.endsWith(".js"));

/** Checks a copy of the VSIX in which some files are replaced, or left out where the contents are undefined. */
function checkChanged(changes) {
  // The copy is not compressed, so the real wasm would put it over the size limit.
  const copy = { ...files, [WASM]: new Uint8Array(), ...changes };
  const kept = Object.entries(copy).filter(([, contents]) => contents !== undefined);
  const file = path.join(scratchFolder(), "changed.vsix");
  writeFileSync(file, zipSync(Object.fromEntries(kept), { level: 0 }));
  checkPackage(file);
}

test("the package check accepts the package as it is, so each refusal below is due to its change", () => {
  checkChanged({});
});

test("the package check notices each file that is left out", () => {
  for (const name of Object.keys(files)) {
    assert.throws(
      () => checkChanged({ [name]: undefined }),
      (error) => error.message.endsWith(`refused: ${name} is missing.`),
    );
  }
});

test("the package holds each file that its manifest names", () => {
  const manifest = JSON.parse(Buffer.from(files["extension/package.json"]).toString());
  const named = new Set(JSON.stringify(manifest).match(/(?<=")(\.\/[\w./-]+|[\w.-]+\/[\w./-]+\.(js|png|svg))(?=")/g));
  assert.ok(named.has(manifest.main) && named.has(manifest.browser) && named.has(manifest.icon));
  for (const file of named) assert.ok(path.posix.join("extension", file) in files, `${file} is not in the package`);
});

test("no bundle may start a program, open a socket or load more code", () => {
  assert.ok(BUNDLES.length > 0);
  const imports = ["child_process", "net", "http", "https", "dgram", "vm"].map((name) => `require("node:${name}")`);
  const calls = ["fetch(url)", "new WebSocket(url)", "new XMLHttpRequest()", "import(url)", "eval(text)"];
  for (const bundle of BUNDLES) {
    for (const code of [...imports, ...calls]) {
      const changes = { [bundle]: strToU8(code) };
      assert.throws(() => checkChanged(changes), /\.js (imports|uses) /, `${code} in ${bundle}`);
    }
  }
});

for (const [name, contents, refusal] of [
  ["extension/notes.txt", strToU8("x"), /notes\.txt is not on the allowlist/],
  ["extension/dist/node.js", strToU8('require("node:child_process")'), /imports node:child_process/],
  ["extension/dist/node.js", strToU8("require(name)"), /imports name/],
  ["extension/dist/web.js", strToU8('require("node:os")'), /imports node:os/],
  ["extension/dist/worker.js", strToU8("fetch(url)"), /uses fetch/],
  ["extension/dist/node.js", new Uint8Array(128 * 1024 + 1), /over 128 KiB/],
  [WASM, randomBytes(2_000_000), /over 2 MB/],
]) {
  test(`the package check says ${refusal.source}`, () => {
    assert.throws(() => checkChanged({ [name]: contents }), refusal);
  });
}

test("the licence check takes a permissive choice and refuses the rest", () => {
  assert.deepEqual(chooseLicences("Apache-2.0 OR MIT"), ["MIT"]);
  assert.deepEqual(chooseLicences("(MIT OR Apache-2.0) AND Unicode-3.0"), ["MIT", "Unicode-3.0"]);
  for (const refused of ["GPL-3.0-only", "MIT AND GPL-2.0-only", ""]) assert.equal(chooseLicences(refused), undefined);
});

test("the notices name the vocabulary and the linked crates, and no build tool", () => {
  const notices = Buffer.from(files["extension/THIRD-PARTY-NOTICES.txt"]).toString();
  for (const shipped of [/o200k_base/, /^jsonc-parser /m, /^wasm-bindgen /m]) assert.match(notices, shipped);
  assert.doesNotMatch(notices, /^(syn|rayon|tempfile) /m);
});

test("the extension and the crate have one version", () => {
  const { version } = JSON.parse(Buffer.from(files["extension/package.json"]).toString());
  assert.equal(/^version = "(.*)"/m.exec(readFileSync(fromRoot("Cargo.toml"), "utf8"))[1], version);
});
