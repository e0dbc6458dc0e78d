// A wasm instance in a worker thread, so that analysis never blocks the extension host.

import { createBirpc } from "birpc";
import { Worker } from "node:worker_threads";
import type { Call, Instance } from "../core/core";
import type { WorkerFunctions } from "./worker";

/** Without this, birpc starts a timer for every call and gives up after a minute. */
const NO_TIMEOUT = -1;

export function startThread(script: string, module: WebAssembly.Module): Instance {
  const worker = new Worker(script, { workerData: module });
  const rpc = createBirpc<WorkerFunctions>(
    {},
    {
      post: (message) => {
        worker.postMessage(message);
      },
      on: (listener) => void worker.on("message", listener),
      timeout: NO_TIMEOUT,
    },
  );

  // Calls under way and later ones all fail with the error that ended the thread.
  let failure: Error | undefined;
  const fail = (error: Error): void => {
    failure ??= error;
    rpc.$close(failure);
  };
  worker.on("error", fail);
  worker.on("exit", () => {
    fail(new Error("the worker thread has ended"));
  });

  const call: Call = async (name, ...args) => {
    if (failure) throw failure;
    return (await rpc.callWasm(name, args)) as never;
  };
  // A thread that has ended fails the scan's next call, so there is no need to fail each folder too.
  const linksIn = inBatches((folders) => rpc.linksInEach(folders).catch(() => []));
  return { call, linksIn, dispose: () => void worker.terminate() };
}

/** Asks about all the folders of one tick together. A message for each would double the walk's cost to the host. */
function inBatches(linksInEach: (folders: string[]) => Promise<string[][]>): (folder: string) => Promise<string[]> {
  let batch: { folders: string[]; links: Promise<string[][]> } | undefined;

  async function sendAfterThisTick(folders: string[]): Promise<string[][]> {
    await new Promise((resolve) => setImmediate(resolve));
    batch = undefined;
    return linksInEach(folders);
  }

  return async (folder) => {
    if (!batch) {
      const folders: string[] = [];
      batch = { folders, links: sendAfterThisTick(folders) };
    }
    const index = batch.folders.length;
    batch.folders.push(folder);
    const links = await batch.links;
    return links[index] ?? [];
  };
}
