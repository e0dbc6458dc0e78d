// The extension obeys only the canvas's own messages.

import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { test } from "node:test";
import { fromRoot } from "../../scripts/lib/system.mjs";

const entryPoints = [fromRoot("extension/live/src/graphs/messages.ts")];
const [{ text }] = buildSync({ entryPoints, format: "esm", write: false }).outputFiles;
const { isMessage } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

test("a message needs a known name and exactly its own fields", () => {
  assert.ok(isMessage({ do: "decide", number: 1, approved: false, note: "" }));
  for (const message of [
    null,
    "run",
    { do: "constructor" },
    { do: "run" },
    { do: "openLog", file: "/etc/passwd" },
    { do: "decide", number: 1, approved: "no", note: "" },
    { do: "approveAll", numbers: [1.5] },
    { do: "openText", line: 0 },
  ]) {
    assert.equal(isMessage(message), false, JSON.stringify(message));
  }
});
