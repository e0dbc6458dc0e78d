// Offers Bloodstream Live's local model where no mechanical change helps. Without Live, nothing here shows.

import type { LocatedFinding, StayingSection } from "bloodstream-core";
import vscode from "vscode";
import { OVER_A_PREVIEW } from "./pickers";
import { uriOf } from "./places";
import { plain } from "./text";

const TITLES = { shorten: "Shorten with a local model", describe: "Write a description with a local model" };

export function hasLive(): boolean {
  return vscode.extensions.getExtension("bloodstream.bloodstream-live") !== undefined;
}

export function rewritesOf({ rewrite, target }: LocatedFinding): vscode.CodeAction[] {
  if (!rewrite || !hasLive()) return [];
  const action = new vscode.CodeAction(TITLES[rewrite], vscode.CodeActionKind.QuickFix);
  // Without lines, Live would take the selection.
  const args = [uriOf(target.place), { first: 1, last: null }];
  action.command = { title: action.title, command: `bloodstream.live.${rewrite}`, arguments: args };
  return [action];
}

export async function shortenOneOf(sections: StayingSection[]): Promise<void> {
  const items = sections.map((section) => ({
    label: plain(section.heading),
    description: plain(`${String(section.tokens)} tokens, in ${section.path}`),
    section,
  }));
  const placeHolder = "No move fits these sections. Choose one for the local model to shorten";
  const section = (await vscode.window.showQuickPick(items, { placeHolder, ...OVER_A_PREVIEW }))?.section;
  if (!section) return;
  const lines = { first: section.first, last: section.last ?? null };
  await vscode.commands.executeCommand("bloodstream.live.shorten", uriOf(section.place), lines);
}
