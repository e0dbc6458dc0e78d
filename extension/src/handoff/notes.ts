// Commands that write task notes.

import type { Mark, NoteFields, SeenFile, Task } from "bloodstream-core";
import vscode from "vscode";
import { plain } from "../text";
import type { Office, Sitting } from "./desk";
import { openFiles } from "./files";
import { fillIn } from "./form";

export async function captureNote(office: Office): Promise<void> {
  const sitting = await office.sit();
  if (!sitting) return;
  const { current } = sitting;
  await (current?.elsewhere ? capture(office, sitting, undefined, current) : capture(office, sitting, current));
}

export async function editNote(office: Office): Promise<void> {
  const sitting = await sitWithTask(office);
  if (!sitting) return;
  const { id, fields } = sitting.current;
  const typed = await fillIn({ title: "Edit Task Note", saves: "keeps the working set as it was captured", fields });
  if (typed) await save(office, sitting, id, typed);
}

export async function switchTask(office: Office): Promise<void> {
  const sitting = await office.sit();
  if (!sitting) return;
  const rows = sitting.tasks.map((task) => ({
    label: `$(${task.current ? "arrow-right" : task.resolved ? "pass" : "note"}) ${plain(task.title)}`,
    description: plain(task.description),
    detail: task.resolved || !task.fields.nextStep ? undefined : plain(`Next: ${task.fields.nextStep}`),
    task,
  }));
  const picked = await vscode.window.showQuickPick([...rows, { label: "$(add) New task…", task: undefined }], {
    title: "Switch Task",
    placeHolder: "Choose the task to go on with. A resolved one is reopened",
    matchOnDescription: true,
  });
  if (!picked) return;
  if (!picked.task) return capture(office, sitting);
  await mark(office, sitting, picked.task, "current");
  offer(`Switched to "${plain(picked.task.title)}".`, {
    "Show Brief": "bloodstream.showResumeBrief",
    "Restore Working Set": "bloodstream.restoreWorkingSet",
  });
}

export async function resolveTask(office: Office): Promise<void> {
  const sitting = await sitWithTask(office);
  if (!sitting) return;
  await mark(office, sitting, sitting.current, "resolved");
  offer(`Resolved "${plain(sitting.current.title)}". Switch Task can reopen it.`, {
    "Switch Task": "bloodstream.switchTask",
  });
}

export async function forgetWorkspace(office: Office): Promise<void> {
  const count = office.stored().length;
  if (count === 0) return void vscode.window.showInformationMessage("This workspace has no task notes.");
  const notes = count === 1 ? "its task note" : `all ${String(count)} of its task notes`;
  const detail = `This removes ${notes}, for every folder and branch. It cannot be undone.`;
  if (!(await vscode.window.showWarningMessage("Forget this workspace?", { modal: true, detail }, "Forget"))) return;
  await office.forget();
  void vscode.window.showInformationMessage("This workspace's task notes were removed.");
}

/** A sitting that has a current task, or an offer to capture one. */
export async function sitWithTask(office: Office): Promise<(Sitting & { current: Task }) | undefined> {
  const sitting = await office.sit();
  if (sitting?.current) return { ...sitting, current: sitting.current };
  if (sitting) offerCapture("There is no open task note here.");
  return undefined;
}

export function offerCapture(message: string): void {
  offer(message, { "Capture Task Note": "bloodstream.captureNote" });
}

/** A notification whose buttons run commands. */
function offer(message: string, commands: Record<string, string>): void {
  void vscode.window.showInformationMessage(message, ...Object.keys(commands)).then((choice) => {
    const command = choice && commands[choice];
    if (command) void vscode.commands.executeCommand(command);
  });
}

async function capture(office: Office, sitting: Sitting, task?: Task, model?: Task): Promise<void> {
  const { folder, desk } = sitting;
  if (!folder) return void vscode.window.showInformationMessage("Task notes are kept for a folder. Open one first.");
  const title = `${task ? "" : "New "}Task Note${desk.git?.branch ? ` on ${plain(desk.git.branch)}` : ""}`;
  const typed = await fillIn({ title, saves: "with the open files and cursor positions", fields: task?.fields, model });
  if (typed) await save(office, sitting, task?.id, typed, await openFiles(folder));
}

async function save(
  office: Office,
  { folder, desk }: Sitting,
  id: string | undefined,
  typed: NoteFields,
  files?: SeenFile[],
): Promise<void> {
  // The form may have been open for long, so the clock and the storage are read again.
  const saved = await office.core.call("saveNote", { ...office.desk(folder), git: desk.git }, id, typed, files);
  await office.store(saved.note);
  offer(saved.message, { "Copy Handoff Draft": "bloodstream.copyHandoffDraft" });
}

async function mark(office: Office, { folder, desk }: Sitting, { id }: Task, as: Mark): Promise<void> {
  const note = await office.core.call("markNote", { ...office.desk(folder), git: desk.git }, id, as);
  if (note) await office.store(note);
}
