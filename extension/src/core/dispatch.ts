// Runs a wasm instance in the current thread.

import glue from "generated:glue";
import type { FunctionName } from "./core";

export type Dispatch = (name: FunctionName, args: unknown[]) => unknown;

export async function dispatcher(module: WebAssembly.Module): Promise<Dispatch> {
  const exports = glue();
  await exports.default({ module_or_path: module });
  return (name, args) => (exports[name] as (...args: unknown[]) => unknown)(...args);
}
