// Bundles the shell: two files for Node hosts, one for their worker thread, one for the web worker host.
// Live's shell is one more.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { BUNDLED_PACKAGES } from "./notices.mjs";
import { fromRoot, Problem } from "./system.mjs";
import { WASM_FILE } from "./wasm.mjs";

/** @param {string} folder */
export async function bundle(folder) {
  const plugins = [generated({ glue: await glueFactory(), "blank-pages": await blankPages() }), editorApi];
  /** @type {[string, string, import("esbuild").Platform][]} */
  const bundles = [
    ["node.js", "node/main.ts", "node"],
    ["rest.js", "node/rest.ts", "node"],
    ["worker.js", "node/worker.ts", "node"],
    ["web.js", "web/main.ts", "browser"],
  ];
  for (const [name, entry, platform] of bundles) {
    const { metafile } = await build({
      absWorkingDir: fromRoot("extension"),
      entryPoints: [`src/${entry}`],
      outfile: `${folder}/${name}`,
      bundle: true,
      format: "cjs",
      target: "es2022",
      external: ["./rest.js"],
      metafile: true,
      platform,
      plugins,
      logOverride: { "import-is-undefined": "error" },
    });
    const foreign = Object.keys(metafile.inputs).find(lacksNotice);
    if (foreign) throw new Problem(`${name} would ship ${foreign}, which the third-party notices do not cover.`);
  }
}

/**
 * Gives the names of the npm packages that went in, for the third-party notices.
 * @param {string} folder
 */
export async function bundleLive(folder) {
  const common = { absWorkingDir: fromRoot("extension/live"), outdir: folder, bundle: true, target: "es2022" };
  const shell = await build({
    ...common,
    entryPoints: ["src/main.ts"],
    platform: "node",
    plugins: [editorApi],
    metafile: true,
  });
  const pages = await build({
    ...common,
    entryPoints: [
      ...["canvas", "chat"].map((out) => ({ in: `pages/${out}/main.tsx`, out })),
      ...["canvas", "chat", "companion"].map((out) => ({ in: `pages/styles/${out}.css`, out })),
    ],
    minify: true,
    metafile: true,
  });
  const inputs = [shell, pages].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = inputs.flatMap(
    (input) => /node_modules\/((.*node_modules\/)?(@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? [],
  );
  return [...new Set(packages)];
}

/**
 * Whether a bundled file comes from an npm package that the third-party notices leave out.
 * @param {string} input
 */
function lacksNotice(input) {
  const inPackage = input.split("node_modules/").slice(1).at(-1);
  return inPackage !== undefined && !BUNDLED_PACKAGES.some((name) => inPackage.startsWith(`${name}/`));
}

/** wasm-bindgen's glue keeps its instance in a variable; inside a function, each instance gets its own. */
async function glueFactory() {
  const { outputFiles } = await build({
    absWorkingDir: fromRoot("pkg"),
    entryPoints: ["bloodstream.js"],
    bundle: true,
    format: "iife",
    globalName: "glue",
    // The shell always hands over a compiled module, so the glue's own ways to fetch one are cut off.
    define: { "import.meta.url": "undefined", fetch: "undefined" },
    write: false,
  });
  return `export default function () {\n${outputFiles[0]?.text ?? ""}\nreturn glue;\n}`;
}

/** Rendered now, so that opening the view loads no wasm. */
async function blankPages() {
  const core = await import("bloodstream-core");
  core.initSync({ module: readFileSync(WASM_FILE) });
  const stylesheet = readFileSync(fromRoot("extension/src/view.css"), "utf8");
  const hash = createHash("sha256").update(stylesheet).digest("base64");
  return `export default ${JSON.stringify(core.blankPages(stylesheet, hash))};`;
}

/**
 * Serves the modules that extension/src/generated.d.ts declares.
 * @param {Record<string, string>} modules
 * @returns {import("esbuild").Plugin}
 */
function generated(modules) {
  const namespace = "generated";
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: /^generated:/ }, ({ path }) => ({ path: path.slice(namespace.length + 1), namespace }));
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: modules[path] }));
    },
  };
}

/**
 * Hands the API over whole, as a default import: for `import *`, esbuild copies its hundreds of properties at activation.
 * @type {import("esbuild").Plugin}
 */
const editorApi = {
  name: "vscode",
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === "api" ? { path, external: true } : { path, namespace: "api" },
    );
    build.onLoad({ filter: /./, namespace: "api" }, () => ({ contents: 'export default require("vscode");' }));
  },
};
