// All that the chat's page and the extension say to each other.

import type { Message as Turn } from "../assist-protocol";

/** The extension sends the parts that have changed. */
export interface ChatState {
  readonly connection: "untested" | "testing" | "connected" | "error";
  readonly problem: string;
  readonly models: string[];
  readonly model: string;
  readonly turns: Turn[];
  /** The reply as far as it has come. Null while the model rests. */
  readonly reply: string | null;
}

const NAMES = ["ready", "test", "stop", "clear", "say", "choose"] as const;

export interface Message {
  readonly do: (typeof NAMES)[number];
  /** What is said, or the model that is chosen. */
  readonly text: string;
}

export const BLANK: ChatState = { connection: "untested", problem: "", models: [], model: "", turns: [], reply: null };

export function isMessage(value: unknown): value is Message {
  const given = { ...(value as Record<string, unknown> | null) };
  return NAMES.some((name) => name === given.do) && typeof given.text === "string";
}
