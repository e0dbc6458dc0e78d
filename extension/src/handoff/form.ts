// The task note's form: a picker that lists the fields, and an input box for each.

import type { NoteFields, Task } from "bloodstream-core";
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
}

/** Nothing when the user leaves without saving. */
export async function fillIn(form: Form): Promise<NoteFields | undefined> {
  const fields = { ...(form.fields ?? BLANK) };
  const steps = new Steps(form.title);
  const saved = await walk(form, fields, steps).finally(steps.dispose.bind(steps));
  if (saved) return fields;
  if (JSON.stringify(fields) === JSON.stringify(form.fields ?? BLANK)) return undefined;
  return (await vscode.window.showInformationMessage("The task note was not saved.", "Save It")) && fields;
}

/** Changes `fields` until the user saves or leaves. */
async function walk({ saves, fields: initial, model }: Form, fields: NoteFields, steps: Steps): Promise<boolean> {
  const ask = async (key: Key): Promise<boolean> => {
    const value = await steps.input(...FIELDS[key], fields[key]);
    fields[key] = value ?? fields[key];
    return value !== undefined;
  };
  // A new note goes straight to the two questions that matter most.
  if (!initial && !model && !((await ask("objective")) && (await ask("nextStep")))) return false;

  const save = { label: "$(check) Save", description: saves };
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
    if (!picked || picked === save) return picked === save;
    if (picked.key) await ask(picked.key);
    else Object.assign(fields, model?.fields);
  }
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
