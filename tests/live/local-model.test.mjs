// The local model's requests: the protocol against a real Ollama, and the faults against a stand-in.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { MODEL, startOllama } from "../../scripts/lib/ollama.mjs";
import { json, listen, Sandbox } from "./support.mjs";

/** Gives every message, the answer last. */
async function serve(request) {
  const child = new Sandbox().start("serve");
  child.stdin.write(`${json({ protocol: 1, ...request })}\n`);
  const errors = text(child.stderr);
  const messages = [];
  for await (const line of createInterface({ input: child.stdout })) messages.push(JSON.parse(line));
  assert.doesNotMatch(json(messages.at(-1)) + (await errors), /CANARY/);
  return messages;
}

const serverAt = (address, model = MODEL, timeoutSeconds = 120) => ({ address, model, timeoutSeconds });
const shorten = async (server, text = "Be brief, and be short.\n") =>
  (await serve({ ask: "propose", server, name: "AGENTS.md", text, job: { do: "shorten", lines: null } })).at(-1);

test("a real Ollama lists its model, streams a chat, and names a model that it lacks", async (t) => {
  const { url, stop } = await startOllama();
  t.after(stop);
  assert.deepEqual(await serve({ ask: "models", server: serverAt(url) }), [{ kind: "models", names: [MODEL] }]);
  const question = { say: "Say hello in three words." };
  const chat = await serve({ ask: "converse", server: serverAt(url), earlier: [], question });
  assert.match(chat.map(({ kind }) => kind).join(" "), /^asked said( said)+ done$/);
  assert.match((await shorten(serverAt(url, "absent"))).problem, /has no model `absent`.*ollama pull/);
  assert.match((await shorten(serverAt(url), "A rule. ".repeat(3000))).problem, /the model holds 8,192/);
  // This model takes a token for each digit, so only Ollama can tell that these do not fit.
  assert.match((await shorten(serverAt(url), "123".repeat(2750))).problem, /may be too long/);
});

const line = (content, rest) => `${json({ message: { content }, done: false, ...rest })}\n`;
const whole = (content) => line(content, { done: true, done_reason: "stop" });

test("each fault of the server is named, after one attempt and without its own words", async (t) => {
  const elsewhere = await listen(t);
  const faults = [
    [(response) => response.writeHead(500).end("CANARY"), /answered with HTTP 500/],
    [(response) => response.writeHead(307, { location: elsewhere.url }).end(), /HTTP 307/],
    [(response) => response.end("<html>CANARY</html>\n"), /not one of Ollama's/],
    [(response) => response.end(line("{") + json({ error: "CANARY" }) + "\n"), /failed in the middle/],
    [(response) => response.end(line("{")), /broke off before its end/],
    [(response) => response.write(line("{"), () => response.destroy()), /connection broke/],
    [(response) => response.write(line("{")), /not finished after 5 seconds/],
    [(response) => response.write(line("x".repeat(1000)).repeat(1001)), /larger than 1 MB/],
    [(response) => response.write("x".repeat(1_000_001)), /larger than 1 MB/],
    [(response) => response.end(line("{", { done: true, done_reason: "length" })), /ran out of room/],
    [(response) => response.end(whole("Sure, CANARY!")), /not a summary and a text/],
    [(response) => response.end(whole(json({ summary: "", content: "x", path: "CANARY" }))), /not a summary/],
  ];
  for (const [answer, problem] of faults) {
    const attempts = [];
    const { url } = await listen(t, async (request, response) => {
      if (request.url === "/api/show") return response.end(json({ model_info: { "a.context_length": 8192 } }));
      attempts.push(JSON.parse(await text(request)));
      answer(response);
    });
    assert.match((await shorten(serverAt(url, MODEL, 1))).problem, problem);
    assert.deepEqual(
      attempts.map(({ truncate, shift, options }) => [truncate, shift, options.num_ctx]),
      [[false, false, 4096]],
    );
  }
  assert.equal(elsewhere.connections, 0);
});

test("a refused connection, a bad address and a model in the cloud each say what to do", async (t) => {
  const { url, stop } = await startOllama();
  await stop();
  assert.match((await shorten(serverAt(url))).problem, /nothing answers at http:.* Start Ollama/);
  assert.match((await shorten(serverAt("localhost:11434"))).problem, /does not begin with http/);
  const cloud = await listen(t, (_, response) => response.end(json({ remote_host: "https://example.test" })));
  assert.match((await shorten(serverAt(cloud.url))).problem, /cloud, so nothing was sent/);
});

test("Cancel closes the connection, so the model stops", async (t) => {
  const child = new Sandbox().start("serve");
  let closed;
  const { url } = await listen(t, (request, response) => {
    if (request.url === "/api/show") return response.end(json({ model_info: { "a.context_length": 8192 } }));
    closed = once(response, "close");
    response.write(line("One"), () => child.stdin.end());
  });
  child.stdin.write(
    `${json({ protocol: 1, ask: "converse", server: serverAt(url), earlier: [], question: { say: "Go" } })}\n`,
  );
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.deepEqual(await closed, []);
});

test("a brief is not sent to another machine without TLS", async () => {
  const [answer] = await serve({
    ask: "refine",
    address: "http://example.test/v1",
    model: "m",
    key: null,
    payload: "",
  });
  assert.match(answer.problem, /nothing was sent.*https/);
});
