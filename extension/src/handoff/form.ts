// The task note's form: a picker that lists the fields, and an input box for each.

import type { NoteFields, Replacement, SaveRequest, Task } from "bloodstream-core";
import vscode from "vscode";
import { plain } from "../text";

type Key = keyof NoteFields;
type Row = vscode.QuickPickItem & { key?: Key };

const FIELDS: Record<Key, [label: string, question: string]> = {
  objective: ["Objective", "What should be true when this is done?"],
  nextStep: ["Next step", "What will you do first when you come back?"],
  blockers: ["Blockers", "What is in the way? Separate several with ;"],
  assumptions: ["Assumptions", "What are you taking for granted? Separate several with ;"],
  done: ["Done so far", "What already works? Separate several with ;"],
  notes: ["Notes", "Anything else worth keeping?"],
  name: ["Task name", "What do you call this task?"],
};
const BLANK: NoteFields = { name: "", objective: "", nextStep: "", blockers: "", assumptions: "", done: "", notes: "" };

export interface Form {
  readonly title: string;
  /** What saving does besides keeping the text. */
  readonly saves: string;
  /** Absent for a new note. */
  readonly fields?: NoteFields;
  /** Another branch's task, which a new note may start from. */
  readonly model?: Task;
  /** What redaction would replace in these fields. */
  replacements(fields: NoteFields): Promise<Replacement[]>;
}

export type Answers = Pick<SaveRequest, "fields" | "kept" | "continues">;

/** Nothing when the user leaves without saving. */
export async function fillIn(form: Form): Promise<Answers | undefined> {
  const answers: Answers = { fields: { ...(form.fields ?? BLANK) }, kept: [], continues: undefined };
  const steps = new Steps(form.title);
  const saved = await walk(form, answers, steps).finally(steps.dispose.bind(steps));
  if (saved) return answers;
  if (JSON.stringify(answers.fields) === JSON.stringify(form.fields ?? BLANK)) return undefined;
  while (await vscode.window.showInformationMessage("The task note was not saved.", "Save It")) {
    if (await reviewReplacements(form, answers)) return answers;
  }
  return undefined;
}

/** Changes `answers` until the user saves or leaves. */
async function walk(form: Form, answers: Answers, steps: Steps): Promise<boolean> {
  const { model } = form;
  const { fields } = answers;
  const ask = async (key: Key): Promise<boolean> => {
    const value = await steps.input(...FIELDS[key], fields[key]);
    fields[key] = value ?? fields[key];
    return value !== undefined;
  };
  // A new note goes straight to the two questions that matter most.
  if (!form.fields && !model && !((await ask("objective")) && (await ask("nextStep")))) return false;

  const save = { label: "$(check) Save", description: form.saves };
  const copy = model
    ? [{ label: "$(copy) Start from", description: plain(`${model.title} (${model.description})`) }]
    : [];
  const divider = { label: "all optional", kind: vscode.QuickPickItemKind.Separator };
  for (;;) {
    const rows = (Object.keys(FIELDS) as Key[]).map((key) => ({
      label: `$(${fields[key] ? "edit" : "add"}) ${FIELDS[key][0]}`,
      description: plain(fields[key]),
      key,
    }));
    const picked = await steps.pick([save, ...copy, divider, ...rows]);
    if (!picked) return false;
    if (picked === save) {
      if (await reviewReplacements(form, answers)) return true;
    } else if (picked.key) {
      await ask(picked.key);
    } else {
      Object.assign(fields, model?.fields);
      answers.continues = model?.id;
    }
  }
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

/** Each step stays up until the next replaces it. In a gap, a fast typist's keys would go into their code. */
class Steps implements vscode.Disposable {
  private readonly shown: vscode.QuickInput[] = [];

  constructor(private readonly title: string) {}

  input(label: string, prompt: string, value: string): Promise<string | undefined> {
    const box = Object.assign(vscode.window.createInputBox(), {
      title: `${this.title}: ${label}`,
      prompt,
      placeholder: "Optional",
      value,
      valueSelection: [value.length, value.length],
    });
    return this.show(box, () => box.value);
  }

  pick(items: Row[]): Promise<Row | undefined> {
    const list = Object.assign(vscode.window.createQuickPick<Row>(), {
      title: this.title,
      placeholder: "Press Enter to save, or choose a field",
      items,
    });
    return this.show(list, () => list.selectedItems[0]);
  }

  dispose(): void {
    for (const step of this.shown) step.dispose();
  }

  private show<T>(step: vscode.InputBox | vscode.QuickPick<Row>, answer: () => T | undefined): Promise<T | undefined> {
    this.shown.push(step);
    return new Promise((resolve) => {
      step.onDidAccept(() => {
        const given = answer();
        if (given !== undefined) resolve(given);
      });
      step.onDidHide(resolve.bind(undefined, undefined));
      step.ignoreFocusOut = true;
      step.show();
    });
  }
}
