// Asks the program about graphs, and tells the user of a failure.

import vscode from "vscode";
import type { Listener, Program } from "../program";
import type { Command, Reply, Request } from "../protocol";
import type { Reviews } from "../review";
import { requireTrust, showFailure } from "../window";

export class Client {
  constructor(
    private readonly program: Program,
    readonly reviews: Reviews,
  ) {}

  /** Gives nothing if the request failed or the user declined its review. */
  async ask(request: Request, listener: Listener = {}): Promise<Reply | undefined> {
    if (!requireTrust()) return undefined;
    const answer = await this.program.ask(request, { approve: (review) => this.reviews.approve(review), ...listener });
    if (answer?.kind !== "failed") return answer as Reply | undefined;
    showFailure(answer.problem);
    return undefined;
  }
}

/** The line to a run or a planner at work. It also tells of the user's saves, so that no agent is blamed for them. */
export class Controls extends vscode.EventEmitter<Command> {
  private readonly saves = vscode.workspace.onWillSaveTextDocument(({ document }) => {
    this.fire({ control: "saved", file: document.uri.fsPath });
  });

  override dispose(): void {
    this.saves.dispose();
    super.dispose();
  }
}
