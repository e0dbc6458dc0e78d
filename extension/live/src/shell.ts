// What every part of Live's extension is given.

import type vscode from "vscode";
import type { Api } from "../../src/api";
import type { Program } from "./program";
import type { Reviews } from "./review";
import type { Texts } from "./texts";

export interface Shell {
  readonly context: vscode.ExtensionContext;
  /** The Bloodstream extension's. */
  readonly api: Api;
  readonly program: Program;
  readonly reviews: Reviews;
  readonly texts: Texts;
}

/** By their names after `bloodstream.live.`. */
export type Commands = Record<string, (...args: never[]) => unknown>;

export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
