// The task note's form: a picker that lists the fields, and an input box for each.

import type { NoteFields, Replacement, SaveRequest, Task } from "bloodstream-core";
import vscode from "vscode";
import { plain } from "../text";
import { FormSteps } from "./form-steps";

type FieldKey = keyof NoteFields;
type Row = vscode.QuickPickItem & { key?: FieldKey };

const FIELDS: Record<FieldKey, { label: string; prompt: string }> = {
  objective: { label: "Objective", prompt: "What should be true when this is done?" },
  nextStep: { label: "Next step", prompt: "What will you do first when you come back?" },
  blockers: { label: "Blockers", prompt: "What is in the way? Separate several with ;" },
  assumptions: { label: "Assumptions", prompt: "What are you taking for granted? Separate several with ;" },
  done: { label: "Done so far", prompt: "What already works? Separate several with ;" },
  notes: { label: "Notes", prompt: "Anything else worth keeping?" },
  name: { label: "Task name", prompt: "What do you call this task?" },
};
const BLANK: NoteFields = { name: "", objective: "", nextStep: "", blockers: "", assumptions: "", done: "", notes: "" };

export interface Form {
  readonly title: string;
  /** What saving does besides keeping the text. */
  readonly saves: string;
  /** Absent for a new note. */
  readonly fields?: NoteFields;
  /** Another branch's task, which a new note may start from. */
  readonly template?: Task;
  /** What redaction would replace in these fields. */
  replacements(fields: NoteFields): Promise<Replacement[]>;
}

export type Answers = Pick<SaveRequest, "fields" | "kept" | "continues">;

/** Nothing when the user leaves without saving. */
export async function fillIn(form: Form): Promise<Answers | undefined> {
  const answers: Answers = { fields: { ...(form.fields ?? BLANK) }, kept: [], continues: undefined };
  const steps = new FormSteps(form.title);
  const saved = await editFields(form, answers, steps).finally(() => {
    steps.dispose();
  });
  if (saved) return answers;
  const unchanged = JSON.stringify(answers.fields) === JSON.stringify(form.fields ?? BLANK);
  if (unchanged) return undefined;
  while (await vscode.window.showInformationMessage("The task note was not saved.", "Save It")) {
    if (await reviewReplacements(form, answers)) return answers;
  }
  return undefined;
}

/** Changes `answers` until the user saves or leaves. Returns true if they save. */
async function editFields(form: Form, answers: Answers, steps: FormSteps): Promise<boolean> {
  const { template } = form;
  const { fields } = answers;
  const ask = async (key: FieldKey): Promise<boolean> => {
    const value = await steps.input(FIELDS[key].label, FIELDS[key].prompt, fields[key]);
    if (value === undefined) return false;
    fields[key] = value;
    return true;
  };
  if (!form.fields && !template) {
    // A new note goes straight to the two questions that matter most.
    const answered = (await ask("objective")) && (await ask("nextStep"));
    if (!answered) return false;
  }

  const save = { label: "$(check) Save", description: form.saves };
  const topRows: Row[] = [save];
  if (template) {
    topRows.push({ label: "$(copy) Start from", description: plain(`${template.title} (${template.description})`) });
  }
  topRows.push({ label: "all optional", kind: vscode.QuickPickItemKind.Separator });
  for (;;) {
    const picked = await steps.pick([...topRows, ...fieldRows(fields)]);
    if (!picked) return false;
    if (picked === save) {
      if (await reviewReplacements(form, answers)) return true;
    } else if (picked.key) {
      await ask(picked.key);
    } else {
      // The only other row that can be picked is "Start from".
      Object.assign(fields, template?.fields);
      answers.continues = template?.id;
    }
  }
}

function fieldRows(fields: NoteFields): Row[] {
  return (Object.keys(FIELDS) as FieldKey[]).map((key) => ({
    label: `$(${fields[key] ? "edit" : "add"}) ${FIELDS[key].label}`,
    description: plain(fields[key]),
    key,
  }));
}

/** Shows what redaction would replace, and notes what the user keeps. False when they go back instead. */
async function reviewReplacements(form: Form, answers: Answers): Promise<boolean> {
  const found = await form.replacements(answers.fields);
  if (found.length === 0) return true;
  const rows = found.map(({ text, description, context }) => ({
    label: plain(text),
    description,
    detail: plain(context),
    picked: true,
    text,
  }));
  const replaced = await vscode.window.showQuickPick(rows, {
    title: "Replace private text before saving?",
    placeHolder: "Press Enter to replace the ticked text. Untick what you want to keep",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!replaced) return false;
  answers.kept = rows.filter((row) => !replaced.includes(row)).map(({ text }) => text);
  return true;
}
