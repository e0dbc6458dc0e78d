// Activation only registers, and shows the page before a scan. The rest of the shell is loaded by the first command.

import vscode from "vscode";
import type { Api } from "./api";
import { Appearance } from "./appearance";
import { SCHEME } from "./documents";
import type { Commands } from "./shell";
import { View, VIEW_ID } from "./view";

/** The parts that exist from activation on, before any command has run. */
export interface ActivatedParts {
  readonly context: vscode.ExtensionContext;
  readonly view: View;
  readonly appearance: Appearance;
}

export interface Handlers {
  readonly commands: Commands;
  readonly api: Omit<Api, "version">;
  document(uri: vscode.Uri): Promise<string>;
}

interface Manifest {
  readonly contributes: { readonly commands: { readonly command: keyof Commands }[] };
}

export function register(context: vscode.ExtensionContext, load: (parts: ActivatedParts) => Handlers): Api {
  const appearance = new Appearance();
  const view = new View(appearance);
  let loaded: Handlers | undefined;
  const handlers = (): Handlers => (loaded ??= load({ context, view, appearance }));

  const manifest = context.extension.packageJSON as Manifest;
  const commandIds = manifest.contributes.commands.map(({ command }) => command);
  // Only links and buttons run these commands, so the manifest does not list them.
  commandIds.push("bloodstream.reveal", "bloodstream.shortenSection");
  context.subscriptions.push(
    appearance,
    // A page without scripts cannot restore its open sections, so the editor keeps it while it is hidden.
    vscode.window.registerWebviewViewProvider(VIEW_ID, view, { webviewOptions: { retainContextWhenHidden: true } }),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => handlers().document(uri),
    }),
    ...commandIds.map((id) =>
      vscode.commands.registerCommand(id, (...args: unknown[]) => handlers().commands[id]?.(...args)),
    ),
  );
  return {
    version: 1,
    showLive: (results) => handlers().api.showLive(results),
    provideChatSize: (provider) => {
      handlers().api.provideChatSize(provider);
    },
    proposeEdit: (edit) => handlers().api.proposeEdit(edit),
    taskFacts: (folder) => handlers().api.taskFacts(folder),
    onDidChangeNotes: (listener) => handlers().api.onDidChangeNotes(listener),
  };
}
