// The benchmark of the command line: whole processes beside agnix and `find`, then growth with the input.

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { cached } from "./cache.mjs";
import { hyperfine, MIB, row } from "./hyperfine.mjs";
import { scratchFolder, workspace, writeFiles } from "./scratch.mjs";
import { fromRoot, output, Problem, readJson, run, say } from "./system.mjs";

const AGNIX = "0.59.3";

/** @param {string[]} args */
export function benchCli(args) {
  const options = /** @type {const} */ ({ runs: { type: "string", default: "10" }, "no-build": { type: "boolean" } });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const repositories = positionals.flatMap(repositoriesIn);
  if (!values["no-build"]) run("cargo", ["build", "--release", "--locked", "--quiet"]);
  const scan = [fromRoot("target/release/bloodstream"), "scan", "--format", "json"];
  const env = { PATH: process.env.PATH, HOME: scratchFolder() };

  /** @type {(command: string[], cwd: string) => import("./hyperfine.mjs").Figures} */
  const measure = (command, cwd) => hyperfine(command, values.runs, { cwd, env });
  // A run that failed early would look fast, so each tree is first scanned in earnest.
  /** @type {(cwd: string) => { sources: unknown[], complete: boolean, coverage: { foldersListed: number, bytesRead: number } }} */
  const report = (cwd) => {
    const file = path.join(scratchFolder(), "report.json");
    writeFileSync(file, output(scan[0] ?? "", [...scan.slice(1), "--fail-on", "never"], { cwd, env }));
    return /** @type {never} */ (readJson(file));
  };

  if (repositories.length === 0) say("No folder of repositories was given, so the comparison with agnix is left out");
  else {
    const agnix = [installAgnix(), "--format", "json", "."];
    row("Repository", "sources", "find ms", "agnix ms", "ours ms", "agnix/ours", "ours/find");
    const ratios = repositories.map((folder) => {
      const sources = report(folder).sources.length;
      const [find = NaN, peer = NaN, ours = NaN] = [["find", "."], agnix, scan].map((c) => measure(c, folder).ms);
      row(path.basename(folder), String(sources), find, peer, ours, peer / ours, ours / find);
      return { peer: peer / ours, find: ours / find };
    });
    const peer = ratios.map((ratio) => ratio.peer);
    const find = ratios.map((ratio) => ratio.find);
    row("Geometric mean", "", "", "", "", geometricMean(peer), geometricMean(find));
    row("Worst", "", "", "", "", Math.min(...peer), Math.max(...find));
  }

  row("\nGenerated tree".padEnd(31), "folders", "sources", "text MiB", "ms", "peak MiB", "allowed MiB");
  const [small, large] = [1, 10].map((scale) => {
    const folder = monorepo(50 * scale);
    const { sources, complete, coverage } = report(folder);
    if (!complete) throw new Problem("The scan of the generated tree was partial.");
    const text = coverage.bytesRead / MIB;
    const figures = measure(scan, folder);
    row(
      `${String(scale)}×`,
      String(coverage.foldersListed),
      String(sources.length),
      text,
      figures.ms,
      figures.mib,
      64 + 3 * text,
    );
    return figures;
  });
  if (small && large) row("Growth", "", "", "", large.ms / small.ms, large.mib / small.mib);
}

/** @param {string} folder */
function repositoriesIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const found = entries.filter((entry) => entry.isDirectory()).map((entry) => path.resolve(folder, entry.name));
  if (found.length === 0) throw new Problem(`${folder} is not a folder that holds repositories.`);
  return found;
}

/** PyPI has the current native binary. */
function installAgnix() {
  /** @param {string} folder */
  const install = (folder) =>
    void run("python3", ["-m", "pip", "install", "--quiet", "--target", folder, `agnix==${AGNIX}`]);
  return path.join(cached(`agnix-${AGNIX}`, [{ from: "PyPI", install }]), "bin/agnix");
}

/**
 * Each package has 64 folders and 17 sources, of which six are instructions that need a prediction of their own.
 * @param {number} packages
 */
function monorepo(packages) {
  /** @type {(subject: string, lines: number) => string} */
  const prose = (subject, lines) =>
    Array.from(
      { length: lines },
      (_, n) => `- Rule ${String(n)} of ${subject}: keep each change small, and run its tests.\n`,
    ).join("");
  const root = workspace({ "AGENTS.md": prose("the root", 100), "CLAUDE.md": "@AGENTS.md\n" });
  for (let index = 0; index < packages; index++) {
    const name = `package-${String(index)}`;
    /** @type {import("./scratch.mjs").Files} */
    const files = { ".mcp.json": JSON.stringify({ mcpServers: { [name]: { command: "serve" } } }) };
    for (const folder of [".", "src/area-0", "src/area-1"]) {
      files[`${folder}/AGENTS.md`] = `See [the code](index.js).\n\n${prose(`${name} in ${folder}`, 60)}`;
      files[`${folder}/CLAUDE.md`] = "@AGENTS.md\n";
      files[`${folder}/index.js`] = "";
    }
    for (let n = 0; n < 5; n++) {
      const topic = `${name}-topic-${String(n)}`;
      files[`.claude/skills/${topic}/SKILL.md`] =
        `---\nname: ${topic}\ndescription: Work on ${topic}.\n---\n${prose(topic, 80)}`;
      files[`.claude/rules/${topic}.md`] =
        `---\npaths: ["src/area-${String(n)}/**/*.js"]\n---\n${prose(`the rules on ${topic}`, 20)}`;
    }
    for (let file = 0; file < 192; file++) {
      files[`src/area-${String(file % 6)}/part-${String(file % 48)}/module-${String(file)}.js`] = "";
    }
    writeFiles(path.join(root, name), files);
  }
  return root;
}

/** @param {number[]} values */
function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
