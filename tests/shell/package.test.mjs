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

for (const [name, contents, refusal] of [
  ["extension/notes.txt", strToU8("x"), /notes\.txt is not on the allowlist/],
  ["extension/media/glyph.svg", undefined, /glyph\.svg is missing/],
  ["extension/dist/node.js", strToU8('require("node:child_process")'), /imports node:child_process/],
  ["extension/dist/node.js", strToU8("require(name)"), /imports name/],
  ["extension/dist/web.js", strToU8('require("node:os")'), /imports node:os/],
  ["extension/dist/worker.js", strToU8("fetch(url)"), /uses fetch/],
  ["extension/dist/node.js", new Uint8Array(128 * 1024 + 1), /over 128 KiB/],
  ["extension/dist/bloodstream.wasm", randomBytes(2_000_000), /over 2 MB/],
]) {
  test(`the package check says ${refusal.source}`, () => {
    const changed = { ...files, [name]: contents };
    if (!contents) delete changed[name];
    const file = path.join(scratchFolder(), "changed.vsix");
    writeFileSync(file, zipSync(changed, { level: 0 }));
    assert.throws(() => checkPackage(file), refusal);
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
