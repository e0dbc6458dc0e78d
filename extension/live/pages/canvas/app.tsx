// The parts of the page, and where each stands.

import { ReactFlowProvider } from "@xyflow/react";
import type { ReactNode } from "react";
import { Approvals } from "./approvals";
import { Changes } from "./changes";
import { Diagram } from "./diagram";
import { Header } from "./header";
import { useHost } from "./host";
import { Notices } from "./notices";
import { Side } from "./side";
import { StepLog } from "./step-log";

export function App(): ReactNode {
  const view = useHost("view");
  const selected = useHost("selected");
  if (!view) return null;
  const { graph } = view;
  const step = graph?.steps.find(({ id }) => id === selected);
  return (
    <>
      <Header view={view} />
      <main>
        <Notices view={view} />
        <Changes marks={view.marks} />
        <div className="columns">
          <div className="work">
            {graph ? (
              <ReactFlowProvider>
                <Diagram view={view} graph={graph} step={step} />
              </ReactFlowProvider>
            ) : (
              <p className="empty">The graph appears here once the mistakes above are mended. The planner can help.</p>
            )}
            <Approvals />
            {step && <StepLog id={step.id} />}
          </div>
          <Side view={view} step={step} />
        </div>
      </main>
    </>
  );
}
