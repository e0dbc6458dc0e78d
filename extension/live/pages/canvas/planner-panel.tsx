// The chat with the planner.

import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Button, keepUndoInTheField } from "./controls";
import { useFollowEnd } from "../follow-end";
import { send, useHost } from "./host";
import { Icon } from "../icon";
import { Sentence } from "../sentence";

const SPEAKERS = { user: "You", planner: "Planner", live: "Bloodstream Live" };

export function PlannerPanel(): ReactNode {
  const entries = useHost("entries");
  const activity = useHost("activity");
  const following = useFollowEnd<HTMLDivElement>();
  const [text, setText] = useState("");
  // The words stay in the box until the chat has them, since the planner may not start.
  const [sent, setSent] = useState<string>();
  if (sent !== undefined && entries.findLast(({ speaker }) => speaker === "user")?.text === sent) {
    setSent(undefined);
    if (text.trim() === sent) setText("");
  }

  function say(): void {
    if (activity !== null || !text.trim()) return;
    setSent(text.trim());
    send({ do: "plan", wish: { say: text } });
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (text) keepUndoInTheField(event);
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    say();
  }
  const canContinue = activity === null && entries.findLast(({ speaker }) => speaker !== "live")?.unfinished;
  return (
    <div className="conversation">
      <div className="chat" role="log" aria-label="Chat" aria-busy={activity !== null} tabIndex={0} {...following}>
        {entries.length === 0 && (
          <p className="empty">
            Say what you want done. The planner reads the repository and changes only this graph. It never starts a run.
          </p>
        )}
        {entries.map(({ speaker, text, unfinished }, index) => (
          <div key={index} className={`entry ${speaker}`}>
            <b>{SPEAKERS[speaker]}</b>
            <p>{speaker === "live" ? <Sentence text={text} /> : text}</p>
            {unfinished && activity === null && <small>It stopped here.</small>}
          </div>
        ))}
      </div>
      <textarea
        aria-label="Message to the planner"
        placeholder="Describe a task, or a change of the plan"
        rows={3}
        value={text}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setText(event.target.value);
        }}
      />
      <div className="buttons">
        <small className="activity" role="status">
          {activity !== null && <Icon name="running" />}
          <span>{activity}</span>
        </small>
        {canContinue && <Button press={{ do: "plan", wish: "continue" }}>Continue</Button>}
        {activity === null ? (
          <Button disabled={!text.trim()} press={say}>
            Send
          </Button>
        ) : (
          <Button icon="stop" press={{ do: "stopPlanner" }}>
            Stop Planner
          </Button>
        )}
      </div>
    </div>
  );
}
