// A task's scratchpad, as a document. Saving hands it to the program, which redacts it and stores it.

import vscode from "vscode";
import type { Companion } from "./companion";

const SCHEME = "bloodstream-scratchpad";

interface Pad {
  readonly task: string;
  readonly folder: vscode.WorkspaceFolder;
  text: string;
  mtime: number;
}

export class Scratchpads implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly pads = new Map<string, Pad>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private registration?: vscode.Disposable;

  constructor(private readonly companion: () => Companion | undefined) {}

  async open(folder: vscode.WorkspaceFolder): Promise<void> {
    const result = await this.companion()?.visit(undefined, folder);
    if (!result) return;
    this.registration ??= vscode.workspace.registerFileSystemProvider(SCHEME, this);
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${folder.name} ${result.task}/Scratchpad.md` });
    const known = this.pads.get(uri.path);
    const mtime = known?.text === result.scratchpad ? known.mtime : Date.now();
    this.pads.set(uri.path, { task: result.task, folder, text: result.scratchpad, mtime });
    await vscode.window.showTextDocument(uri, { preview: false });
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { text, mtime } = this.pad(uri);
    return { type: vscode.FileType.File, ctime: 0, mtime, size: Buffer.byteLength(text) };
  }

  readFile(uri: vscode.Uri): Uint8Array {
    return Buffer.from(this.pad(uri).text);
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const pad = this.pad(uri);
    const text = new TextDecoder().decode(content);
    if (!(await this.companion()?.visit({ to: "jot", task: pad.task, text }, pad.folder))) {
      throw vscode.FileSystemError.Unavailable("The companion did not store the scratchpad.");
    }
    Object.assign(pad, { text, mtime: Date.now() });
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = (): undefined => undefined;
  delete = refuse;
  rename = refuse;

  dispose(): void {
    this.pads.clear();
    this.registration?.dispose();
    this.registration = undefined;
  }

  private pad(uri: vscode.Uri): Pad {
    const pad = this.pads.get(uri.path);
    if (!pad) throw vscode.FileSystemError.FileNotFound(uri);
    return pad;
  }
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
