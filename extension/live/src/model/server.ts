// The local model's settings, and the choice of a model.

import vscode from "vscode";
import type { Server } from "../assist-protocol";
import type { Program } from "../program";
import { plain, requireTrust, showFailure } from "../window";

const SECTION = "bloodstream.live.localModel";
export const NO_MODEL = "Ollama has no model yet. Fetch one in a terminal, as in `ollama pull qwen2.5-coder:7b`.";

export function server(): Server {
  const settings = vscode.workspace.getConfiguration(SECTION);
  const timeoutSeconds = settings.get("timeoutSeconds", 120);
  return { address: settings.get("address", ""), model: settings.get("name", ""), timeoutSeconds };
}

export async function chooseModel(name: string): Promise<void> {
  await vscode.workspace.getConfiguration(SECTION).update("name", name, true);
}

/** Asks for a model the first time. If there is none, the user has been told why, or has declined to choose. */
export async function readyServer(program: Program): Promise<Server | undefined> {
  if (!requireTrust()) return undefined;
  if (server().model) return server();
  const answer = await program.ask({ ask: "models", server: server() });
  if (answer?.kind === "failed") showFailure(answer.problem);
  if (answer?.kind !== "models") return undefined;
  if (answer.names.length === 0) return void vscode.window.showWarningMessage(plain(NO_MODEL));
  const model = await vscode.window.showQuickPick(answer.names, {
    title: "Choose a local model",
    ignoreFocusOut: true,
  });
  if (!model) return undefined;
  await chooseModel(model);
  return { ...server(), model };
}
