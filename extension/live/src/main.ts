// The entry point. Activation only registers. Each part is put together when it is first needed.

import vscode from "vscode";
import type { Api } from "../../src/api";
import { registerCompanion } from "./companion/commands";
import { registerGraphs } from "./graphs/register";
import { Measuring } from "./measuring";
import { registerModel } from "./model/commands";
import { type Commands, once, type Shell } from "./shell";
import { Program } from "./program";
import { Reviews } from "./review";
import { Texts } from "./texts";

export function activate(context: vscode.ExtensionContext): void {
  const api = vscode.extensions.getExtension<Api | undefined>("bloodstream.bloodstream")?.exports;
  if (!api) throw new Error("Bloodstream Live needs a newer release of the Bloodstream extension.");
  const texts = new Texts();
  context.subscriptions.push(texts);
  const program = new Program(context.asAbsolutePath("bin/bloodstream-live"));
  const shell = { context, api, program, texts, reviews: new Reviews(texts) };

  const parts = [registerMeasuring, registerGraphs, registerModel, registerCompanion];
  for (const [name, run] of parts.flatMap((register) => Object.entries(register(shell)))) {
    context.subscriptions.push(vscode.commands.registerCommand(`bloodstream.live.${name}`, run));
  }
}

function registerMeasuring({ context, api, program, reviews }: Shell): Commands {
  const measuring = once(() => {
    const made = new Measuring(api, program, reviews);
    context.subscriptions.push(made);
    return made;
  });
  return {
    measure: () => measuring().measure(),
    measureMore: () => measuring().measureMore(),
    measureFile: () => measuring().measureFile(),
    showUsage: () => measuring().showUsage(),
    saveCase: () => measuring().saveCase(),
    cancel: () => {
      measuring().cancel();
    },
  };
}
