// Every relative link in the manual leads to a file that exists, and every anchor to one of its headings.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fromRoot } from "../../scripts/lib/system.mjs";

const docs = readdirSync(fromRoot("docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "extension/README.md", ...docs.map((name) => `docs/${name}`)];

/** A page without its fenced code, where links and headings are only examples. */
function prose(file) {
  return readFileSync(file, "utf8").replace(/^(`{3,})[^]*?^\1$/gm, "");
}

function relativeLinks(file) {
  const text = prose(file).replace(/`[^`]*`/g, "");
  const targets = Array.from(text.matchAll(/\]\(([^)]+)\)/g), (match) => match[1]);
  return targets.filter((target) => !/^[a-z]+:/.test(target));
}

/** The anchors that GitHub gives to a page's headings. */
function anchors(file) {
  const headings = Array.from(prose(file).matchAll(/^#+ (.+)$/gm), (match) => match[1].toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-"));
}

function resolves(file, link) {
  const [name, anchor] = link.split("#");
  const target = name === "" ? file : path.resolve(path.dirname(file), name);
  return existsSync(target) && (anchor === undefined || anchors(target).includes(anchor));
}

test("every relative link and anchor in the manual resolves", () => {
  const links = PAGES.flatMap((page) => relativeLinks(fromRoot(page)).map((link) => ({ page, link })));
  assert.ok(links.length > 0);
  const broken = links.filter(({ page, link }) => !resolves(fromRoot(page), link));
  assert.deepEqual(broken, []);
});

test("a link to a missing file or heading does not resolve", () => {
  assert.ok(!resolves(fromRoot("README.md"), "docs/gone.md"));
  assert.ok(!resolves(fromRoot("README.md"), "docs/limits.md#gone"));
});
