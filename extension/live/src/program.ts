// Talks to `bloodstream-live serve`, which is started anew for each request. src/live/serve is the other side.

import { spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import type vscode from "vscode";
import type * as assist from "./assist-protocol";
import type * as graphs from "./protocol";

const PROTOCOL_VERSION = 1;

export interface Subject {
  readonly dir: string;
  readonly file?: string;
  readonly withMcp?: boolean;
  readonly withHooks?: boolean;
}

export type Request = ({ ask: "measure" } & Subject) | { ask: "usage" | "latestChat"; dir: string };

export interface Review {
  readonly question: string;
  readonly details: string;
}

type Files = Record<string, string>;

export type Answer =
  | { kind: "measured"; measurement: unknown; files: Files; behind: string[]; case: string | null }
  | { kind: "usage"; usage: unknown; files: Files }
  | { kind: "latestChat"; chat: { agent: string; tokens: number; at: number } | null }
  | { kind: "failed"; problem: string }
  | graphs.Reply
  | assist.Reply;

export type News = graphs.News | assist.News;

type Message = Answer | News | ({ kind: "review" } & Review) | { kind: "progress"; step: string };

export interface Listener {
  readonly signal?: AbortSignal;
  /** Without it, nothing is approved. */
  readonly approve?: (review: Review) => Promise<boolean>;
  readonly onProgress?: (step: string) => void;
  readonly onNews?: (news: News) => void;
  /** What the user does while the program is at work. */
  readonly commands?: vscode.Event<graphs.Command>;
}

export class Program {
  constructor(private readonly file: string) {}

  /** Resolves to nothing if it is cancelled or the review is declined. */
  async ask(request: Request | graphs.Request | assist.Request, listener: Listener = {}): Promise<Answer | undefined> {
    const { signal, approve, onProgress, onNews, commands } = listener;
    const child = spawn(this.file, ["serve"], { cwd: tmpdir(), stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
    let problem = "its program ended without an answer";
    child.on("error", (error: NodeJS.ErrnoException) => {
      problem = `its program could not be started (${error.code ?? error.name}). Install the package for this system`;
    });
    // The program may end before it has read all that it was sent.
    child.stdin.on("error", () => undefined);
    // At the end of its input, the program ends all that it started.
    const stop = (): void => void child.stdin.end();
    signal?.addEventListener("abort", stop);
    const send = (line: unknown): void => void child.stdin.write(`${JSON.stringify(line)}\n`);
    send({ protocol: PROTOCOL_VERSION, ...request });
    const forwarding = commands?.(send);
    try {
      for await (const line of createInterface({ input: child.stdout })) {
        const message = JSON.parse(line) as Message;
        switch (message.kind) {
          case "progress":
            onProgress?.(message.step);
            break;
          case "running":
          case "waiting":
          case "note":
          case "chatting":
          case "asked":
          case "said":
            onNews?.(message);
            break;
          case "review":
            if (!(await approve?.(message))) return undefined;
            send("start");
            break;
          default:
            return signal?.aborted ? undefined : message;
        }
      }
      return signal?.aborted ? undefined : { kind: "failed", problem };
    } finally {
      signal?.removeEventListener("abort", stop);
      forwarding?.dispose();
      stop();
    }
  }
}
