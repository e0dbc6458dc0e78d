// The worker thread: one wasm instance that answers calls in order. A failure ends the thread.

import { createBirpc } from "birpc";
import { readdirSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { type Dispatch, dispatcher } from "../core/dispatch";

/** What the extension host can call in the worker. */
export interface WorkerFunctions {
  callWasm: Dispatch;
  /** The names of the symbolic links in each folder. */
  linksInEach(folders: string[]): string[][];
}

// Calls wait in the port until the instance is ready and a listener is added.
void dispatcher(workerData as WebAssembly.Module).then((callWasm) => {
  createBirpc<object, WorkerFunctions>(
    { callWasm, linksInEach: (folders) => folders.map(linksIn) },
    {
      post: (message) => parentPort?.postMessage(message),
      on: (listener) => void parentPort?.on("message", listener),
      onFunctionError: endThread,
      onGeneralError: endThread,
    },
  );
});

/**
 * After a trap the instance's memory cannot be trusted, so the error is thrown where nothing catches it. That way
 * also keeps the error's name, which a reply would lose. Returning true tells birpc to send no reply.
 */
function endThread(error: Error): true {
  queueMicrotask(() => {
    throw error;
  });
  return true;
}

function linksIn(folder: string): string[] {
  try {
    const links = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return links.map((link) => link.name);
  } catch {
    // The editor's own listing of this folder fails too, and reports why.
    return [];
  }
}
