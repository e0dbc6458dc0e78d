// Puts together the parts that deal with graphs.

import vscode from "vscode";
import type { Shell } from "../shell";
import { Agents } from "./agents";
import { Approvals } from "./approvals";
import type { Services } from "./canvas";
import { Client } from "./client";
import { Documents } from "./documents";
import { Drafts } from "./drafts";
import { History } from "./history";
import { Library } from "./library";
import { Planner } from "./planner";
import { Runs } from "./runs";
import { Sessions } from "./sessions";
import { showStatus } from "./status";

export interface Parts extends Services {
  readonly agents: Agents;
  readonly sessions: Sessions;
  readonly approvals: Approvals;
  readonly library: Library;
  readonly drafts: Drafts;
}

export function makeParts(
  { context, program, reviews, texts }: Shell,
  approvalsView: Pick<vscode.TreeView<unknown>, "badge">,
): Parts {
  const client = new Client(program, reviews);
  const agents = new Agents(client);
  const documents = new Documents(client);
  const history = new History(client);
  const runs = new Runs(client, agents, documents);
  const sessions = new Sessions(context.workspaceState, client);
  const planner = new Planner(client, agents, sessions, runs, documents);
  const approvals = new Approvals(runs, texts, approvalsView);
  const library = new Library(runs);
  const drafts = new Drafts(client, library.refresh.bind(library));
  context.subscriptions.push(
    ...[documents, runs, sessions, planner, approvals, library],
    showStatus(sessions, approvals),
    vscode.workspace.onDidRenameFiles(async (event) => {
      await drafts.follow(event);
      documents.refreshAll();
    }),
  );
  return { client, agents, documents, history, runs, sessions, planner, approvals, library, drafts, texts };
}
