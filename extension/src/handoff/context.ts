// Gathers what the core needs to know for a command, and keeps the notes in the workspace's storage.

import type { HandoffInput, ProblemCounts, StoredNote, Task } from "bloodstream-core";
import vscode from "vscode";
import { Core } from "../core/core";
import type { Documents } from "../documents";
import type { Shell } from "../shell";
import { pathIn } from "./files";
import { gitFacts } from "./git";

const KEY = "taskNote.";

/** One folder, as a command finds it. */
export interface FolderState {
  readonly folder: vscode.WorkspaceFolder | undefined;
  readonly input: HandoffInput;
  readonly tasks: Task[];
  readonly current: Task | undefined;
}

export class HandoffContext {
  /** Apart from the scan's, so that neither ends the other's instance. */
  readonly core: Core;
  /** The folder that each brief and draft was made for, by the page's URI. */
  private readonly pages = new Map<string, vscode.Uri | undefined>();
  private reported?: string;

  constructor(
    readonly shell: Shell,
    private readonly documents: Documents,
  ) {
    const wasm = vscode.Uri.joinPath(shell.context.extensionUri, "dist/bloodstream.wasm");
    this.core = new Core(wasm, (module) => shell.platform.instantiate(module));
  }

  /** Nothing when the user declines to choose a folder. Expired notes are removed on the way. */
  async load(): Promise<FolderState | undefined> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    const folder =
      folders.length > 1 ? (this.activeFolder() ?? (await vscode.window.showWorkspaceFolderPick())) : folders[0];
    if (folders.length > 1 && !folder) return undefined;
    const git = folder && (await gitFacts(folder));
    const input = { ...this.input(folder), git };
    const { tasks, expired, unreadable } = await this.core.call("tasks", input);
    for (const id of expired) await this.remove(id);
    if (unreadable && unreadable !== this.reported) void vscode.window.showWarningMessage(unreadable);
    this.reported = unreadable;
    return { folder, input, tasks, current: tasks.find((task) => task.current) };
  }

  /** All but Git's facts, which take time. */
  input(folder?: vscode.WorkspaceFolder): HandoffInput {
    const settings = vscode.workspace.getConfiguration("bloodstream.notes");
    const now = new Date();
    return {
      now: now.getTime(),
      utcOffsetMinutes: -Math.round(now.getTimezoneOffset()) || 0,
      folder: folder?.uri.toString() ?? "",
      folderName: folder?.name ?? "",
      folderIndex: folder?.index ?? 0,
      home: this.shell.platform.home()?.fsPath,
      stored: this.stored(),
      staleAfterDays: numberSetting(settings, "staleAfterDays"),
      expireAfterDays: numberSetting(settings, "expireAfterDays"),
      git: undefined,
      problems: problemCounts(folder),
      scan: this.shell.lastScan()?.digest,
    };
  }

  stored(): StoredNote[] {
    const storage = this.shell.context.workspaceState;
    const keys = storage.keys().filter((key) => key.startsWith(KEY));
    return keys.map((key) => ({ id: key.slice(KEY.length), text: String(storage.get(key)) }));
  }

  async store({ id, text }: StoredNote): Promise<void> {
    await this.shell.context.workspaceState.update(KEY + id, text);
  }

  /** A read-only document that lives in memory. */
  page(kind: "brief" | "draft" | "meter", name: string, text: string, folder: FolderState["folder"]): vscode.Uri {
    const page = this.documents.add(kind, name, text);
    this.pages.set(page.toString(), folder?.uri);
    return page;
  }

  isPage(uri: unknown): uri is vscode.Uri {
    return uri instanceof vscode.Uri && this.pages.has(uri.toString());
  }

  /** Removes every note, and every page that was made from one. */
  async forget(): Promise<void> {
    for (const { id } of this.stored()) await this.remove(id);
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter((tab) => this.isPage(uriOfTab(tab))));
    for (const page of this.pages.keys()) this.documents.remove(vscode.Uri.parse(page));
    this.pages.clear();
  }

  private async remove(id: string): Promise<void> {
    await this.shell.context.workspaceState.update(KEY + id, undefined);
  }

  private activeFolder(): vscode.WorkspaceFolder | undefined {
    const uri = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
    const inFolder = uri && (this.pages.get(uri.toString()) ?? uri);
    return inFolder && vscode.workspace.getWorkspaceFolder(inFolder);
  }
}

/** A value of the wrong type gives way to the default. */
export function numberSetting(settings: vscode.WorkspaceConfiguration, key: string): number {
  const value = settings.get(key);
  return typeof value === "number" ? value : Number(settings.inspect(key)?.defaultValue);
}

function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

function problemCounts(folder: vscode.WorkspaceFolder | undefined): ProblemCounts {
  const counts = { errors: 0, warnings: 0 };
  for (const [uri, diagnostics] of vscode.languages.getDiagnostics()) {
    if (folder && !pathIn(folder, uri)) continue;
    for (const { severity } of diagnostics) {
      if (severity === vscode.DiagnosticSeverity.Error) counts.errors++;
      if (severity === vscode.DiagnosticSeverity.Warning) counts.warnings++;
    }
  }
  return counts;
}
