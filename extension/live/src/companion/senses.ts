// Notices what happens in the window. A keystroke only notes its place in memory.

import vscode from "vscode";
import type { Event, Happening, RunKind } from "../assist-protocol";
import { git, type Repository } from "./git";

/** How long edits wait in memory before they are stored. */
const EDITS_MS = 30_000;

export class Senses implements vscode.Disposable {
  /** The folder of the file that was last in front. */
  folder = folderOf(vscode.window.activeTextEditor?.document.uri) ?? vscode.workspace.workspaceFolders?.[0];
  private events: [vscode.WorkspaceFolder, Event][] = [];
  private readonly edits = new Map<vscode.Uri, { line: number; at: number }>();
  private readonly starts = new WeakMap<object, number>();
  private readonly taskProcesses = new Set<number | undefined>();
  private readonly listeners: vscode.Disposable[];
  private timer?: NodeJS.Timeout;
  private changedLine = 0;
  private isPresent = true;
  private isOver = false;

  /** `visit` is called when there is something to store or to decide. */
  constructor(private readonly visit: (folder: vscode.WorkspaceFolder) => void) {
    const { window, workspace, tasks, debug } = vscode;
    this.listeners = [
      workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
        // A file that Git or an agent changed on disk stays clean. A first keystroke is followed by a change of state.
        if (change) this.changedLine = change.range.start.line;
        if (document.isDirty && document === window.activeTextEditor?.document)
          this.noteEdit(document, this.changedLine);
      }),
      window.onDidChangeWindowState(({ focused, active }) => {
        if ((focused && active) === this.isPresent) return;
        this.isPresent = !this.isPresent;
        this.tell(this.folder, { kind: this.isPresent ? "returned" : "left" });
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        const folder = folderOf(editor?.document.uri);
        if (folder && folder !== this.folder) this.tell((this.folder = folder), { kind: "arrived" });
      }),
      tasks.onDidStartTaskProcess(({ processId }) => this.taskProcesses.add(processId)),
      tasks.onDidEndTaskProcess(({ execution: { task }, exitCode }) => {
        this.ran("task", task.name, exitCode, typeof task.scope === "object" ? task.scope : this.folder);
      }),
      debug.onDidTerminateDebugSession(({ configuration, parentSession, workspaceFolder }) => {
        if (!parentSession) this.ran("debug", configuration.name, undefined, workspaceFolder ?? this.folder);
      }),
      window.onDidStartTerminalShellExecution(({ execution }) => this.starts.set(execution, Date.now())),
      window.onDidEndTerminalShellExecution(async ({ terminal, execution, exitCode }) => {
        const milliseconds = Date.now() - (this.starts.get(execution) ?? Date.now());
        if (this.taskProcesses.has(await terminal.processId)) return;
        this.ran(
          "command",
          execution.commandLine.value,
          exitCode,
          folderOf(execution.cwd) ?? this.folder,
          milliseconds,
        );
      }),
    ];
    void this.followBranches();
  }

  tell(folder: vscode.WorkspaceFolder | undefined, what?: Happening): void {
    this.gatherEdits();
    if (folder && what) this.events.push([folder, { at: Date.now(), what }]);
    const folders = new Set([...this.events.map(([owner]) => owner), ...(folder ? [folder] : [])]);
    for (const each of folders) this.visit(each);
  }

  /** What has happened in the folder since this was last asked. */
  take(folder: vscode.WorkspaceFolder): Event[] {
    this.gatherEdits();
    const taken = this.events.filter(([owner]) => owner === folder);
    this.events = this.events.filter(([owner]) => owner !== folder);
    return taken.map(([, event]) => event);
  }

  dispose(): void {
    this.isOver = true;
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.listeners).dispose();
  }

  private noteEdit({ uri }: vscode.TextDocument, line: number): void {
    this.edits.set(uri, { line: line + 1, at: Date.now() });
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.tell(undefined);
    }, EDITS_MS);
  }

  private gatherEdits(): void {
    for (const [uri, { line, at }] of [...this.edits].sort(([, a], [, b]) => a.at - b.at)) {
      const folder = folderOf(uri);
      const path = vscode.workspace.asRelativePath(uri, false);
      if (folder) this.events.push([folder, { at, what: { kind: "edited", path, line } }]);
    }
    this.edits.clear();
  }

  private ran(
    of: RunKind,
    name: string,
    code: number | undefined,
    folder?: vscode.WorkspaceFolder,
    milliseconds = 0,
  ): void {
    this.tell(folder, { kind: "ran", of, name, code: code ?? null, milliseconds });
  }

  private async followBranches(): Promise<void> {
    const api = await git();
    if (!api || this.isOver) return;
    const follow = ({ state }: Repository): void => {
      let branch = state.HEAD?.name;
      const notice = (): void => {
        if (branch !== undefined && state.HEAD?.name !== branch) this.tell(this.folder);
        branch = state.HEAD?.name ?? branch;
      };
      this.listeners.push(state.onDidChange(notice));
    };
    api.repositories.forEach(follow);
    this.listeners.push(api.onDidOpenRepository(follow));
  }
}

function folderOf(uri: vscode.Uri | undefined): vscode.WorkspaceFolder | undefined {
  return uri?.scheme === "file" ? vscode.workspace.getWorkspaceFolder(uri) : undefined;
}
