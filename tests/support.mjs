// Test data that the shell's and the editor's tests share.

export { workspace, writeFiles } from "../scripts/lib/scratch.mjs";

/** A copy of a wasm module in which one exported function begins with `unreachable`. */
export function withTrap(wasm, exportName) {
  const bytes = Buffer.from(wasm);
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value += (bytes[at] & 127) * 2 ** shift;
      if (bytes[at++] < 128) return value;
    }
  };
  const skip = (length) => (at += length);
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function");
  const EXPORTS = 7;
  const CODE = 10;
  const UNREACHABLE = 0;
  let index;
  for (;;) {
    const section = bytes[at++];
    const end = number() + at;
    if (section === EXPORTS) {
      at = bytes.indexOf(String.fromCharCode(exportName.length) + exportName + "\0", at) + exportName.length + 2;
      index = number() - imported.length;
    } else if (section === CODE) {
      number();
      for (let body = 0; body < index; body++) skip(number());
      const bodyEnd = number() + at;
      // No locals, and nothing but traps before the closing `end`.
      return bytes.fill(UNREACHABLE, at, bodyEnd - 1);
    }
    at = end;
  }
}

/** Secrets in every kind of place that a scan reads. None may be shown or exported. */
export const SECRETS = {
  "AGENTS.md": "CANARY-body is said twice, on purpose.\n\nCANARY-body is said twice, on purpose.\n",
  ".claude/skills/deploy/SKILL.md": "---\nname: deploy\ndescription: CANARY-description\n---\nCANARY-skill\n",
  ".vscode/mcp.json": JSON.stringify({
    inputs: [{ id: "key", type: "promptString", default: "CANARY-default" }],
    servers: {
      local: { command: "CANARY-command", args: ["CANARY-argument"], env: { API_TOKEN: "CANARY-environment" } },
      remote: { type: "http", url: "https://CANARY.example/mcp", headers: { Authorization: "Bearer CANARY-header" } },
    },
  }),
  ".mcp.json": '{ "mcpServers": { "broken": { "command": CANARY-unquoted } } }',
};
