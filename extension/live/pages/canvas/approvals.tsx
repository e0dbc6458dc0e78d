// The actions of this graph's run that wait for the user.

import { type ReactNode, useState } from "react";
import type { Action, Approval } from "../../src/protocol";
import { Button, keepUndoInTheField } from "./controls";
import { useHost } from "./host";
import { Icon } from "../icon";

/** Past this a diff is not coloured, since each line would be an element. */
const MOST_COLOURED = 100_000;

export function Approvals(): ReactNode {
  const approvals = useHost("approvals");
  const numbers = approvals.filter(({ action }) => action.kind !== "plan").map(({ number }) => number);
  return (
    <section className="approvals" aria-label="Approvals" aria-live="polite">
      {approvals.map((approval) => (
        <Request key={approval.number} approval={approval} />
      ))}
      {numbers.length > 1 && (
        <div className="buttons">
          <Button press={{ do: "approveAll", numbers }}>Approve All {numbers.length}</Button>
        </div>
      )}
    </section>
  );
}

function Request({ approval: { number, step, action } }: { approval: Approval }): ReactNode {
  const [note, setNote] = useState("");
  return (
    <div className="request" role="group" aria-label={`Request ${String(number)}`}>
      <h2>
        <Icon name="approval" />
        <span>
          {step} asks: {action.title}
        </span>
      </h2>
      <pre tabIndex={0}>{detailOf(action)}</pre>
      <div className="buttons">
        <Button look="primary" press={{ do: "decide", number, approved: true, note: "" }}>
          Approve
        </Button>
        <Button press={{ do: "decide", number, approved: false, note: note.trim() }}>Deny</Button>
        <input
          aria-label="A note for the agent, if you deny"
          placeholder="A note for the agent, if you deny"
          value={note}
          onKeyDown={keepUndoInTheField}
          onChange={(event) => {
            setNote(event.target.value);
          }}
        />
      </div>
    </div>
  );
}

function detailOf({ kind, detail }: Action): ReactNode {
  if ((kind !== "edit" && kind !== "plan") || detail.length > MOST_COLOURED) return detail;
  return detail.split("\n").map((line, index) => (
    <span key={index} className="line" data-sign={/^(---|\+\+\+) /.test(line) ? undefined : line[0]}>
      {line}
    </span>
  ));
}
