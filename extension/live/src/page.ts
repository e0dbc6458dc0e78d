// The frame of every page. It can load nothing but the package's own styles and, if it has no body, its own script.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import vscode from "vscode";
import { RESTRICTED } from "./window";

const TITLES = { canvas: "Graph", chat: "Local model", companion: "Resume" };

interface Content {
  readonly body: string;
  /** The only command that its links may run. */
  readonly command?: string;
}

export function showPage(
  webview: vscode.Webview,
  extension: vscode.Uri,
  name: keyof typeof TITLES,
  given?: Content,
): void {
  const dist = vscode.Uri.joinPath(extension, "dist");
  const address = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, file)).toString();
  const restricted = { body: `<main class="empty"><h1>Restricted Mode</h1><p>${RESTRICTED}</p></main>` };
  const content: Content | undefined = vscode.workspace.isTrusted ? given : restricted;
  const nonce = randomUUID();
  const enableCommandUris = content?.command ? [content.command] : [];
  webview.options = { enableScripts: !content, enableForms: false, enableCommandUris, localResourceRoots: [dist] };
  // The styles are inline, since the editor never replaces a page without scripts that is still fetching something.
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'nonce-${nonce}'; script-src ${content ? "'none'" : `'nonce-${nonce}'`}">
<title>${TITLES[name]}</title>
<style nonce="${nonce}">${readFileSync(vscode.Uri.joinPath(dist, `${name}.css`).fsPath, "utf8")}</style>
</head>
<body>${content?.body ?? `<div id="root"></div><script nonce="${nonce}" src="${address(`${name}.js`)}"></script>`}</body>
</html>`;
}
