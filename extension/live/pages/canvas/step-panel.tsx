// The selected step's fields, and what can be done with it.

import type { ReactNode } from "react";
import type { Graph, Step } from "../../src/protocol";
import { Button, Choice, Field } from "./controls";
import { edit, setter, useHost } from "./host";

export function StepPanel({ graph, step }: { graph: Graph; step: Step }): ReactNode {
  const { id } = step;
  const hasRun = useHost("run") !== null;
  const isAtRest = useHost("phase") === "none";
  const isPlanning = useHost("activity") !== null;
  return (
    <div className="form">
      <Field label="Title" value={step.title} commit={setter(id, "title")} />
      <Field
        label={step.kind === "sh" ? "Command" : "Prompt"}
        lines={4}
        isCode={step.kind === "sh"}
        value={step.body}
        commit={setter(id, "body")}
      />
      <div className="buttons">
        <Button disabled={isPlanning} label="Refine with the planner" press={{ do: "plan", wish: { refine: id } }}>
          Refine
        </Button>
        <Button disabled={isPlanning} label="Split with the planner" press={{ do: "plan", wish: { split: id } }}>
          Split
        </Button>
        {hasRun && (
          <Button disabled={!isAtRest} icon="play" press={{ do: "run", step: id }}>
            Run from Here
          </Button>
        )}
      </div>
      <div className="pair">
        <Choice
          label="Kind"
          value={step.kind}
          options={[
            ["prompt", "A prompt"],
            ["sh", "A command"],
          ]}
          commit={setter(id, "kind")}
        />
        <Choice
          label="Access"
          value={step.readOnly ? "read-only" : "write"}
          options={[
            ["write", "May write"],
            ["read-only", "Read-only"],
          ]}
          commit={setter(id, "access")}
        />
      </div>
      <Needs graph={graph} step={step} />
      <Field
        label="Description"
        hint="Later steps see this beside the step's result."
        lines={2}
        value={step.description}
        commit={setter(id, "description")}
      />
      <Field
        label="Workspace"
        hint="Steps that name the same one share a worktree. Without one, the step works in the checkout."
        value={step.workspace ?? ""}
        commit={setter(id, "workspace")}
      />
      <Field label="Id" isCode value={id} commit={setter(id, "id")} />
      <div className="buttons">
        <Button press={{ do: "edit", edit: { do: "remove", step: id } }}>Remove Step</Button>
      </div>
    </div>
  );
}

/** The keyboard's way to draw and remove arrows. */
function Needs({ graph, step: { id: to, needs } }: { graph: Graph; step: Step }): ReactNode {
  const others = graph.steps.map(({ id }) => id).filter((id) => id !== to && !needs.includes(id));
  return (
    <div className="needs">
      <Choice
        label="Comes after"
        value=""
        options={[["", "Add a step..."], ...others.map((id): [string, string] => [id, id])]}
        commit={(_, from) => {
          edit({ do: "connect", from, to });
        }}
      />
      {needs.map((from) => (
        <span key={from} className="need">
          {from}
          <Button
            look="quiet"
            icon="close"
            label={`Do not wait for ${from}`}
            press={{ do: "edit", edit: { do: "disconnect", from, to } }}
          />
        </span>
      ))}
    </div>
  );
}
