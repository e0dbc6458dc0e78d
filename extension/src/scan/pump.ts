// Moves requests and replies between one wasm instance and the file system until the scan is done.

import type { Answer, Input, Request, HostReply, ScanStep } from "bloodstream-core";
import type { Instance } from "../core/core";

/** Each `workspace.fs` call waits for a round trip to the window, so many must overlap. */
const IN_FLIGHT = 512;
/** Replies come in bursts, and starting a call for each at once would hold the extension host. */
const STARTS_PER_TICK = 128;
/** Copying this much to the thread takes a few milliseconds. */
const BYTES_PER_FEED = 4 << 20;
const BYTES_PER_REPLY = 1024;

export class Pump {
  private readonly requests: Request[] = [];
  private readonly replies: HostReply[] = [];
  private readonly inFlight = new Set<Promise<void>>();
  private startsThisTick = 0;
  private wake?: () => void;

  constructor(
    private readonly serve: (request: Request) => Promise<Answer>,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.wake?.());
  }

  /** Rejects when the signal aborts; replies that come later go nowhere. */
  async run(instance: Instance, input: Input, onStep: (step: ScanStep) => void): Promise<void> {
    let step = await instance.call("start", input);
    while (!step.done) {
      this.signal.throwIfAborted();
      onStep(step);
      for (const request of step.requests) this.requests.push(request);
      this.fill();
      if (this.replies.length === 0) {
        if (this.inFlight.size + this.requests.length === 0)
          throw new Error("the scan neither asks for anything nor ends");
        await new Promise<void>((resolve) => (this.wake = resolve));
      }
      // Replies that arrive in the same burst share a feed, and other extensions get their turn.
      await new Promise((resolve) => setTimeout(resolve));
      this.signal.throwIfAborted();
      step = await instance.call("feed", this.takeReplies());
    }
  }

  /** Resolves when no call is in flight, which a provider that never answers prevents. */
  async settled(): Promise<void> {
    await Promise.all(this.inFlight);
  }

  private fill(): void {
    while (this.inFlight.size < IN_FLIGHT && this.startsThisTick < STARTS_PER_TICK && !this.signal.aborted) {
      const request = this.requests.pop();
      if (!request) return;
      if (this.startsThisTick++ === 0) {
        setTimeout(() => {
          this.startsThisTick = 0;
          this.fill();
        });
      }
      const call = this.serve(request).then((answer) => {
        this.inFlight.delete(call);
        this.replies.push({ id: request.id, answer });
        this.wake?.();
        this.fill();
      });
      this.inFlight.add(call);
    }
  }

  private takeReplies(): HostReply[] {
    let room = BYTES_PER_FEED;
    const last = this.replies.findIndex(({ answer }) => (room -= BYTES_PER_REPLY + size(answer)) <= 0);
    return this.replies.splice(0, last < 0 ? Infinity : last + 1);
  }
}

function size(answer: Answer): number {
  if ("listing" in answer) return answer.listing.length;
  return "bytes" in answer ? answer.bytes.length : 0;
}
