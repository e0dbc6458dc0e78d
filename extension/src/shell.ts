// What every part of the shell is given, and what differs between the Node and the web worker host.

import type { Answer, ScanResult } from "bloodstream-core";
import type * as vscode from "vscode";
import type { ChatSizeProvider } from "./api";
import type { Core, Instance } from "./core/core";

export interface Shell {
  readonly context: vscode.ExtensionContext;
  readonly platform: Platform;
  readonly core: Core;
  lastScan(): ScanResult | undefined;
  /** The latest chat's real size, once Bloodstream Live has been asked to read the agents' records. */
  readonly chatSize: ChatSizeProvider;
}

/** Arguments can come from any link or extension, so each handler checks its own. */
export type Handler = (...args: unknown[]) => unknown;
export type Commands = Record<`bloodstream.${string}`, Handler>;

export interface Platform {
  readonly windows: boolean;
  /** Absent in the web worker host. */
  readonly readLink?: (link: string) => Promise<string>;
  readonly realPath?: (path: string) => Promise<string>;
  /** The start of a script, and whether it may be run. `workspace.fs` tells neither. */
  readonly peek?: (file: string) => Promise<Answer>;
  home(): vscode.Uri | undefined;
  variable(name: string): string | undefined;
  instantiate(module: WebAssembly.Module): Instance;
}
