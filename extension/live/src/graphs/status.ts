// The status bar's items. They show only while a graph is open or running.

import vscode from "vscode";
import { onDidChangeSettings, settings } from "./agents";
import type { Approvals } from "./approvals";
import { canvasTabs } from "./files";
import type { Sessions } from "./sessions";

export function showStatus(sessions: Sessions, approvals: Approvals): vscode.Disposable {
  const agent = item("agent", "Choose the agent, its model and its effort", "bloodstream.live.chooseAgent");
  const session = item("session", "Switch to another session", "bloodstream.live.chooseSession");
  const waiting = item("approvals", "Show what waits for approval", "bloodstream.live.approvals.focus");
  waiting.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");

  function update(): void {
    const choice = settings().agent;
    const chosen = choice ? [choice.id, choice.model, choice.effort].filter(Boolean).join(" · ") : "Choose an agent";
    const hasCanvas = canvasTabs().length > 0;
    set(agent, hasCanvas, `$(hubot) ${chosen}`);
    set(session, hasCanvas || sessions.current.id !== "default", `$(layers) ${sessions.current.name}`);
    set(waiting, approvals.count > 0, `$(shield) ${String(approvals.count)} to approve`);
  }
  update();
  const events = [onDidChangeSettings, sessions.onDidChangeTreeData, approvals.onDidChangeTreeData];
  return vscode.Disposable.from(agent, session, waiting, ...events.map((on) => on(update)));
}

function item(id: string, tooltip: string, command: string): vscode.StatusBarItem {
  const made = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left);
  return Object.assign(made, { name: `Bloodstream Live: ${id}`, tooltip, command });
}

function set(item: vscode.StatusBarItem, isShown: boolean, text: string): void {
  item.text = text;
  if (isShown) item.show();
  else item.hide();
}
