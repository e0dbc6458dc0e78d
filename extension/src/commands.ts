// Wires the shell together and lists every command.

import vscode from "vscode";
import type { ActivatedParts, Handlers } from "./activation";
import type { ChatSizeProvider } from "./api";
import { Core } from "./core/core";
import { Documents } from "./documents";
import { Explanations } from "./explain";
import { FixApproval } from "./fixes/approval";
import { Fixes } from "./fixes/fixes";
import { wireHandoff } from "./handoff/commands";
import { LiveResultStore } from "./live-results";
import { Plans } from "./plans/plans";
import { Problems } from "./problems";
import { exportMarkdown, openSource, reveal } from "./results";
import { ScanController } from "./scan/controller";
import { Queries } from "./scan/queries";
import { Scanner } from "./scan/scanner";
import type { Commands, Platform, Shell } from "./shell";
import type { View } from "./view";

/** A scan that ends sooner goes straight to its result, without a page in between. */
const SCANNING_PAGE_MS = 300;

export function wire({ context, view, appearance }: ActivatedParts, platform: Platform): Handlers {
  const wasm = vscode.Uri.joinPath(context.extensionUri, "dist/bloodstream.wasm");
  const core = new Core(wasm, (module) => platform.instantiate(module));
  let chatSize: ChatSizeProvider | undefined;
  const shell: Shell = {
    context,
    platform,
    core,
    lastScan: () => controller.result,
    chatSize: async () => chatSize?.(),
  };
  const scanner = new Scanner(shell, core);
  const controller: ScanController = new ScanController(scanner, core);
  const queries = new Queries(scanner);
  const explanations = new Explanations(queries, view.head);
  const documents = new Documents(core);
  const problems = new Problems(controller, queries);
  const approval = new FixApproval(documents);
  const fixes = new Fixes(queries, approval, problems);
  const plans = new Plans(queries, documents, controller);
  const live = new LiveResultStore(core, () => {
    view.paint();
  });
  const handoff = wireHandoff(shell, documents);
  view.controller = controller;
  view.live = live;

  const commands: Commands = {
    "bloodstream.scan": async () => {
      await Promise.all([controller.scan(), view.show()]);
    },
    "bloodstream.cancelScan": () => {
      controller.cancel();
      queries.cancel();
    },
    "bloodstream.reveal": (id, row) =>
      reveal([controller.result?.links, explanations.links, live.sections?.links], id, row),
    "bloodstream.openSource": () => openSource(controller),
    "bloodstream.exportMarkdown": () => exportMarkdown(controller, live, platform),
    "bloodstream.explain": (uri) => explanations.explain(uri),
    "bloodstream.showProblems": () => problems.show(),
    "bloodstream.clearProblems": problems.dispose.bind(problems),
    "bloodstream.previewFix": (choice) => fixes.preview(choice),
    "bloodstream.applyFix": () => approval.approve(),
    "bloodstream.revertFix": () => fixes.revert(),
    "bloodstream.slim": () => plans.show("slim"),
    "bloodstream.parity": () => plans.show("parity"),
    "bloodstream.moveSection": () => plans.moveSection(),
    "bloodstream.shortenSection": () => plans.shortenSection(),
    "bloodstream.previewPlan": () => plans.previewSteps(),
    "bloodstream.applyPlan": (number) => plans.apply(number),
    "bloodstream.revertPlan": () => plans.revert(),
    "bloodstream.chooseColorTheme": () => appearance.choose("selectTheme"),
    "bloodstream.chooseFileIconTheme": () => appearance.choose("selectIconTheme"),
    ...handoff.commands,
  };

  context.subscriptions.push(
    controller,
    queries,
    explanations,
    problems,
    plans,
    live,
    showScanState(controller, view),
    controller.onDidChange(() => {
      problems.followScan();
    }),
  );
  const api: Handlers["api"] = {
    showLive: (results) => live.show(results),
    provideChatSize: (provider) => (chatSize = provider),
    proposeEdit: (edit) => fixes.propose(edit),
    ...handoff.api,
  };
  return { commands, api, document: (uri) => documents.read(uri) };
}

/** Keeps the view's page, and the context keys that enable commands, in step with the scan. */
function showScanState(controller: ScanController, view: View): vscode.Disposable {
  const paint = (): void => {
    view.paint();
  };
  let scanningPage: ReturnType<typeof setTimeout> | undefined;
  return controller.onDidChange(() => {
    const { state, result } = controller;
    void vscode.commands.executeCommand("setContext", "bloodstream.hasResult", result !== undefined);
    const roundTrip = vscode.commands.executeCommand("setContext", "bloodstream.scanning", state === "scanning");
    clearTimeout(scanningPage);
    if (state === "cancelled") {
      // A window that is loading a page is slow to draw the notice of a cancel, so the page waits for the notice.
      void roundTrip.then(paint);
    } else if (state === "scanning") {
      scanningPage = setTimeout(paint, SCANNING_PAGE_MS);
    } else {
      paint();
    }
  });
}
