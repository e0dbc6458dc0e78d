// The tabs beside the diagram.

import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { GraphView, Step } from "../../src/protocol";
import { GraphPanel } from "./graph-panel";
import { useHost } from "./host";
import { PlannerPanel } from "./planner-panel";
import { StepPanel } from "./step-panel";

const TABS = ["Planner", "Step", "Graph"] as const;
type Tab = (typeof TABS)[number];

export function Side({ view, step }: { view: GraphView; step: Step | undefined }): ReactNode {
  const isPlanning = useHost("activity") !== null;
  const [tab, setTab] = useState<Tab>("Planner");
  const [seen, setSeen] = useState({ step: step?.id, isPlanning });
  // Selecting a step shows it, and a planner that starts shows itself.
  if (seen.step !== step?.id || seen.isPlanning !== isPlanning) {
    setSeen({ step: step?.id, isPlanning });
    if (isPlanning && !seen.isPlanning) setTab("Planner");
    else if (step && step.id !== seen.step) setTab("Step");
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const next = TABS.at((TABS.indexOf(tab) + (key === "ArrowLeft" ? -1 : 1)) % TABS.length) ?? tab;
    setTab(next);
    document.getElementById(next)?.focus();
  }

  const { graph, variables } = view;
  const unset = variables.filter(({ value }) => value === null).length;
  const panels: Record<Tab, ReactNode> = {
    Planner: <PlannerPanel />,
    Step:
      graph && step ? (
        <StepPanel key={step.id} graph={graph} step={step} />
      ) : (
        <p className="empty">Select a step to change it.</p>
      ),
    Graph: graph && <GraphPanel graph={graph} variables={variables} />,
  };
  return (
    <div className="side">
      <div role="tablist" onKeyDown={onKeyDown}>
        {TABS.map((name) => (
          <button
            key={name}
            id={name}
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => {
              setTab(name);
            }}
          >
            {name}
            {name === "Graph" && unset > 0 && <span className="badge">{unset} unset</span>}
          </button>
        ))}
      </div>
      {TABS.map((name) => (
        <div key={name} role="tabpanel" aria-labelledby={name} hidden={name !== tab}>
          {panels[name]}
        </div>
      ))}
    </div>
  );
}
