// The graph's own text, and the values of its variables.

import type { ReactNode } from "react";
import type { Graph, Variable } from "../../src/protocol";
import { Field } from "./controls";
import { send, setter } from "./host";

export function GraphPanel({ graph, variables }: { graph: Graph; variables: Variable[] }): ReactNode {
  return (
    <div className="form">
      <Field label="Title" value={graph.title} commit={setter(null, "title")} />
      <Field label="Goal" lines={3} value={graph.goal} commit={setter(null, "goal")} />
      <Field
        label="Instructions"
        hint="Every agent is told the goal and these, whatever its step."
        lines={3}
        value={graph.instructions}
        commit={setter(null, "instructions")}
      />
      <h2>Variables</h2>
      <small>
        {variables.length > 0
          ? "Their values stay on this machine, outside the project."
          : "Write {{ name }} in a step, and give it a value here."}
      </small>
      {variables.map(({ name, value }) => (
        <Field
          key={name}
          label={name}
          isCode
          value={value ?? ""}
          commit={(_, after) => {
            send({ do: "setValue", name, value: after || null });
          }}
        />
      ))}
    </div>
  );
}
