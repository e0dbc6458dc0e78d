// Wires the shell together and lists every command.

import vscode from "vscode";
import type { Front, Handlers } from "./activation";
import { Core } from "./core/core";
import { Documents } from "./documents";
import { explain } from "./explain";
import { Fixes } from "./fixes";
import { handoffCommands } from "./handoff/commands";
import { Problems } from "./problems";
import { exportMarkdown, openSource, reveal } from "./results";
import { Controller } from "./scan/controller";
import type { Commands, Platform, Shell } from "./shell";

export function wire({ context, view, appearance }: Front, platform: Platform): Handlers {
  const wasm = vscode.Uri.joinPath(context.extensionUri, "dist/bloodstream.wasm");
  const core = new Core(wasm, (module) => platform.instantiate(module));
  const shell: Shell = { context, platform, core, lastScan: () => controller.outcome };
  const controller: Controller = new Controller(shell, core);
  const documents = new Documents(core);
  const problems = new Problems(controller);
  const fixes = new Fixes(controller, documents);
  view.controller = controller;

  const commands: Commands = {
    "bloodstream.scan": async () => {
      await Promise.all([controller.scan(), view.show()]);
    },
    "bloodstream.cancelScan": controller.cancel.bind(controller),
    "bloodstream.reveal": (id, row) => reveal(controller, id, row),
    "bloodstream.openSource": () => openSource(controller),
    "bloodstream.exportMarkdown": () => exportMarkdown(controller),
    "bloodstream.explain": (uri) => explain(controller, documents, uri),
    "bloodstream.showProblems": () => problems.show(),
    "bloodstream.clearProblems": problems.dispose.bind(problems),
    "bloodstream.previewFix": (fingerprint, line) => fixes.preview(fingerprint, line),
    "bloodstream.applyFix": fixes.approve.bind(fixes),
    "bloodstream.revertFix": () => fixes.revert(),
    "bloodstream.chooseColorTheme": () => appearance.choose("selectTheme"),
    "bloodstream.chooseFileIconTheme": () => appearance.choose("selectIconTheme"),
    ...handoffCommands(shell, documents),
  };

  context.subscriptions.push(
    controller,
    problems,
    controller.onDidChange(() => {
      const { state, outcome } = controller;
      const paint = view.paint.bind(view);
      void vscode.commands.executeCommand("setContext", "bloodstream.hasResult", outcome !== undefined);
      const told = vscode.commands.executeCommand("setContext", "bloodstream.scanning", state === "scanning");
      // A window that is loading a page is late to draw Cancel's notice, so that page waits for one round trip.
      if (state === "cancelled") void told.then(paint);
      else paint();
      problems.followScan();
    }),
  );
  return { commands, document: (uri) => documents.read(uri) };
}
