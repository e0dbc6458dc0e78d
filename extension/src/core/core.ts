// Loads the wasm and makes its instances. Nothing is read or compiled until the first call.

import type * as Exports from "bloodstream-core";
import vscode from "vscode";

type Functions = Omit<typeof Exports, "default" | "initSync">;
export type FunctionName = keyof Functions;
export type Call = <N extends FunctionName>(
  name: N,
  ...args: Parameters<Functions[N]>
) => Promise<ReturnType<Functions[N]>>;

/** One wasm instance with its own memory. After a call fails, it can only be disposed. */
export interface Instance {
  readonly call: Call;
  /** The names of the symbolic links in a folder of the host's own disk. Absent where there is no disk. */
  readonly linksIn?: (folder: string) => Promise<string[]>;
  dispose(): void;
}

export class Core implements vscode.Disposable {
  private module?: Promise<WebAssembly.Module>;
  private shared?: Promise<Instance>;
  private callsUnderWay = 0;
  private disposeWhenIdle = false;

  constructor(
    private readonly wasm: vscode.Uri,
    private readonly instantiate: (module: WebAssembly.Module) => Instance,
  ) {}

  /** A fresh instance, which the caller disposes. */
  async spawn(): Promise<Instance> {
    this.module ??= this.compile();
    return this.instantiate(await this.module);
  }

  /** Calls a function that needs no scan, on an instance that all such calls share. */
  readonly call: Call = async (name, ...args) => {
    this.callsUnderWay++;
    try {
      this.shared ??= this.spawn();
      const instance = await this.shared;
      return await instance.call(name, ...args);
    } catch (error) {
      this.disposeWhenIdle = true;
      throw error;
    } finally {
      this.callsUnderWay--;
      if (this.disposeWhenIdle) this.dispose();
    }
  };

  /** Gives the memory back, once calls under way have ended. The next call starts from the file again. */
  dispose(): void {
    if (this.callsUnderWay > 0) {
      this.disposeWhenIdle = true;
      return;
    }
    this.disposeWhenIdle = false;
    this.shared?.then(
      (instance) => {
        instance.dispose();
      },
      // An instance that failed to start holds no memory.
      () => undefined,
    );
    this.shared = undefined;
    this.module = undefined;
  }

  private async compile(): Promise<WebAssembly.Module> {
    const bytes = await vscode.workspace.fs.readFile(this.wasm);
    return WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
  }
}
