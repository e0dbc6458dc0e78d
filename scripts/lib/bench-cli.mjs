// The benchmark of the command line: whole processes beside agnix and `find`, then growth with the input.

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { cached } from "./cache.mjs";
import { hyperfine, MIB, row } from "./hyperfine.mjs";
import { scratchFolder, workspace, writeFiles } from "./scratch.mjs";
import { fromRoot, output, Problem, readJson, run, say } from "./system.mjs";

const AGNIX = "0.59.3";

/** @typedef {(name: string) => [path: string, text: string]} FileOf */

/** @type {FileOf} */
const skill = (name) => [
  `.claude/skills/${name}/SKILL.md`,
  `---\nname: ${name}\ndescription: Work on ${name}.\n---\nDo it.\n`,
];
/** @type {FileOf} */
const rule = (name) => [`.claude/rules/${name}.md`, `Keep to the rule of ${name}.\n`];
/** @type {FileOf} */
const instructions = (name) => ["AGENTS.md", `Keep to the rules of ${name}.\n`];

/** Each of N files in the root could apply in each of N packages. @type {[string, number, FileOf, FileOf][]} */
const SHAPES = [
  ["compare", 100, skill, instructions],
  ["Skills, and packages' skills", 40, skill, skill],
  ["Rules, and packages' files", 50, rule, instructions],
];

/** @param {string[]} args */
export function benchCli(args) {
  const options = /** @type {const} */ ({
    runs: { type: "string", default: "10" },
    "no-build": { type: "boolean" },
    program: { type: "string" },
  });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const repositories = positionals.flatMap(repositoriesIn);
  if (!values["no-build"] && !values.program) run("cargo", ["build", "--release", "--locked", "--quiet"]);
  const program = values.program ?? fromRoot("target/release/bloodstream");
  const scan = [program, "scan", "--format", "json"];
  const env = { PATH: process.env.PATH, HOME: scratchFolder() };

  /** @type {(command: string[], cwd: string) => import("./hyperfine.mjs").Figures} */
  const measure = (command, cwd) => hyperfine(command, values.runs, { cwd, env });
  // A run that failed early would look fast, so each tree is first scanned in earnest.
  /** @type {(cwd: string) => { sources: { path: string }[], complete: boolean, coverage: { foldersListed: number, bytesRead: number } }} */
  const report = (cwd) => {
    const file = path.join(scratchFolder(), "report.json");
    writeFileSync(file, output(scan[0] ?? "", [...scan.slice(1), "--fail-on", "never"], { cwd, env }));
    return /** @type {never} */ (readJson(file));
  };

  if (repositories.length === 0) say("No folder of repositories was given, so the comparison with agnix is left out");
  else {
    const agnix = [installAgnix(), "--format", "json", "."];
    row(
      "Repository",
      "sources",
      "find ms",
      "agnix ms",
      "ours ms",
      "agnix/ours",
      "ours/find",
      "agnix/text",
      "only/find",
    );
    const ratios = repositories.map((folder) => {
      const { sources } = report(folder);
      const commands = [
        ["find", "."],
        agnix,
        scan,
        [program, "scan"],
        [program, "scan", "--only", sources[0]?.path ?? "."],
      ];
      const [find = NaN, peer = NaN, ours = NaN, text = NaN, only = NaN] = commands.map((it) => measure(it, folder).ms);
      const ratios = [peer / ours, ours / find, peer / text, only / find];
      row(path.basename(folder).slice(0, 29), String(sources.length), find, peer, ours, ...ratios);
      return ratios;
    });
    const columns = [0, 1, 2, 3].map((column) => ratios.map((it) => it[column] ?? NaN));
    row("Geometric mean", "", "", "", "", ...columns.map(geometricMean));
    row("Least", "", "", "", "", ...columns.map((all) => Math.min(...all)));
    row("Most", "", "", "", "", ...columns.map((all) => Math.max(...all)));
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

  row("\nShape".padEnd(31), "N", "ms at N", "ms at 10 N", "growth");
  for (const [name, count, rootFile, packageFile] of SHAPES) {
    const [few = NaN, many = NaN] = [count, 10 * count].map((size) => {
      const folder = crossed(size, rootFile, packageFile);
      if (name !== "compare") return measure(scan, folder).ms;
      const stored = path.join(scratchFolder(), "scan.json");
      writeFileSync(stored, JSON.stringify(report(folder)));
      return measure([program, "compare", stored, stored], folder).ms;
    });
    row(name, String(count), few, many, many / few);
  }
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

/**
 * @param {number} size
 * @param {FileOf} rootFile
 * @param {FileOf} packageFile
 */
function crossed(size, rootFile, packageFile) {
  const root = scratchFolder();
  for (let index = 0; index < size; index++) {
    const name = `package-${String(index)}`;
    writeFiles(root, Object.fromEntries([rootFile(`topic-${String(index)}`)]));
    writeFiles(path.join(root, name), Object.fromEntries([packageFile(name)]));
  }
  return root;
}

/** @param {number[]} values */
function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
