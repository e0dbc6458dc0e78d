// What became of the selected step in the latest run, and the end of its log.

import type { ReactNode } from "react";
import { Button } from "./controls";
import { useFollowEnd } from "../follow-end";
import { byId, useHost } from "./host";
import { Icon } from "../icon";
import { Sentence } from "../sentence";

export function StepLog({ id }: { id: string }): ReactNode {
  const step = byId(useHost("run")?.steps, id);
  const log = useHost("log");
  const following = useFollowEnd<HTMLPreElement>();
  if (!step) return null;
  return (
    <section className="log" aria-label="Log">
      <div className="bar">
        <Icon name={step.state} />
        <h2>
          {id}: {step.ending}
        </h2>
        {log?.isCut && <small>This is the end of a longer log.</small>}
        {log && (
          <Button look="link" press={{ do: "openLog" }}>
            Open Whole Log
          </Button>
        )}
      </div>
      {step.problem && (
        <p className="problem">
          <Sentence text={step.problem} />
        </p>
      )}
      {step.log && (
        <pre tabIndex={0} {...following}>
          {log?.text ?? <small>It has printed nothing{step.state === "running" ? " yet" : ""}.</small>}
        </pre>
      )}
    </section>
  );
}
