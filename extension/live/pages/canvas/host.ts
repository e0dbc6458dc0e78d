// The canvas's one link to the extension.

import { useSyncExternalStore } from "react";
import type { CanvasState, Message } from "../../src/graphs/messages";
import type { Edit, Field } from "../../src/protocol";

declare function acquireVsCodeApi(): { postMessage(message: Message): void };

const extension = acquireVsCodeApi();
const listeners = new Set<() => void>();
let state: CanvasState = {
  view: null,
  run: null,
  phase: "none",
  approvals: [],
  entries: [],
  activity: null,
  log: null,
  notice: null,
  selected: null,
};

window.addEventListener("message", ({ data, origin }: MessageEvent<Partial<CanvasState>>) => {
  if (origin === window.origin) update(data);
});

export function update(parts: Partial<CanvasState>): void {
  const { selected } = state;
  state = { ...state, ...parts };
  if (state.selected !== selected) send({ do: "select", step: state.selected });
  for (const listener of listeners) listener();
}

export function send(message: Message): void {
  extension.postMessage(message);
}

export function edit(edit: Edit): void {
  send({ do: "edit", edit });
}

/** Without a step, the field is the graph's own. */
export function setter(step: string | null, field: Field): (before: string, after: string) => void {
  return (before, after) => {
    edit({ do: "set", step, field, before, after });
  };
}

/** A component is drawn again only when the parts that it uses change. */
export function useHost<Key extends keyof CanvasState>(key: Key): CanvasState[Key] {
  return useSyncExternalStore(subscribe, () => state[key]);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A step can be called `constructor`, which every object seems to have. */
export function byId<Value>(record: Record<string, Value> | undefined, id: string): Value | undefined {
  return record && Object.hasOwn(record, id) ? record[id] : undefined;
}
