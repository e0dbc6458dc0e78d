// The repository's address is known only where a workflow builds, so no tracked manifest promises one.

import { writeFileSync } from "node:fs";
import { readJson } from "./system.mjs";

export function repositoryFields() {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!server || !name) return {};
  return { repository: { type: "git", url: `${server}/${name}.git` }, bugs: { url: `${server}/${name}/issues` } };
}

/** @param {string} manifest a staged copy */
export function addRepository(manifest) {
  writeFileSync(
    manifest,
    JSON.stringify({ .../** @type {object} */ (readJson(manifest)), ...repositoryFields() }, null, 2),
  );
}
