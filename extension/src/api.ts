// What this extension offers to Bloodstream Live. Only plain data comes in, so nothing here starts a program.

import type vscode from "vscode";

export interface Api {
  readonly version: 1;
  /** Shows results in the view and the export, in place of the last ones. False if they are not understood. */
  showLive(results: LiveResults): Promise<boolean>;
  /** The context meter asks this at each reading while it runs. */
  provideChatSize(provider: ChatSizeProvider): void;
  /** Opens a diff, and on approval makes one unsaved edit that Revert Last Fix takes back. */
  proposeEdit(edit: ProposedEdit): Promise<void>;
  /** What the task notes' commands know of a folder, for a program that links the same Rust. */
  taskFacts(folder: vscode.WorkspaceFolder): Promise<{ input: unknown; seen: unknown }>;
  /** Fires after each command that may have changed a task note. */
  readonly onDidChangeNotes: vscode.Event<void>;
}

export interface ProposedEdit {
  readonly uri: vscode.Uri;
  readonly before: string;
  readonly after: string;
  readonly title: string;
  readonly note: string;
}

export interface LiveResults {
  /** The JSON of `bloodstream-live measure`. */
  measurement?: Timed;
  /** A file behind the measurement that has changed since. */
  changed?: string;
  /** The JSON of `bloodstream-live usage`. */
  usage?: Timed;
  /** Where each file that they name lies on disk. */
  files: Record<string, string>;
}

export interface Timed {
  readonly result: unknown;
  /** In milliseconds since 1970. */
  readonly at: number;
}

export type ChatSizeProvider = () => Promise<{ agent: string; tokens: number; at: number } | undefined>;
