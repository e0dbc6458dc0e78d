// Keeps the task notes of one workspace.
//
// The editor gives each window its own copy of `workspaceState` and writes that copy back whole, so two browser tabs
// on one folder overwrite each other. It keeps `globalState` in step between windows, so the notes are stored there.

import type { StoredNote } from "bloodstream-core";
import type vscode from "vscode";

const NOTE_PREFIX = "taskNote.";
const WORKSPACE_ID = "workspaceId";

export class NoteStore {
  constructor(private readonly context: vscode.ExtensionContext) {}

  /** Changes whenever the notes are forgotten, in any window. */
  get timesForgotten(): number {
    return this.context.globalState.get(`timesForgotten.${this.workspaceId}`, 0);
  }

  /** Call this before the other methods. It brings along the notes that version 0.1.0 stored. */
  async migrate(): Promise<void> {
    const { globalState, workspaceState } = this.context;
    for (const note of readNotes(workspaceState, NOTE_PREFIX)) {
      // Another window may still hold its copy of a note that was moved, and then edited or forgotten.
      const key = `movedNotes.${this.workspaceId}`;
      const moved = globalState.get<string[]>(key, []);
      if (!moved.includes(note.id)) {
        await this.write(note);
        await globalState.update(key, [...moved, note.id]);
      }
      await workspaceState.update(NOTE_PREFIX + note.id, undefined);
    }
  }

  notes(): StoredNote[] {
    return readNotes(this.context.globalState, this.prefix);
  }

  async write({ id, text }: StoredNote): Promise<void> {
    // The editor carries `workspaceState` over when a folder is added or the workspace is saved under a name.
    await this.context.workspaceState.update(WORKSPACE_ID, this.workspaceId);
    await this.context.globalState.update(this.prefix + id, text);
  }

  async forget(): Promise<void> {
    const { globalState } = this.context;
    await globalState.update(`timesForgotten.${this.workspaceId}`, this.timesForgotten + 1);
    for (const { id } of this.notes()) await globalState.update(this.prefix + id, undefined);
  }

  /** Removes the notes that `choose` names, from among those of every workspace. */
  async prune(choose: (notes: StoredNote[]) => Promise<string[]>): Promise<void> {
    const { globalState } = this.context;
    const chosen = await choose(readNotes(globalState, NOTE_PREFIX));
    for (const id of chosen) await globalState.update(NOTE_PREFIX + id, undefined);
  }

  private get prefix(): string {
    return `${NOTE_PREFIX}${this.workspaceId}.`;
  }

  /** A folder's path will not do, since two remote machines can have the same one. */
  private get workspaceId(): string {
    // The storage folder ends in `ID/EXTENSION`, and a second window on the workspace gets `ID-1/EXTENSION`.
    const folder = this.context.storageUri?.path.split("/").at(-2) ?? "none";
    return this.context.workspaceState.get(WORKSPACE_ID, folder.replace(/\b-\d{1,3}$/, ""));
  }
}

function readNotes(storage: vscode.Memento, prefix: string): StoredNote[] {
  const keys = storage.keys().filter((key) => key.startsWith(prefix));
  return keys.map((key) => ({ id: key.slice(prefix.length), text: String(storage.get(key)) }));
}
