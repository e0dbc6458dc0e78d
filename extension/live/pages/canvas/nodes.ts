// Turns the graph, its layout and its latest run into the diagram's nodes and edges.

import { type Edge, MarkerType } from "@xyflow/react";
import { useMemo } from "react";
import type { Graph, GraphView } from "../../src/protocol";
import { byId, useHost } from "./host";
import { arrange, clearOf, type Shape, STEP_SIZE } from "./layout";
import type { StepNode } from "./step-node";

const ARROW = { type: MarkerType.ArrowClosed, color: "var(--xy-edge-stroke)", width: 16, height: 16 };

export function useNodes({ steps }: Graph, { positions, marks }: GraphView, selected: string | undefined): StepNode[] {
  const run = useHost("run");
  const approvals = useHost("approvals");
  // As text, the shape stays the same through edits that move nothing.
  const shape = useMemo(() => {
    const ids = steps.map(({ id }) => id);
    return JSON.stringify(steps.map(({ needs }) => needs.map((need) => ids.indexOf(need))));
  }, [steps]);
  const arranged = useMemo(() => arrange(JSON.parse(shape) as Shape), [shape]);
  const dragged = useMemo(() => steps.flatMap(({ id }) => byId(positions, id) ?? []), [steps, positions]);
  return useMemo(
    () =>
      steps.map((step, index) => {
        const state = byId(run?.steps, step.id)?.state ?? (run?.isRunning ? "waiting" : undefined);
        return {
          id: step.id,
          type: "step",
          position: byId(positions, step.id) ?? clearOf(dragged, arranged[index] ?? { x: 0, y: 0 }),
          ...STEP_SIZE,
          measured: STEP_SIZE,
          data: {
            step,
            state: approvals.some((approval) => approval.step === step.id) ? "approval" : state,
            mark: marks.find(({ change }) => change.id === step.id)?.change.kind,
            isSelected: step.id === selected,
            isTabStop: selected === undefined ? index === 0 : step.id === selected,
          },
        };
      }),
    [steps, arranged, dragged, positions, marks, run, approvals, selected],
  );
}

export function useEdges({ steps }: Graph, selected: string | undefined): Edge[] {
  return useMemo(
    () =>
      steps.flatMap(({ id: target, needs }) =>
        needs.map((source) => {
          const id = `${source} ${target}`;
          return { id, source, target, markerEnd: ARROW, selected: id === selected };
        }),
      ),
    [steps, selected],
  );
}
