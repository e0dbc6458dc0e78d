// The diagram: selecting, dragging and connecting steps, by mouse and by keyboard.

import { Background, type Edge, ReactFlow, useReactFlow } from "@xyflow/react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Graph, GraphView, Position, Step } from "../../src/protocol";
import { byId, edit, send, update } from "./host";
import { nearest, STEP_SIZE } from "./layout";
import { useEdges, useNodes } from "./nodes";
import { StepBox, type StepNode } from "./step-node";
import { FIT, Toolbar } from "./toolbar";

const NODE_TYPES = { step: StepBox };
const NUDGE = 20;
const DIRECTIONS: Record<string, Position> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

interface Props {
  readonly view: GraphView;
  readonly graph: Graph;
  readonly step: Step | undefined;
}

export function Diagram({ view, graph, step }: Props): ReactNode {
  const flow = useReactFlow();
  const frame = useRef<HTMLElement>(null);
  const [arrow, setArrow] = useState<Edge>();
  // A step stays where it was dragged to until the stored positions come back.
  const [moved, setMoved] = useState<{ id: string; position: Position; since: GraphView }>();
  const placed = useNodes(graph, view, step?.id);
  const nodes = useMemo(
    () => placed.map((it) => (it.id === moved?.id && moved.since === view ? { ...it, position: moved.position } : it)),
    [placed, moved, view],
  );
  const edges = useEdges(graph, arrow?.id);

  // The whole graph stays in sight until the user pans or zooms.
  const isUntouched = useRef(true);
  const count = graph.steps.length;
  useEffect(() => {
    const observer = new ResizeObserver(() => isUntouched.current && void flow.fitView(FIT));
    if (frame.current) observer.observe(frame.current);
    return observer.disconnect.bind(observer);
  }, [flow, count]);

  function select(id: string | null, edge?: Edge): void {
    update({ selected: id });
    setArrow(edge);
  }

  function place(id: string, { x, y }: Position): void {
    const position = { x: Math.round(x), y: Math.round(y) };
    setMoved({ id, position, since: view });
    send({ do: "place", positions: { [id]: position } });
  }

  function focus({ id, position }: StepNode): void {
    const box = frame.current?.querySelector<HTMLElement>(`[data-step="${CSS.escape(id)}"]`);
    if (!box || !frame.current) return;
    box.focus({ preventScroll: true });
    const [inner, outer] = [box.getBoundingClientRect(), frame.current.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom) {
      const { width, height } = STEP_SIZE;
      void flow.setCenter(position.x + width / 2, position.y + height / 2, { zoom: flow.getZoom() });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const node = nodes.find(({ id }) => id === (event.target as HTMLElement).dataset.step);
    const direction = byId(DIRECTIONS, event.key);
    const removes = event.key === "Delete" || event.key === "Backspace";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (removes && arrow) {
      edit({ do: "disconnect", from: arrow.source, to: arrow.target });
    } else if (removes && node) {
      const neighbour = nodes[nodes.indexOf(node) - 1] ?? nodes[1];
      if (neighbour) focus(neighbour);
      edit({ do: "remove", step: node.id });
    } else if (node && direction && event.shiftKey) {
      place(node.id, { x: node.position.x + direction.x * NUDGE, y: node.position.y + direction.y * NUDGE });
    } else if (node && direction) {
      const next = nearest(node, nodes, direction) ?? node;
      focus(next);
      select(next.id);
    } else if (node && (event.key === "Enter" || event.key === " ")) {
      select(node.id);
    } else if (event.key === "Escape") {
      select(null);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <section
      className="diagram"
      aria-label="Steps"
      aria-describedby="keys"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      ref={frame}
    >
      <Toolbar
        after={step?.id ?? null}
        isPlaced={Object.keys(view.positions).length > 0}
        onZoom={(isFitted) => (isUntouched.current = isFitted)}
      />
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={FIT}
        minZoom={0.05}
        disableKeyboardA11y
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        panActivationKeyCode={null}
        proOptions={{ hideAttribution: true }}
        onMove={(event) => event && (isUntouched.current = false)}
        onPaneClick={() => {
          select(null);
        }}
        onNodeClick={(_, { id }) => {
          select(id);
        }}
        onEdgeClick={(_, edge) => {
          select(null, edge);
        }}
        onNodeDrag={(_, { id, position }) => {
          setMoved({ id, position, since: view });
        }}
        onNodeDragStop={(_, { id, position }) => {
          place(id, position);
        }}
        onConnect={({ source, target }) => {
          edit({ do: "connect", from: source, to: target });
        }}
      >
        <Background gap={20} />
      </ReactFlow>
      {count === 0 && <p className="empty">This graph has no steps yet. Ask the planner for some, or add one.</p>}
      <p id="keys" hidden>
        The arrow keys go to another step, and with Shift they move this one. Delete removes it.
      </p>
    </section>
  );
}
