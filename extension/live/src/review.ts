// Shows what is about to run, and asks whether it may.

import vscode from "vscode";
import type { Review } from "./program";
import type { Texts } from "./texts";
import { allTabs, fileOf } from "./window";

/** A system's dialog does not scroll, so a longer review opens as a document. */
const MOST_IN_DIALOG = { characters: 2000, lines: 16 };
/** The picker covers the top of that document. */
const LINES_UNDER_PICKER = 5;

export class Reviews {
  constructor(private readonly texts: Texts) {}

  async approve({ question, details }: Review, yes = "Start"): Promise<boolean> {
    if (details.length <= MOST_IN_DIALOG.characters && details.split("\n").length <= MOST_IN_DIALOG.lines) {
      return (await vscode.window.showInformationMessage(question, { modal: true, detail: details }, yes)) === yes;
    }
    const uri = this.texts.add("What will run.txt", "\n".repeat(LINES_UNDER_PICKER) + details);
    await vscode.window.showTextDocument(uri, { preview: false });
    const options = { title: question, placeHolder: "The open document has the details", ignoreFocusOut: true };
    const answer = await vscode.window.showQuickPick(["Cancel", yes], options);
    await vscode.window.tabGroups.close(allTabs().filter((tab) => fileOf(tab)?.toString() === uri.toString()));
    return answer === yes;
  }
}
