// Gathers what the core needs to know for a command.

import type { HandoffInput, ProblemCounts, Task } from "bloodstream-core";
import vscode from "vscode";
import { Core } from "../core/core";
import type { Documents } from "../documents";
import { pathIn, uriOfTab } from "../places";
import type { Shell } from "../shell";
import { countProblems } from "./files";
import { gitFacts } from "../git";
import { NoteStore } from "./store";

/** One folder, as a command finds it. */
export interface FolderState {
  readonly folder: vscode.WorkspaceFolder | undefined;
  readonly input: HandoffInput;
  readonly tasks: Task[];
  readonly current: Task | undefined;
}

export class HandoffContext {
  /** Separate from the scan's core, so that neither ends the other's instance. */
  readonly core: Core;
  readonly store: NoteStore;
  /** The folder that each brief and draft was made for, by the page's URI. */
  private readonly pages = new Map<string, vscode.Uri | undefined>();
  /** The warning about unreadable notes that was last shown, so that it is not repeated. */
  private lastWarning?: string;

  constructor(
    readonly shell: Shell,
    private readonly documents: Documents,
  ) {
    this.store = new NoteStore(shell.context);
    const wasm = vscode.Uri.joinPath(shell.context.extensionUri, "dist/bloodstream.wasm");
    this.core = new Core(wasm, (module) => shell.platform.instantiate(module));
  }

  /** Nothing when the user declines to choose a folder. Expired notes are removed on the way. */
  async load(): Promise<FolderState | undefined> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    let folder = folders[0];
    if (folders.length > 1) {
      folder = this.activeFolder() ?? (await vscode.window.showWorkspaceFolderPick());
      if (!folder) return undefined;
    }
    await this.store.migrate();
    await this.store.prune(async (stored) => {
      const { expired } = await this.core.call("tasks", { ...this.input(), stored });
      return expired;
    });
    const { unreadable, ...state } = await this.read(folder);
    if (unreadable && unreadable !== this.lastWarning) void vscode.window.showWarningMessage(unreadable);
    this.lastWarning = unreadable;
    return state;
  }

  /** Asks nothing, shows nothing and removes nothing. */
  async read(folder: vscode.WorkspaceFolder | undefined): Promise<FolderState & { unreadable?: string }> {
    const git = folder && (await gitFacts(folder));
    await this.store.migrate();
    const input = { ...this.input(folder), git };
    const { tasks, unreadable } = await this.core.call("tasks", input);
    return { folder, input, tasks, unreadable, current: tasks.find((task) => task.current) };
  }

  /** The core's input without Git's facts, which take time to get. */
  input(folder?: vscode.WorkspaceFolder): HandoffInput {
    const settings = vscode.workspace.getConfiguration("bloodstream.notes");
    const now = new Date();
    return {
      now: now.getTime(),
      // In UTC the negation gives -0, which the core does not take for an integer.
      utcOffsetMinutes: -Math.round(now.getTimezoneOffset()) || 0,
      folder: folder?.uri.toString() ?? "",
      folderName: folder?.name ?? "",
      folderIndex: folder?.index ?? 0,
      home: this.shell.platform.home()?.fsPath,
      stored: this.store.notes(),
      staleAfterDays: numberSetting(settings, "staleAfterDays"),
      expireAfterDays: numberSetting(settings, "expireAfterDays"),
      git: undefined,
      problems: problemsIn(folder),
      scan: this.shell.lastScan()?.digest,
      lastAgent: undefined,
    };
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
    await this.store.forget();
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter((tab) => this.isPage(uriOfTab(tab))));
    for (const page of this.pages.keys()) this.documents.remove(vscode.Uri.parse(page));
    this.pages.clear();
  }

  private activeFolder(): vscode.WorkspaceFolder | undefined {
    const uri = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
    if (!uri) return undefined;
    const folderOfPage = this.pages.get(uri.toString());
    return vscode.workspace.getWorkspaceFolder(folderOfPage ?? uri);
  }
}

/** A value of the wrong type gives way to the default. */
export function numberSetting(settings: vscode.WorkspaceConfiguration, key: string): number {
  const value = settings.get(key);
  return typeof value === "number" ? value : Number(settings.inspect(key)?.defaultValue);
}

function problemsIn(folder: vscode.WorkspaceFolder | undefined): ProblemCounts {
  const files = vscode.languages.getDiagnostics().filter(([uri]) => !folder || pathIn(folder, uri));
  return countProblems(files.flatMap(([, diagnostics]) => diagnostics));
}
