// Buttons and fields.

import { type ChangeEvent, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { send } from "./host";
import type { Message } from "../../src/graphs/messages";
import { Icon, type IconName } from "../icon";

interface ButtonProps {
  /** What a press does, or the message that it sends. */
  readonly press: Message | (() => void);
  readonly look?: "primary" | "secondary" | "quiet" | "link";
  readonly icon?: IconName;
  /** The name of a button that has no words, or whose words need their surroundings. */
  readonly label?: string;
  readonly disabled?: boolean;
  readonly children?: ReactNode;
}

export function Button({ press, look = "secondary", icon, label, disabled, children }: ButtonProps): ReactNode {
  function onClick(): void {
    if (typeof press === "function") press();
    else send(press);
  }
  return (
    <button type="button" className={look} aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  /** `before` is what the user saw when they began to type. */
  readonly commit: (before: string, after: string) => void;
  readonly lines?: number;
  readonly isCode?: boolean;
  readonly hint?: string;
}

interface Draft {
  readonly before: string;
  readonly text: string;
  readonly isSent?: boolean;
}

/** Commits when it is left. If its value changes elsewhere meanwhile, the user chooses which one stays. */
export function Field({ label, value, commit, lines, isCode, hint }: FieldProps): ReactNode {
  const id = useId();
  const [draft, setDraft] = useState<Draft>();
  const isOvertaken = draft !== undefined && draft.before !== value;
  if (isOvertaken && (draft.isSent || draft.text === value)) setDraft(undefined);

  function finish(): void {
    if (!draft || draft.isSent) return;
    if (draft.text.trimEnd() !== value) commit(value, draft.text);
    setDraft(draft.text.trimEnd() === value ? undefined : { before: value, text: draft.text, isSent: true });
  }
  function leave(): void {
    if (!isOvertaken) finish();
  }
  function discard(): void {
    setDraft(undefined);
  }
  const input = {
    id,
    value: draft?.text ?? value,
    className: isCode ? "code" : undefined,
    spellCheck: false,
    "aria-describedby": hint && `${id}-hint`,
    onBlur: leave,
    onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      setDraft({ before: draft?.before ?? value, text: event.target.value });
    },
    onKeyDown(event: KeyboardEvent): void {
      if (draft) keepUndoInTheField(event);
      if (event.key === "Escape") discard();
      if (event.key === "Enter" && (!lines || event.ctrlKey || event.metaKey)) leave();
    },
  };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {lines ? <textarea rows={lines} {...input} /> : <input {...input} />}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      {isOvertaken && (
        <div className="conflict" role="alert">
          <p>This was changed elsewhere while you typed. It now reads:</p>
          <pre>{value}</pre>
          <div className="buttons">
            <Button press={finish}>Keep Mine</Button>
            <Button press={discard}>Use Theirs</Button>
          </div>
        </div>
      )}
    </div>
  );
}

/** Otherwise the editor would take the keys, and undo the last change of the file. */
export function keepUndoInTheField(event: KeyboardEvent): void {
  if ((event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key)) event.stopPropagation();
}

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  readonly options: [value: string, name: string][];
  readonly commit: (before: string, after: string) => void;
}

export function Choice({ label, value, options, commit }: ChoiceProps): ReactNode {
  const id = useId();
  function choose(event: ChangeEvent<HTMLSelectElement>): void {
    commit(value, event.target.value);
  }
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={choose}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
