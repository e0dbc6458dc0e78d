// Has a model put the brief into a few sentences. Whatever goes wrong, the local brief stays.

import vscode from "vscode";
import type { Shell } from "../shell";
import { askForText, plain } from "../window";
import { refiner } from "./settings";

/** Holds the destination that the user agreed to, so another one needs consent anew. */
const CONSENT = "refinementConsent";
/** Holds the address with its key, so that no other address can get it. */
const KEY = "refinementKey";
const TIMEOUT_MS = 60_000;

export async function refine(shell: Shell, folder: vscode.WorkspaceFolder): Promise<void> {
  const { api, program, reviews, texts } = shell;
  const { address, model } = refiner();
  const destination = address ? `${model} at ${address}` : `the editor's language model ${model}`;
  try {
    const payload = textOf(await program.ask({ ask: "payload", facts: await api.taskFacts(folder) }));
    if (!(await hasConsent(shell, destination, address))) return;
    if (!(await reviews.approve({ question: plain(`Send exactly this to ${destination}?`), details: payload }, "Send")))
      return;
    const options = { location: vscode.ProgressLocation.Window, title: "Refining the brief" };
    const refined = await vscode.window.withProgress(options, async () =>
      address
        ? textOf(await program.ask({ ask: "refine", address, model, key: await keyFor(shell, address), payload }))
        : askTheEditor(model, payload),
    );
    await vscode.window.showTextDocument(texts.add("Refined brief.txt", `Written by ${model}:\n\n${refined}\n`));
  } catch (error) {
    const cause = error instanceof Failure ? error.message : "the editor's model failed";
    void vscode.window.showWarningMessage(plain(`The brief was not refined: ${cause}.`));
  }
}

export async function revokeConsent({ context }: Shell): Promise<void> {
  await context.globalState.update(CONSENT, undefined);
  await context.secrets.delete(KEY);
}

export function hasConsented({ context }: Shell): boolean {
  return context.globalState.get(CONSENT) !== undefined;
}

/** Its message is a clause of ours. Any other error could quote what was sent. */
class Failure extends Error {}

function textOf(answer: Awaited<ReturnType<Shell["program"]["ask"]>>): string {
  if (answer?.kind === "text") return answer.text;
  throw new Failure(answer?.kind === "failed" ? answer.problem : "there was no answer");
}

async function hasConsent({ context }: Shell, destination: string, address: string): Promise<boolean> {
  if (context.globalState.get(CONSENT) === destination) return true;
  const detail =
    "The brief holds your task note, and the names of files, branches and commits. You will see the exact text " +
    "each time, and can take your consent back in the companion's menu.";
  const question = plain(`May briefs be sent to ${destination}?`);
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, "Allow"))) return false;
  const prompt = "It is kept in the editor's secret storage. Leave this empty if the address needs none.";
  const key = address && (await askForText("Enter the API key", { prompt, password: true }));
  if (key === undefined) return false;
  await (key ? context.secrets.store(KEY, JSON.stringify({ address, key })) : context.secrets.delete(KEY));
  await context.globalState.update(CONSENT, destination);
  return true;
}

async function keyFor({ context }: Shell, address: string): Promise<string | null> {
  const stored = JSON.parse((await context.secrets.get(KEY)) ?? "{}") as { address?: string; key?: string };
  return (stored.address === address && stored.key) || null;
}

async function askTheEditor(family: string, payload: string): Promise<string> {
  const [model] = await vscode.lm.selectChatModels({ family });
  if (!model) throw new Failure(`the editor has no language model of the family ${family}`);
  const timeout = new vscode.CancellationTokenSource();
  const timer = setTimeout(timeout.cancel.bind(timeout), TIMEOUT_MS);
  try {
    const { text } = await model.sendRequest([vscode.LanguageModelChatMessage.User(payload)], {}, timeout.token);
    let reply = "";
    for await (const part of text) reply += part;
    if (timeout.token.isCancellationRequested || !reply.trim()) throw new Failure("the model gave no whole reply");
    return reply;
  } finally {
    clearTimeout(timer);
  }
}
