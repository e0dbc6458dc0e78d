// Mistakes in the file, and why an edit was not made.

import type { ReactNode } from "react";
import type { GraphView } from "../../src/protocol";
import { Button } from "./controls";
import { update, useHost } from "./host";
import { Icon } from "../icon";
import { Sentence } from "../sentence";

const MOST_SHOWN = 3;

export function Notices({ view }: { view: GraphView }): ReactNode {
  const notice = useHost("notice");
  const more = view.problems.length - MOST_SHOWN;
  function dismiss(): void {
    update({ notice: null });
  }
  return (
    <div role="alert">
      {view.problems.slice(0, MOST_SHOWN).map(({ line, message }, index) => (
        <p key={index} className="notice error">
          <Icon name="failed" />
          <Button look="link" press={{ do: "openText", line }}>
            Line {line}
          </Button>
          <span>
            <Sentence text={message} />
          </span>
        </p>
      ))}
      {more > 0 && <p className="notice error">The Problems view has {more} more.</p>}
      {view.warnings.map((warning) => (
        <p key={warning} className="notice warning">
          <Icon name="warning" />
          <span>
            <Sentence text={warning} />
          </span>
        </p>
      ))}
      {notice && (
        <p className="notice warning">
          <Icon name="warning" />
          <span>
            <Sentence text={notice} />
          </span>
          <Button look="quiet" icon="close" label="Dismiss" press={dismiss} />
        </p>
      )}
    </div>
  );
}
