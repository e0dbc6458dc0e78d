// The way to the wasm. Nothing is read or compiled until the first call.

import type * as Exports from "bloodstream-core";
import vscode from "vscode";

type Functions = Omit<typeof Exports, "default" | "initSync">;
export type FunctionName = keyof Functions;
export type Call = <N extends FunctionName>(
  name: N,
  ...args: Parameters<Functions[N]>
) => Promise<ReturnType<Functions[N]>>;

/** One wasm instance with its own memory. After a call fails, it is fit only for `dispose`. */
export interface Instance {
  readonly call: Call;
  /** The names of the symbolic links in a folder of the host's own disk. Absent where there is no disk. */
  readonly linksIn?: (folder: string) => Promise<string[]>;
  dispose(): void;
}

export class Core implements vscode.Disposable {
  private module?: Promise<WebAssembly.Module>;
  private shared?: Promise<Instance>;
  private calls = 0;
  private releasing = false;

  constructor(
    private readonly wasm: vscode.Uri,
    private readonly instantiate: (module: WebAssembly.Module) => Instance,
  ) {}

  /** A fresh instance, which the caller disposes. */
  async spawn(): Promise<Instance> {
    this.module ??= this.compile();
    return this.instantiate(await this.module);
  }

  /** Calls a function that needs no scan. */
  readonly call: Call = async (name, ...args) => {
    this.calls++;
    try {
      return await (await (this.shared ??= this.spawn())).call(name, ...args);
    } catch (error) {
      this.releasing = true;
      throw error;
    } finally {
      if (--this.calls === 0 && this.releasing) this.dispose();
    }
  };

  /** Gives the memory back, once calls under way have ended. The next call starts from the file again. */
  dispose(): void {
    this.releasing = this.calls > 0;
    if (this.releasing) return;
    this.shared?.then(
      (instance) => {
        instance.dispose();
      },
      () => undefined,
    );
    this.shared = this.module = undefined;
  }

  private async compile(): Promise<WebAssembly.Module> {
    return WebAssembly.compile((await vscode.workspace.fs.readFile(this.wasm)) as Uint8Array<ArrayBuffer>);
  }
}
