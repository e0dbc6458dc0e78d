// Read-only documents that exist only in memory: reviews, requests for approval and the sides of a diff.

import vscode from "vscode";

const SCHEME = "bloodstream-live";

export class Texts implements vscode.Disposable {
  private readonly byAddress = new Map<string, string>();
  private made = 0;
  private listeners?: vscode.Disposable;

  /** The editor keeps a document's text by its address, so each text gets a new one. */
  add(name: string, text: string): vscode.Uri {
    this.listeners ??= vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.byAddress.get(uri.path),
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.byAddress.delete(uri.path)),
    );
    const path = `/${String(++this.made)}/${name}`;
    this.byAddress.set(path, text);
    return vscode.Uri.from({ scheme: SCHEME, path });
  }

  dispose(): void {
    this.listeners?.dispose();
  }
}
