// Line icons in the manner of the editor's own, on a grid of 16.

import type { ReactNode } from "react";

const RING = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13z";
const PATHS = {
  waiting: RING,
  running: "M8 1.5a6.5 6.5 0 1 0 6.5 6.5",
  succeeded: `${RING}M5 8.2l2.1 2.1L11 6.2`,
  failed: `${RING}M5.7 5.7l4.6 4.6m0-4.6l-4.6 4.6`,
  skipped: `${RING}M3.5 12.5l9-9`,
  stopped: `${RING}M6 6h4v4H6z`,
  approval:
    "M8 1.5c1.6 1.2 3.4 1.7 5.5 1.7V8c0 3-2.2 5.2-5.5 6.5C4.7 13.2 2.5 11 2.5 8V3.2c2.1 0 3.9-.5 5.5-1.7zM8 5v3.5m0 1.8v.4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3.3m0 1.5v.4",
  prompt: "M1.5 2.5h13v9h-7l-3 2.5v-2.5h-3z",
  sh: "M1.5 2.5h13v11h-13zM4 6l2.2 2.2L4 10.4m4 .1h3.5",
  play: "M4.5 2.5l8 5.5-8 5.5z",
  stop: "M3.5 3.5h9v9h-9z",
  add: "M8 2.5v11M2.5 8h11",
  minus: "M2.5 8h11",
  fit: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  layout: "M6 1.5h4v4H6zM1.5 10.5h4v4h-4zm9 0h4v4h-4zM8 5.5V8m-4.5 2.5V8h9v2.5",
  close: "M3.5 3.5l9 9m0-9l-9 9",
  folder: "M1.5 3h4.7l1.3 1.5h7v8.5h-13z",
  branch:
    "M4.5 5.2v5.6m0 0c0-3.3 7-1.3 7-4.1M4.5 1.8a1.7 1.7 0 1 0 .01 0zm0 9a1.7 1.7 0 1 0 .01 0zm7-7.5a1.7 1.7 0 1 0 .01 0z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
