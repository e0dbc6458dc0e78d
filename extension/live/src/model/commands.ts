// The commands of the local model.

import vscode from "vscode";
import type { Job, Lines } from "../assist-protocol";
import type { Commands, Shell } from "../shell";
import { askForText } from "../window";
import { Chat, CHAT_VIEW } from "./chat";
import { repairOf, rewrite, selectedLines } from "./rewrite";

type JobOf = (document: vscode.TextDocument, lines: Lines | undefined) => Job | undefined | Promise<Job | undefined>;

export function registerModel(shell: Shell): Commands {
  const chat = new Chat(shell);
  // A hidden view keeps what was being typed in it.
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  shell.context.subscriptions.push(chat, vscode.window.registerWebviewViewProvider(CHAT_VIEW, chat, options));

  const aboutSelection = (kind: "explain" | "review") => async (): Promise<void> => {
    const editor = vscode.window.activeTextEditor;
    const text = editor?.document.getText(editor.selection);
    if (!text?.trim()) return void vscode.window.showInformationMessage("Select some text first.");
    await chat.show();
    await chat.ask(kind === "explain" ? { explain: text } : { review: text });
  };

  /** A finding or a section of a plan names its file and lines. Otherwise the file is the active one. */
  const onFile = (jobOf: JobOf) => async (uri: unknown, lines?: Lines) => {
    const editor =
      uri instanceof vscode.Uri ? await vscode.window.showTextDocument(uri) : vscode.window.activeTextEditor;
    if (!editor) return void vscode.window.showInformationMessage("Open a file first.");
    const job = await jobOf(editor.document, lines);
    if (job) await rewrite(shell, editor.document, job);
  };

  return {
    chat: () => chat.show(),
    explain: aboutSelection("explain"),
    review: aboutSelection("review"),
    repair: onFile(repairOf),
    shorten: onFile((_, lines) => ({ do: "shorten", lines: lines ?? selectedLines() })),
    describe: onFile(() => ({ do: "describe" })),
    edit: onFile(async () => {
      const instruction = await askForText("Edit with the local model", {
        prompt: "Say what should change in this file.",
      });
      return instruction ? { do: "edit", instruction } : undefined;
    }),
  };
}
