// Slim, Parity and Move Section. Each makes a plan, whose changes are written only after the user has seen them.

import type { Job, ShownPlan } from "bloodstream-core";
import vscode from "vscode";
import { type Documents, showMarkdown } from "../documents";
import { inform, warnNothingChanged } from "../fixes/notices";
import { offer } from "../notices";
import { hasLive, shortenOneOf } from "../rewrites";
import type { ScanController } from "../scan/controller";
import type { Queries } from "../scan/queries";
import { plain } from "../text";
import { chooseMove, chooseSteps } from "./choices";
import { PlanPreview } from "./preview";
import { type Written, revert, write } from "./write";

const PAGE_NAMES = { slim: "Slim.md", parity: "Parity.md" } as const;

export class Plans implements vscode.Disposable {
  private readonly preview: PlanPreview;
  /** The plan whose page was opened last. */
  private shown?: { job: Job; plan: ShownPlan };
  private last?: Written;

  constructor(
    private readonly queries: Queries,
    private readonly documents: Documents,
    private readonly controller: ScanController,
  ) {
    this.preview = new PlanPreview(documents);
  }

  async show(job: keyof typeof PAGE_NAMES): Promise<void> {
    const plan = await this.plan(job, []);
    if (!plan) return;
    this.shown = { job, plan };
    await showMarkdown(this.documents.add("plan", PAGE_NAMES[job], plan.page));
    const buttons = {
      ...(plan.steps.length > 0 && { "Preview Changes": "bloodstream.previewPlan" }),
      ...(plan.staying.length > 0 && hasLive() && { "Shorten a Section": "bloodstream.shortenSection" }),
    };
    if (Object.keys(buttons).length > 0) offer(plan.outcome, buttons);
  }

  shortenSection(): Promise<void> {
    return shortenOneOf(this.shown?.plan.staying ?? []);
  }

  async previewSteps(): Promise<void> {
    if (!this.shown?.plan.steps.length) {
      inform("There is no plan with steps to preview.");
      return;
    }
    const { job, plan } = this.shown;
    const only = await chooseSteps(plan.steps);
    if (only) await this.previewChanges(job, only);
  }

  async moveSection(): Promise<void> {
    const job = await chooseMove();
    if (job) await this.previewChanges(job, []);
  }

  /** A notification's button passes the number of its preview, since it may be pressed after that has ended. */
  async apply(number: unknown): Promise<void> {
    const files = await this.preview.close(typeof number === "number" ? number : undefined);
    if (!files) {
      warnNothingChanged("those changes are no longer being previewed.");
      return;
    }
    const written = await write(files);
    if (!written) return;
    this.last = written;
    offer("The changes are saved.", { Revert: "bloodstream.revertPlan" });
    await this.refreshView();
  }

  async revert(): Promise<void> {
    if (!this.last) {
      inform("There is no plan to revert.");
      return;
    }
    if (!(await revert(this.last))) return;
    this.last = undefined;
    inform("The files are as they were before the plan.");
    await this.refreshView();
  }

  dispose(): void {
    this.preview.dispose();
  }

  /** The plan is made again, since its steps depend on one another and the files may have changed. */
  private async previewChanges(job: Job, only: string[]): Promise<void> {
    const plan = await this.plan(job, only);
    if (!plan) return;
    const number = await this.preview.open(plan.files);
    offer(plan.outcome, { "Apply and Save": "bloodstream.applyPlan" }, number);
  }

  private async plan(job: Job, only: string[]): Promise<ShownPlan | undefined> {
    if (!vscode.workspace.isTrusted) {
      inform("Plans are off in Restricted Mode.");
      return undefined;
    }
    const result = await this.queries.ask({ workspaceOnly: true }, ({ instance }) => instance.call("plan", job, only));
    if (result && "refused" in result) {
      warnNothingChanged(plain(`${result.refused}.`));
      return undefined;
    }
    return result?.plan;
  }

  private async refreshView(): Promise<void> {
    if (this.controller.result) await this.controller.scan();
  }
}
