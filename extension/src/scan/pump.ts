// Moves requests and replies between one wasm instance and the file system until the scan is done.

import type { Answer, Input, Request, HostReply, ScanStep } from "bloodstream-core";
import type { Instance } from "../core/core";

/** Each `workspace.fs` call waits for a round trip to the window, so many must overlap. */
const IN_FLIGHT = 512;
/** Replies come in bursts, and starting a call for each at once would block the extension host. */
const STARTS_PER_TICK = 128;
/** Copying this much to the thread takes a few milliseconds. */
const BYTES_PER_FEED = 4 * 1024 * 1024;
/** What a reply counts for besides its contents. */
const BYTES_PER_REPLY = 1024;

export class RequestPump {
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
      if (this.replies.length === 0) await this.nextReply();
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

  /** Resolves when a reply comes or the signal aborts. */
  private nextReply(): Promise<void> {
    if (this.inFlight.size === 0 && this.requests.length === 0) {
      throw new Error("the scan neither asks for anything nor ends");
    }
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  /** Starts as many of the waiting requests as the limits allow. */
  private fill(): void {
    while (this.inFlight.size < IN_FLIGHT && this.startsThisTick < STARTS_PER_TICK && !this.signal.aborted) {
      const request = this.requests.pop();
      if (!request) return;
      if (this.startsThisTick === 0) this.fillInNextTick();
      this.startsThisTick++;
      this.start(request);
    }
  }

  private fillInNextTick(): void {
    setTimeout(() => {
      this.startsThisTick = 0;
      this.fill();
    });
  }

  private start(request: Request): void {
    const call = this.serve(request).then((answer) => {
      this.inFlight.delete(call);
      this.replies.push({ id: request.id, answer });
      this.wake?.();
      this.fill();
    });
    this.inFlight.add(call);
  }

  /** The oldest replies, up to and including the one that fills a feed. */
  private takeReplies(): HostReply[] {
    let bytes = 0;
    let count = 0;
    for (const { answer } of this.replies) {
      bytes += BYTES_PER_REPLY + size(answer);
      count++;
      if (bytes >= BYTES_PER_FEED) break;
    }
    return this.replies.splice(0, count);
  }
}

function size(answer: Answer): number {
  if ("listing" in answer) return answer.listing.length;
  if ("bytes" in answer) return answer.bytes.length;
  return 0;
}
