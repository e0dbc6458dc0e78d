// Third-party notices for the crates and npm packages in a build. Refuses a licence that is not permissive.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fromRoot, output, Problem, readJson } from "./system.mjs";

/** In the order of preference, where a package offers a choice. */
const ALLOWED = ["MIT", "Apache-2.0", "BSD-3-Clause", "BSD-2-Clause", "ISC", "Zlib", "Unicode-3.0", "Unlicense"];

/** The npm packages that the extension's bundles may contain. */
export const BUNDLED_PACKAGES = ["birpc"];

/** @typedef {{ name: string, version: string, license: string | null, authors: string[], folder: string }} Dependency */
/** @typedef {{ name: string, version: string, license: string | null, authors: string[], manifest_path: string, source: string | null }} Crate */

/**
 * @param {string} target
 * @param {string[]} features cargo's flags for them
 * @param {string[]} npmPackages the names of those that the build contains
 */
export function notices(target, features, npmPackages = []) {
  /** @type {Map<string, string[]>} */
  const usersByText = new Map();
  const dependencies = [...linkedCrates(target, features), ...npmPackages.map(npmPackage)];
  const apache = dependencies.map(({ folder }) => path.join(folder, "LICENSE-APACHE")).find(existsSync);
  for (const dependency of dependencies) {
    const { name, version, license } = dependency;
    const licences = chooseLicences(license ?? "");
    if (!licences) throw new Problem(`${name} is under ${license ?? "no licence"}, which is not allowed.`);
    const text = licenceText(dependency, licences, apache);
    const users = usersByText.get(text) ?? [];
    usersByText.set(text, [...users, `${name} ${version} (${licences.join(", ")})`]);
  }
  const sections = [
    "Bloodstream includes the following third-party software and data.",
    `The o200k_base vocabulary, from OpenAI's tiktoken (MIT)\n\n${mit("2022 OpenAI, Shantanu Jain")}`,
    `The Rust standard library (MIT)\n\n${mit("The Rust Project Contributors")}`,
    ...[...usersByText].map(([text, users]) => `${users.join("\n")}\n\n${text}`),
  ];
  return `${sections.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

/**
 * The allowed licences that satisfy an SPDX expression of the form `(A OR B) AND C`.
 * @param {string} expression
 */
export function chooseLicences(expression) {
  const chosen = expression.split(" AND ").map((term) => {
    const offered = term.replace(/[()]/g, "").split(/ OR |\s*\/\s*/);
    return ALLOWED.find((licence) => offered.includes(licence));
  });
  return chosen.every((licence) => licence !== undefined) ? chosen : undefined;
}

/**
 * @param {string} target
 * @param {string[]} features
 * @returns {Dependency[]}
 */
function linkedCrates(target, features) {
  const tree = ["tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target];
  const lines = output("cargo", [...tree, ...features]).split("\n");
  const linked = new Set(lines.slice(1).map((line) => line.split(" ", 2).join(" ")));
  /** @type {unknown} */
  const metadata = JSON.parse(
    output("cargo", ["metadata", "--format-version=1", "--filter-platform", target, ...features]),
  );
  const { packages } = /** @type {{ packages: Crate[] }} */ (metadata);
  // The workspace's own crates have no source.
  const crates = packages.filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`));
  return crates.map((crate) => ({ ...crate, folder: path.dirname(crate.manifest_path) }));
}

/**
 * @param {string} name
 * @returns {Dependency}
 */
function npmPackage(name) {
  const folder = fromRoot("node_modules", name);
  const manifest = /** @type {{ version: string, license?: string }} */ (readJson(path.join(folder, "package.json")));
  return { name, version: manifest.version, license: manifest.license ?? null, authors: [], folder };
}

/**
 * @param {Dependency} dependency
 * @param {string[]} licences
 * @param {string | undefined} apache a file with that licence, which names no holder
 */
function licenceText({ name, authors, folder }, licences, apache) {
  const all = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => entry.name)
    .sort();
  const wanted = new RegExp(["notice", ...licences.map((licence) => licence.split("-")[0])].join("|"), "i");
  const named = all.filter((file) => wanted.test(file));
  const files = named.length >= licences.length ? named : all;
  if (files.length > 0) return files.map((file) => readFileSync(path.join(folder, file), "utf8").trim()).join("\n\n");
  // Some crates are published without their licence file.
  if (licences.join() === "Apache-2.0" && apache) return readFileSync(apache, "utf8").trim();
  if (licences.join() !== "MIT") throw new Problem(`${name} has no licence file to quote.`);
  return mit(authors.map((author) => author.replace(/ <.*>/, "")).join(", ") || `the ${name} authors`);
}

/** @param {string} holder */
function mit(holder) {
  return readFileSync(fromRoot("LICENSE"), "utf8")
    .replace(/^Copyright .*/m, `Copyright (c) ${holder}`)
    .trim();
}
