// What the planner or a running step has changed, until the user accepts or reverts it.

import type { ReactNode } from "react";
import type { Mark } from "../../src/protocol";
import { Button } from "./controls";

export function Changes({ marks }: { marks: Mark[] }): ReactNode {
  if (marks.length === 0) return null;
  const ids = marks.map(({ change }) => change.id);
  const authors = new Intl.ListFormat("en").format(new Set(marks.map(({ by }) => by)));
  return (
    <section className="changes" aria-label="Changes">
      <details>
        <summary>
          {marks.length === 1 ? "1 change" : `${String(marks.length)} changes`} by {authors}
        </summary>
        <ul>
          {marks.map(({ change: { id, kind }, by }) => (
            <li key={id}>
              <span>
                <b>{id === "(goal)" ? "The goal" : id}</b> was {kind} by {by}.
              </span>
              <Button look="link" label={`Compare ${id}`} press={{ do: "compare", id }}>
                Compare
              </Button>
              <Button look="link" label={`Accept ${id}`} press={{ do: "accept", ids: [id] }}>
                Accept
              </Button>
              <Button look="link" label={`Revert ${id}`} press={{ do: "revert", ids: [id] }}>
                Revert
              </Button>
            </li>
          ))}
        </ul>
      </details>
      <div className="buttons">
        <Button press={{ do: "accept", ids }}>Accept All</Button>
        <Button press={{ do: "revert", ids }}>Revert All</Button>
      </div>
    </section>
  );
}
