// The guides that work on the example show what their commands really print.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exampleWorkspace, scratchFolder } from "../../scripts/lib/scratch.mjs";
import { fromRoot, fromTarget } from "../../scripts/lib/system.mjs";

const COMMIT = "git init -b main && git add . && git -c user.name=a -c user.email=a@example.com commit -m a";

/** Each command of a page, with the stretches of its output that are shown. */
function examples(page) {
  const blocks = Array.from(readFileSync(fromRoot(page), "utf8").matchAll(/^```console\n([^]*?)^```/gm), (it) => it[1]);
  const sessions = blocks.flatMap((block) => block.split(/^\$ /m).slice(1));
  return sessions.map((session) => {
    const [command, ...lines] = session.split("\n");
    return { command, stretches: lines.join("\n").split(/^\.\.\.\n/m) };
  });
}

for (const page of ["docs/guides/ignored-file.md", "docs/guides/gate-pull-requests.md"]) {
  test(page, () => {
    const env = { PATH: `${fromTarget("debug")}:${process.env.PATH}`, HOME: scratchFolder() };
    const options = { cwd: exampleWorkspace(), env, shell: "/bin/sh", encoding: "utf8" };
    execSync(COMMIT, options);
    assert.ok(examples(page).length > 0);
    for (const { command, stretches } of examples(page)) {
      const { stdout } = spawnSync(command, options);
      for (const stretch of stretches) assert.ok(stdout.includes(stretch), `${command}\n${stretch}\n${stdout}`);
    }
  });
}
