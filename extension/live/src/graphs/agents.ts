// The choice of an agent, its model and its effort. All three are settings of machine scope.

import vscode from "vscode";
import type { AgentChoice, FoundAgent, MenuOption, Reply, Settings } from "../protocol";
import { plain } from "../window";
import type { Client } from "./client";

const SECTION = "bloodstream.live";
const ICONS = { ready: "check", needsAdapter: "cloud-download", unusable: "warning", notInstalled: "circle-slash" };

export function settings(): Settings {
  const all = vscode.workspace.getConfiguration(SECTION);
  const [id, model, effort] = ["agent", "model", "effort"].map((key) => all.get<string>(key) || null);
  return {
    agent: id ? { id, model: model ?? null, effort: effort ?? null } : null,
    allowApiBilling: all.get("allowApiBilling") === true,
    stepsAtOnce: all.get("stepsAtOnce", 3),
  };
}

export function onDidChangeSettings(listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration(SECTION)) listener();
  });
}

export class Agents {
  constructor(private readonly client: Client) {}

  /** Asks again once the user has chosen an agent, or installed its adapter, if that was what the request lacked. */
  async withAgent(ask: () => Promise<Reply | undefined>): Promise<Reply | undefined> {
    for (;;) {
      const reply = await ask();
      if (reply?.kind !== "needsAgent" && reply?.kind !== "needsAdapter") return reply;
      if (!(await (reply.kind === "needsAgent" ? this.choose() : this.installAdapter(reply.agent)))) return undefined;
    }
  }

  async choose(): Promise<boolean> {
    const agent = await this.pickAgent();
    if (agent?.readiness === "needsAdapter") return (await this.installAdapter(agent.id)) && this.choose();
    if (agent?.readiness !== "ready") {
      if (agent) void explain(agent);
      return false;
    }
    const model = await pickOption(`Choose a model of ${agent.name}`, agent.models);
    if (model === undefined) return false;
    const [withModel] = model ? await this.survey({ id: agent.id, model, effort: null }) : [agent];
    const effort = await pickOption("Choose the effort", withModel?.efforts ?? []);
    if (effort === undefined) return false;
    for (const [key, value] of Object.entries({ agent: agent.id, model, effort })) {
      await vscode.workspace.getConfiguration(SECTION).update(key, value ?? undefined, true);
    }
    return true;
  }

  private async pickAgent(): Promise<FoundAgent | undefined> {
    const agents = await this.survey(null);
    if (agents.length === 0) return undefined;
    const order = Object.keys(ICONS);
    const items = agents
      .sort((a, b) => order.indexOf(a.readiness) - order.indexOf(b.readiness))
      .map((agent) => ({
        agent,
        label: agent.name,
        iconPath: new vscode.ThemeIcon(ICONS[agent.readiness]),
        detail: agent.status,
      }));
    const placeHolder = agents.every(({ readiness }) => readiness === "notInstalled")
      ? "No agent was found. Install one of these, sign in to it in a terminal, and try again."
      : "Steps run on your own agent, as it is signed in.";
    const options = { title: "Choose an agent", placeHolder, ignoreFocusOut: true };
    return (await vscode.window.showQuickPick(items, options))?.agent;
  }

  private async survey(only: AgentChoice | null): Promise<FoundAgent[]> {
    const title = only ? "Asking the agent what it offers" : "Asking each installed agent how it is signed in";
    const reply = await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, () =>
      this.client.ask({ ask: "agents", settings: settings(), only }),
    );
    return reply?.kind === "agents" ? reply.agents : [];
  }

  private async installAdapter(agent: string): Promise<boolean> {
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing the agent's adapter" };
    const reply = await vscode.window.withProgress(options, () => this.client.ask({ ask: "installAdapter", agent }));
    return reply?.kind === "done";
  }
}

/** Null stands for the agent's own choice, and nothing for giving up. */
async function pickOption(title: string, options: MenuOption[]): Promise<string | null | undefined> {
  if (options.length < 2) return null;
  const items = [{ label: "The agent's own choice", value: null }, ...options.map((it) => ({ label: it.name, ...it }))];
  return (await vscode.window.showQuickPick(items, { title, ignoreFocusOut: true }))?.value;
}

async function explain({ status }: FoundAgent): Promise<void> {
  const actions = status.includes(SECTION) ? ["Open Settings"] : [];
  if (await vscode.window.showWarningMessage(plain(status), ...actions)) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SECTION);
  }
}
