// One step on the diagram.

import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import type { ChangeKind, State, Step } from "../../src/protocol";
import { Icon } from "../icon";

export type StepNode = Node<{
  readonly step: Step;
  readonly state?: State | "approval";
  readonly mark?: ChangeKind;
  readonly isSelected: boolean;
  /** Tab reaches one step, and the arrow keys the others. */
  readonly isTabStop: boolean;
}>;

export const StepBox = memo(function StepBox({ data }: NodeProps<StepNode>): ReactNode {
  const { step, state, mark, isSelected, isTabStop } = data;
  const badges = [step.readOnly && "read-only", step.workspace].filter((badge) => typeof badge === "string");
  const facts = [
    step.kind === "sh" ? "command" : "prompt",
    state === "approval" ? "waits for approval" : state,
    step.needs.length > 0 && `after ${step.needs.join(" and ")}`,
  ];
  return (
    <>
      <Handle type="target" position={Position.Top} />
      <div
        className="step"
        role="button"
        tabIndex={isTabStop ? 0 : -1}
        aria-pressed={isSelected}
        aria-description={facts.filter(Boolean).join(", ")}
        title={step.title}
        data-step={step.id}
        data-state={state}
        data-mark={mark}
      >
        <Icon name={step.kind} />
        <span className="title">{step.title || step.id}</span>
        {state && <Icon name={state} />}
        <span className="facts">
          <span className="id">{step.id}</span>
          {badges.map((badge, index) => (
            <span key={index} className="badge">
              {badge}
            </span>
          ))}
        </span>
        {mark && <span className="mark">{mark}</span>}
      </div>
      <Handle type="source" position={Position.Bottom} />
    </>
  );
});
