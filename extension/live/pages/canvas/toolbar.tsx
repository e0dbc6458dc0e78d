// The buttons above the diagram.

import { useReactFlow } from "@xyflow/react";
import type { ReactNode } from "react";
import { Button } from "./controls";

export const FIT = { maxZoom: 1, padding: { top: "48px", bottom: "16px", x: "16px" } } as const;

interface Props {
  /** The step that a new one comes after. */
  readonly after: string | null;
  /** Whether the user has dragged any step. */
  readonly isPlaced: boolean;
  readonly onZoom: (isFitted: boolean) => void;
}

export function Toolbar({ after, isPlaced, onZoom }: Props): ReactNode {
  const flow = useReactFlow();
  const zoom = (how: "zoomIn" | "zoomOut" | "fitView") => (): void => {
    onZoom(how === "fitView");
    void (how === "fitView" ? flow.fitView(FIT) : flow[how]());
  };
  return (
    <div className="toolbar">
      <div className="buttons">
        <Button look="quiet" icon="prompt" press={{ do: "edit", edit: { do: "add", kind: "prompt", after } }}>
          Add Prompt
        </Button>
        <Button look="quiet" icon="sh" press={{ do: "edit", edit: { do: "add", kind: "sh", after } }}>
          Add Command
        </Button>
      </div>
      <div className="buttons">
        {isPlaced && (
          <Button look="quiet" icon="layout" label="Arrange Automatically" press={{ do: "place", positions: null }} />
        )}
        <Button look="quiet" icon="minus" label="Zoom Out" press={zoom("zoomOut")} />
        <Button look="quiet" icon="add" label="Zoom In" press={zoom("zoomIn")} />
        <Button look="quiet" icon="fit" label="Show All Steps" press={zoom("fitView")} />
      </div>
    </div>
  );
}
