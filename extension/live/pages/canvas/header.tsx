// The graph's title, where it runs, and its latest run.

import type { ReactNode } from "react";
import type { GraphView } from "../../src/protocol";
import { Button } from "./controls";
import { useHost } from "./host";
import { Icon } from "../icon";

export function Header({ view }: { view: GraphView }): ReactNode {
  const run = useHost("run");
  const phase = useHost("phase");
  const canRun = phase === "none" && view.problems.length === 0 && Boolean(view.graph?.steps.length);
  return (
    <header>
      <div className="heading">
        <h1>{view.graph?.title || "Untitled graph"}</h1>
        <p className="place">
          {view.branch && (
            <span title="The branch">
              <Icon name="branch" />
              {view.branch}
            </span>
          )}
          <span title={view.worktree} className="worktree">
            <Icon name="folder" />
            <bdi>{view.worktree.split(/[\\/]/).at(-1)}</bdi>
          </span>
        </p>
      </div>
      <p className="outcome" role="status">
        {run && <Icon name={run.isRunning ? "running" : run.hasSucceeded ? "succeeded" : "warning"} />}
        {run?.isRunning ? (phase === "running" ? "Running" : "Running in another window or a terminal") : run?.outcome}
      </p>
      <div className="buttons">
        {run && (
          <>
            <Button press={{ do: "openReport" }}>Open Report</Button>
            <Button press={{ do: "showRuns" }}>Runs...</Button>
          </>
        )}
        {phase === "running" ? (
          <Button look="primary" icon="stop" press={{ do: "stop" }}>
            Stop
          </Button>
        ) : (
          <Button look="primary" icon="play" disabled={!canRun} press={{ do: "run", step: null }}>
            Review and Run
          </Button>
        )}
      </div>
    </header>
  );
}
