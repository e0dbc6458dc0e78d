// All that the canvas and the extension say to each other. The canvas never names a file or a command.

import type { Approval, Edit, Entry, GraphView, Position, RunView, Wish } from "../protocol";

export interface Chat {
  readonly entries: Entry[];
  /** What the planner is doing. Null while it rests. */
  readonly activity: string | null;
}

export interface Log {
  readonly text: string;
  readonly isCut: boolean;
}

/** The extension sends the parts that have changed. */
export interface CanvasState extends Chat {
  readonly view: GraphView | null;
  readonly run: RunView | null;
  /** What this window's own run of the graph is doing. */
  readonly phase: "none" | "review" | "running";
  readonly approvals: Approval[];
  readonly log: Log | null;
  /** Why the last edit was not made. */
  readonly notice: string | null;
  readonly selected: string | null;
}

export type Message =
  | { do: "ready" | "stop" | "stopPlanner" | "openLog" | "openReport" | "showRuns" }
  | { do: "select"; step: string | null }
  | { do: "run"; step: string | null }
  | { do: "edit"; edit: Edit }
  | { do: "place"; positions: Record<string, Position> | null }
  | { do: "accept" | "revert"; ids: string[] }
  | { do: "compare"; id: string }
  | { do: "setValue"; name: string; value: string | null }
  | { do: "decide"; number: number; approved: boolean; note: string }
  | { do: "approveAll"; numbers: number[] }
  | { do: "plan"; wish: Wish }
  | { do: "openText"; line: number };

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const count: Check = (value) => Number.isSafeInteger(value) && Number(value) > 0;
const flag: Check = (value) => typeof value === "boolean";
const textOrNull: Check = (value) => value === null || text(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
/** The program reads these, and refuses any that is not of its type. */
const forTheProgram: Check = (value) => value !== undefined;

const FIELDS: Record<Message["do"], Record<string, Check>> = {
  ready: {},
  stop: {},
  stopPlanner: {},
  openLog: {},
  openReport: {},
  showRuns: {},
  select: { step: textOrNull },
  run: { step: textOrNull },
  edit: { edit: forTheProgram },
  place: { positions: forTheProgram },
  accept: { ids: listOf(text) },
  revert: { ids: listOf(text) },
  compare: { id: text },
  setValue: { name: text, value: textOrNull },
  decide: { number: count, approved: flag, note: text },
  approveAll: { numbers: listOf(count) },
  plan: { wish: forTheProgram },
  openText: { line: count },
};

export function isMessage(value: unknown): value is Message {
  const { do: name, ...given } = { ...(value as Record<string, unknown> | null) };
  const fields = Object.entries(FIELDS).find(([known]) => known === name)?.[1];
  return (
    fields !== undefined &&
    Object.keys(given).length === Object.keys(fields).length &&
    Object.entries(fields).every(([key, check]) => check(given[key]))
  );
}
