// Switches the resume companion on and off, and carries out what is chosen in its panel and its menu.

import vscode from "vscode";
import type { Action } from "../assist-protocol";
import type { Commands, Shell } from "../shell";
import { requireTrust, showFailure } from "../window";
import { Companion } from "./companion";
import { Panel, PANEL_VIEW } from "./panel";
import { hasConsented, refine, revokeConsent } from "./refine";
import { checkOut, debug, runTask } from "./restore";
import { Scratchpads } from "./scratchpad";
import { isSwitchedOn, SECTION, switchTo } from "./settings";

const FIRST_PACKAGE = {
  capture: "bloodstream.captureNote",
  showBrief: "bloodstream.showResumeBrief",
  switchTask: "bloodstream.switchTask",
  restoreFiles: "bloodstream.restoreWorkingSet",
};

export function registerCompanion(shell: Shell): Commands {
  const { context, reviews } = shell;
  let companion: Companion | undefined;
  const panel = new Panel(context.extensionUri, () => companion?.visit());
  const scratchpads = new Scratchpads(() => companion);

  async function stop(): Promise<void> {
    const running = companion;
    companion = undefined;
    scratchpads.dispose();
    await running?.dispose();
  }
  function followSwitch(): void {
    if (isSwitchedOn() && vscode.workspace.isTrusted) companion ??= new Companion(shell, panel);
    else void stop();
  }
  context.subscriptions.push(
    new vscode.Disposable(stop),
    vscode.window.registerWebviewViewProvider(PANEL_VIEW, panel),
    // These two are the switch itself.
    vscode.workspace.onDidGrantWorkspaceTrust(followSwitch),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration(SECTION)) return;
      void companion?.visit();
      followSwitch();
    }),
  );
  followSwitch();

  async function act(action: Action, folder: vscode.WorkspaceFolder, running: Companion): Promise<unknown> {
    if (action.do === "group") running.grouping = action.by;
    const isLooking = action.do === "group" || action.do === "why";
    const wish = isLooking ? undefined : ({ to: action.do === "clearFailures" ? "clearFailures" : "act" } as const);
    const result = await running.visit(wish, folder);
    switch (action.do) {
      case "group":
      case "clearFailures":
        return undefined;
      case "why":
        return vscode.window.showInformationMessage("Why am I seeing this?", { modal: true, detail: result?.why });
      case "jump": {
        const selection = new vscode.Range(action.line - 1, 0, action.line - 1, 0);
        return vscode.commands.executeCommand("vscode.open", vscode.Uri.joinPath(folder.uri, action.path), {
          selection,
        });
      }
      case "checkout":
        return checkOut(reviews, folder, action.branch);
      case "runTask":
        return runTask(reviews, folder, action.name);
      case "debug":
        return debug(reviews, folder, action.name);
      case "scratchpad":
        return scratchpads.open(folder);
      case "refine":
        return refine(shell, folder);
      default:
        return vscode.commands.executeCommand(FIRST_PACKAGE[action.do]);
    }
  }

  async function forget(): Promise<void> {
    const detail =
      "This removes its timelines, scratchpads and metrics for every folder, and any consent and key for refinement. " +
      "Your task notes stay.";
    if (
      !(await vscode.window.showWarningMessage(
        "Forget all that the companion knows?",
        { modal: true, detail },
        "Forget",
      ))
    )
      return;
    await stop();
    await revokeConsent(shell);
    const answer = await shell.program.ask({ ask: "forgetCompanion" });
    if (answer?.kind === "failed") showFailure(answer.problem);
    followSwitch();
  }

  async function menu(): Promise<void> {
    if (!requireTrust()) return;
    const isPaused = (await companion?.visit())?.isPaused;
    const entries: [label: string, isOffered: boolean, act: () => unknown][] = [
      ["Switch On", !companion, () => switchTo(true).then(() => panel.reveal(false))],
      ["Show the Panel", companion !== undefined, () => panel.reveal(false)],
      ["Snooze for Two Hours", isPaused === false, () => companion?.visit({ to: "snooze" })],
      ["Pause", isPaused === false, () => companion?.visit({ to: "pause" })],
      ["End the Pause or Snooze", companion !== undefined, () => companion?.visit({ to: "goOn" })],
      ["Export Metrics...", true, () => exportMetrics(shell)],
      ["Revoke Consent to Refinement", hasConsented(shell), () => revokeConsent(shell)],
      ["Forget Everything...", true, forget],
      ["Switch Off", companion !== undefined, () => switchTo(false)],
    ];
    const items = entries.filter(([, isOffered]) => isOffered).map(([label, , act]) => ({ label, act }));
    const placeHolder = "It shows where you were when you come back to a task";
    await (await vscode.window.showQuickPick(items, { title: "Resume companion", placeHolder }))?.act();
  }

  return {
    companion: menu,
    showCompanion: () => panel.reveal(false),
    companionAction: (number: number) => {
      const chosen = panel.action(number);
      return chosen && companion && act(chosen.action, chosen.folder, companion);
    },
  };
}

async function exportMetrics({ program }: Shell): Promise<void> {
  const answer = await program.ask({ ask: "exportMetrics" });
  if (answer?.kind === "failed") showFailure(answer.problem);
  if (answer?.kind !== "metrics") return;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, "companion-metrics.json");
  const file = await vscode.window.showSaveDialog({ defaultUri, filters: { "JSON or CSV": ["json", "csv"] } });
  if (file)
    await vscode.workspace.fs.writeFile(file, Buffer.from(file.path.endsWith(".csv") ? answer.csv : answer.json));
}
