// Assembles the extension in dist/extension and packs it.

import { createVSIX } from "@vscode/vsce";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { bundle } from "./bundle.mjs";
import { BUNDLED_PACKAGES, notices } from "./notices.mjs";
import { checkPackage } from "./package-check.mjs";
import { addRepository } from "./repository.mjs";
import { fromRoot, readJson, say } from "./system.mjs";
import { buildWasm, WASM_FILE, WASM_TARGET } from "./wasm.mjs";

export const { version } = /** @type {{ version: string }} */ (readJson(fromRoot("extension/package.json")));
export const STAGE = fromRoot("dist/extension");
export const VSIX = fromRoot(`dist/bloodstream-${version}.vsix`);

/** Each shipped file that is a plain copy, and where it comes from. */
const COPIES = {
  "package.json": "extension/package.json",
  "README.md": "extension/README.md",
  "CHANGELOG.md": "CHANGELOG.md",
  LICENSE: "LICENSE",
  "config.schema.json": "schemas/config.schema.json",
  media: "extension/media",
  "dist/bloodstream.wasm": WASM_FILE,
};

/** @param {{ fast?: boolean }} options */
export async function buildVsix({ fast }) {
  buildWasm({ fast });
  say("Packing the extension");
  rmSync(STAGE, { recursive: true, force: true });
  for (const [to, from] of Object.entries(COPIES)) cpSync(fromRoot(from), path.join(STAGE, to), { recursive: true });
  const thirdParty = notices(WASM_TARGET, ["--no-default-features"], BUNDLED_PACKAGES);
  writeFileSync(path.join(STAGE, "THIRD-PARTY-NOTICES.txt"), thirdParty);
  writeFileSync(path.join(STAGE, ".vscodeignore"), "");
  addRepository(path.join(STAGE, "package.json"));
  await bundle(path.join(STAGE, "dist"));
  await createVSIX({ cwd: STAGE, packagePath: VSIX, dependencies: false, allowMissingRepository: true });
  checkPackage(VSIX, { anySize: fast });
}
