// A stand-in model on loopback that speaks each agent's API and follows a script. No vendor's model is involved.
//
// A script maps a phrase of the prompt to a list of actions: `{ write, content }`, `{ run }`, `{ read }` and a last
// `{ say }`. In place of the list there may be a function of the request's text.

import path from "node:path";
import { text } from "node:stream/consumers";
import { json, listen } from "./support.mjs";

export const USAGE = { input_tokens: 1000, output_tokens: 20 };
const times = (body, mark) => body.split(mark).length - 1;

/** Anthropic's Messages API, for Claude Code. */
const messages = {
  callsMade: (body) => times(body, '"type":"tool_use"'),
  call: ({ write, content, run, read }) =>
    (write && ["Write", { file_path: write, content }]) ||
    (run && ["Bash", { command: run }]) || ["Read", { file_path: read }],
  events(id, say, [name, input] = []) {
    const block = name ? { type: "tool_use", id: `toolu_${id}`, name, input: {} } : { type: "text", text: "" };
    const delta = name ? { type: "input_json_delta", partial_json: json(input) } : { type: "text_delta", text: say };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "stand-in", content: [] };
    return [
      { type: "message_start", message: { ...message, usage: USAGE } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage: USAGE },
      { type: "message_stop" },
    ];
  },
};

/** OpenAI's Responses API, for Codex, whose one tool runs a script. */
const responses = {
  callsMade: (body) => times(body, '"type":"custom_tool_call"'),
  call({ write, content, run, read, sandboxed }) {
    const patch =
      write && `*** Begin Patch\n*** Add File: ${write}\n${content.replace(/^(?=[^])/gm, "+")}*** End Patch`;
    const escalation = run && !sandboxed && { sandbox_permissions: "require_escalated", justification: "It must." };
    const command = { cmd: run ?? `cat ${read}`, login: false, ...escalation };
    return ["exec", `text(await tools.${write ? `apply_patch(${json(patch)})` : `exec_command(${json(command)})`})`];
  },
  events(id, say, [name, input] = []) {
    const message = { type: "message", id: `msg_${id}`, role: "assistant", content: [] };
    const said = [
      { type: "response.output_item.added", item: message },
      { type: "response.output_text.delta", item_id: message.id, delta: say },
      { type: "response.output_item.done", item: { ...message, content: [{ type: "output_text", text: say }] } },
    ];
    const call = { type: "custom_tool_call", call_id: `call_${id}`, name, input };
    const usage = { ...USAGE, total_tokens: USAGE.input_tokens + USAGE.output_tokens };
    return [
      { type: "response.created", response: { id: `r${id}` } },
      ...(name ? [{ type: "response.output_item.done", item: call }] : said),
      { type: "response.completed", response: { id: `r${id}`, usage } },
    ];
  },
};

/** OpenAI's Chat Completions API, for Copilot CLI and opencode. */
const completions = {
  callsMade: (body) => times(body, '"tool_call_id"'),
  call({ write, content, run, read }, body) {
    const isCopilot = body.includes('"name":"view"');
    if (run) return ["bash", { command: run, description: "Look around" }];
    if (isCopilot) return write ? ["create", { path: write, file_text: content }] : ["view", { path: read }];
    return write ? ["write", { filePath: write, content }] : ["read", { filePath: read }];
  },
  events(id, say, [name, input] = []) {
    const call = { index: 0, id: `call_${id}`, type: "function", function: { name, arguments: json(input) } };
    const chunk = (choice, rest) => ({
      id: `c${id}`,
      object: "chat.completion.chunk",
      created: 1,
      model: "stand-in",
      choices: [{ index: 0, ...choice }],
      ...rest,
    });
    const usage = { prompt_tokens: USAGE.input_tokens, completion_tokens: USAGE.output_tokens, total_tokens: 1020 };
    return [
      chunk({ delta: { role: "assistant", ...(name ? { tool_calls: [call] } : { content: say }) } }),
      chunk({ delta: {}, finish_reason: name ? "tool_calls" : "stop" }, { usage }),
      "[DONE]",
    ];
  },
};

/** Google's API, for Gemini CLI. */
const generateContent = {
  callsMade: (body) => times(body, '"functionResponse"'),
  call: ({ write, content, run, read }) =>
    (write && ["write_file", { file_path: write, content }]) ||
    (run && ["run_shell_command", { command: run }]) || ["read_file", { file_path: read }],
  events(id, say, [name, args] = []) {
    const content = { role: "model", parts: [name ? { functionCall: { name, args } } : { text: say }] };
    const usageMetadata = { promptTokenCount: USAGE.input_tokens, candidatesTokenCount: USAGE.output_tokens };
    return [{ candidates: [{ content, finishReason: "STOP" }], usageMetadata }];
  },
};

const APIS = { messages, responses, completions, streamGenerateContent: generateContent };

/** Each agent tells the model where it works. */
function workingFolder(body) {
  return /(?:working directory: |<cwd>|Workspace Directories:\*\*\\n +- )(\/[^\s\\<"]+)/i.exec(body)?.[1] ?? "/";
}

function frame(event) {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${json(event)}\n\n`;
}

/** `requests` gets the body of each request that holds one of the script's phrases. The last phrase in it counts. */
export async function scriptedModel(t, script) {
  const requests = [];
  const { url } = await listen(t, async (request, response) => {
    const body = await text(request);
    const api = APIS[/(\w+)(\?.*)?$/.exec(request.url)?.[1]];
    const phrases = Object.keys(script).filter((phrase) => body.includes(phrase));
    const phrase = phrases.sort((a, b) => body.lastIndexOf(a) - body.lastIndexOf(b)).at(-1);
    if (!api || !phrase || !body.includes('"tools"')) return response.writeHead(404).end();
    requests.push(body);
    const actions = typeof script[phrase] === "function" ? await script[phrase](body) : script[phrase];
    const action = { ...actions[api.callsMade(body.slice(body.lastIndexOf(phrase)))] };
    for (const key of ["write", "read"]) action[key] &&= path.resolve(workingFolder(body), action[key]);
    const call = action.tool ?? (action.write || action.run || action.read ? api.call(action, body) : undefined);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      api
        .events(requests.length, action.say ?? "Done.", call)
        .map(frame)
        .join(""),
    );
  });
  return { url, requests };
}

export const codexSettings = (url) =>
  'model_provider = "stand_in"\n[model_providers.stand_in]\nname = "Stand-in"\nenv_key = "OPENAI_API_KEY"\n' +
  `base_url = "${url}/v1"\nwire_api = "responses"\n`;

/** What a user who pays by API key would have set, for each agent, with the stand-in as its provider. */
export function signInWithKeys(sandbox, url) {
  const provider = { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1`, apiKey: "made-up" } };
  sandbox.write({
    "~/.codex/config.toml": codexSettings(url),
    "~/.config/opencode/opencode.json": json({
      model: "stand-in/model",
      provider: { "stand-in": { ...provider, models: { model: {} } } },
    }),
  });
  Object.assign(sandbox.env, {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "made-up",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    OPENAI_API_KEY: "made-up",
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: "made-up",
    COPILOT_MODEL: "claude-sonnet-4.5",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "made-up",
    GEMINI_MODEL: "gemini-2.5-pro",
    OPENCODE_DISABLE_MODELS_FETCH: "true",
  });
}
