// Commands that write task notes.

import type { HandoffInput, Mark, SeenFile, Task } from "bloodstream-core";
import vscode from "vscode";
import { offer } from "../notices";
import { OVER_A_PREVIEW } from "../pickers";
import { plain } from "../text";
import type { HandoffContext, FolderState } from "./context";
import { openFiles } from "./files";
import { fillIn, type Form } from "./form";

export async function captureNote(handoff: HandoffContext): Promise<void> {
  const state = await handoff.load();
  if (!state) return;
  const { current } = state;
  if (current?.elsewhere) await capture(handoff, state, { template: current });
  else await capture(handoff, state, { task: current });
}

export async function editNote(handoff: HandoffContext): Promise<void> {
  const state = await loadWithTask(handoff);
  if (!state) return;
  const { id, fields } = state.current;
  await write(handoff, state, id, { title: "Edit Task Note", saves: "keeps the files that the note recorded", fields });
}

export async function switchTask(handoff: HandoffContext): Promise<void> {
  const state = await handoff.load();
  if (!state) return;
  const rows = state.tasks.map((task) => ({
    label: `$(${iconOf(task)}) ${plain(task.title)}`,
    description: plain(task.description),
    detail: task.resolved || !task.fields.nextStep ? undefined : plain(`Next: ${task.fields.nextStep}`),
    task,
  }));
  const picked = await vscode.window.showQuickPick([...rows, { label: "$(add) New task…", task: undefined }], {
    title: "Switch Task",
    placeHolder: "Choose the task to go on with. A resolved one is reopened",
    matchOnDescription: true,
    ...OVER_A_PREVIEW,
  });
  if (!picked) return;
  if (!picked.task) return capture(handoff, state, {});
  await mark(handoff, state, picked.task, "current");
  offer(`Switched to "${plain(picked.task.title)}".`, {
    "Show Brief": "bloodstream.showResumeBrief",
    "Restore Working Set": "bloodstream.restoreWorkingSet",
  });
}

export async function resolveTask(handoff: HandoffContext): Promise<void> {
  const state = await loadWithTask(handoff);
  if (!state) return;
  const { branchWarning } = state.current;
  if (branchWarning) {
    const options = { modal: true, detail: plain(branchWarning) };
    const confirmed = await vscode.window.showWarningMessage("Resolve another branch's task?", options, "Resolve");
    if (!confirmed) return;
  }
  await mark(handoff, state, state.current, "resolved");
  offer(`Resolved "${plain(state.current.title)}". Switch Task can reopen it.`, {
    "Switch Task": "bloodstream.switchTask",
  });
}

export async function forgetWorkspace(handoff: HandoffContext): Promise<void> {
  await handoff.store.migrate();
  const count = handoff.store.notes().length;
  if (count === 0) {
    // A note that was typed and not saved is forgotten too.
    await handoff.forget();
    return void vscode.window.showInformationMessage("This workspace has no task notes.");
  }
  const notes = count === 1 ? "its task note" : `all ${String(count)} of its task notes`;
  const detail = `This removes ${notes}, for every folder and branch. It cannot be undone.`;
  const confirmed = await vscode.window.showWarningMessage("Forget this workspace?", { modal: true, detail }, "Forget");
  if (!confirmed) return;
  await handoff.forget();
  void vscode.window.showInformationMessage("This workspace's task notes were removed.");
}

/** Loads a folder's state if it has a current task. Otherwise it offers to capture one. */
export async function loadWithTask(handoff: HandoffContext): Promise<(FolderState & { current: Task }) | undefined> {
  const state = await handoff.load();
  if (state?.current) return { ...state, current: state.current };
  if (state) offerCapture("There is no open task note here.");
  return undefined;
}

export function offerCapture(message: string): void {
  offer(message, { "Capture Task Note": "bloodstream.captureNote" });
}

function iconOf(task: Task): string {
  if (task.current) return "arrow-right";
  return task.resolved ? "pass" : "note";
}

/** Updates `task`, or writes a new note, which the user may start from `template`. */
async function capture(
  handoff: HandoffContext,
  state: FolderState,
  { task, template }: { task?: Task; template?: Task },
): Promise<void> {
  const { folder, input } = state;
  if (!folder) return void vscode.window.showInformationMessage("Task notes are kept for a folder. Open one first.");
  let title = task ? "Task Note" : "New Task Note";
  if (input.git?.branch) title += ` on ${plain(input.git.branch)}`;
  const form = { title, saves: "with the open files and cursor positions", fields: task?.fields, template };
  await write(handoff, state, task?.id, form, () => openFiles(handoff.core, folder, input));
}

async function write(
  handoff: HandoffContext,
  { folder, input }: FolderState,
  id: string | undefined,
  form: Omit<Form, "replacements">,
  files?: () => Promise<SeenFile[]>,
): Promise<void> {
  const { core, store } = handoff;
  const { timesForgotten } = store;
  // The form may stay open for long, so the clock and the storage are read again.
  const freshInput = (): HandoffInput => ({ ...handoff.input(folder), git: input.git });
  const answers = await fillIn({ ...form, replacements: (fields) => core.call("replacements", freshInput(), fields) });
  if (!answers) return;
  const request = { ...answers, id, openFiles: await files?.() };
  const saved = await core.call("saveNote", freshInput(), request);
  if (store.timesForgotten !== timesForgotten) {
    return void vscode.window.showInformationMessage(
      "The task note was not saved, because you ran Forget This Workspace after you began it.",
    );
  }
  await store.write(saved.note);
  offer(saved.message, { "Copy Handoff Draft": "bloodstream.copyHandoffDraft" });
}

async function mark(handoff: HandoffContext, { folder, input }: FolderState, { id }: Task, as: Mark): Promise<void> {
  const note = await handoff.core.call("markNote", { ...handoff.input(folder), git: input.git }, id, as);
  if (note) await handoff.store.write(note);
}
