// Where the steps stand that the user has not dragged.

import { Graph, layout } from "@dagrejs/dagre";
import type { Position } from "../../src/protocol";

export const STEP_SIZE = { width: 216, height: 54 };
const GAP = 40;

/** For each step, the indices of those that it needs. */
export type Shape = number[][];

export function arrange(shape: Shape): Position[] {
  const graph = new Graph().setGraph({ nodesep: 24, ranksep: GAP }).setDefaultEdgeLabel(() => ({}));
  // The layout writes each centre into the box that it is given.
  const boxes = shape.map(() => ({ ...STEP_SIZE, x: 0, y: 0 }));
  boxes.forEach((box, step) => graph.setNode(String(step), box));
  shape.forEach((needs, step) => {
    for (const need of needs) graph.setEdge(String(need), String(step));
  });
  layout(graph);
  return boxes.map(({ x, y, width, height }) => ({ x: Math.round(x - width / 2), y: Math.round(y - height / 2) }));
}

/** A step that the layout has placed moves down from under those that the user has dragged. */
export function clearOf(dragged: Position[], { x, y }: Position): Position {
  const { width, height } = STEP_SIZE;
  const cover = dragged.find((other) => Math.abs(other.x - x) < width && Math.abs(other.y - y) < height);
  return cover ? clearOf(dragged, { x, y: cover.y + height + GAP }) : { x, y };
}

/** The nearest of the others in a direction. One that lies straight ahead counts as nearer. */
export function nearest<Item extends { position: Position }>(from: Item, all: Item[], to: Position): Item | undefined {
  const distances = all.map((item) => {
    const [x, y] = [item.position.x - from.position.x, item.position.y - from.position.y];
    const [ahead, aside] = [x * to.x + y * to.y, Math.abs(x * to.y - y * to.x)];
    return { item, ahead, distance: ahead + aside * (to.x === 0 ? 0.25 : 4) };
  });
  return distances.filter(({ ahead }) => ahead > 0).sort((a, b) => a.distance - b.distance)[0]?.item;
}
