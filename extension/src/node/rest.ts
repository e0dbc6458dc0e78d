// All that activation does not need in Node extension hosts. It is a bundle of its own, because even code that
// never runs takes time to parse.

import type { Answer } from "bloodstream-core";
import { constants, open, readlink, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import vscode from "vscode";
import type { ActivatedParts, Handlers } from "../activation";
import { wire } from "../commands";
import { startThread } from "./thread";

export function load(parts: ActivatedParts): Handlers {
  return wire(parts, {
    windows: process.platform === "win32",
    readLink: readlink,
    realPath: realpath,
    peek,
    home: () => vscode.Uri.file(homedir()),
    variable: (name) => process.env[name],
    instantiate: (module) => startThread(parts.context.asAbsolutePath("dist/worker.js"), module),
  });
}

async function peek(file: string): Promise<Answer> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(256));
    const executable = process.platform === "win32" ? undefined : ((await handle.stat()).mode & 0o111) !== 0;
    return { start: { text: buffer.toString("utf8", 0, bytesRead), executable } };
  } finally {
    await handle.close();
  }
}
