// Follows the end of one step's log. The whole log opens in an ordinary editor, which is made for long files.

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";
import type vscode from "vscode";
import type { Log } from "./messages";

const MOST_BYTES = 32 * 1024;
const POLL_MS = 250;

export class LogTail implements vscode.Disposable {
  private followed?: { readonly file: string; readonly isGrowing: boolean };
  private timer?: NodeJS.Timeout;

  constructor(private readonly show: (log: Log | null) => void) {}

  follow(file: string | undefined, isGrowing: boolean): void {
    if (file === this.followed?.file && (!file || isGrowing === this.followed?.isGrowing)) return;
    if (file !== this.followed?.file) this.show(null);
    this.dispose();
    this.followed = file ? { file, isGrowing } : undefined;
    void this.read(0);
  }

  dispose(): void {
    this.followed = undefined;
    clearTimeout(this.timer);
  }

  private async read(sizeShown: number): Promise<void> {
    const { followed } = this;
    if (!followed) return;
    // A step that has printed nothing has no file.
    const { size } = await stat(followed.file).catch(() => ({ size: 0 }));
    const log = size === sizeShown ? undefined : await tail(followed.file, size).catch(() => undefined);
    if (followed !== this.followed) return;
    if (log) this.show(log);
    if (followed.isGrowing) this.timer = setTimeout(() => void this.read(size), POLL_MS);
  }
}

async function tail(file: string, size: number): Promise<Log> {
  const start = Math.max(0, size - MOST_BYTES);
  const end = stripVTControlCharacters(await text(createReadStream(file, { start, end: size - 1 })));
  return { text: start > 0 ? end.slice(end.indexOf("\n") + 1) : end, isCut: start > 0 };
}
