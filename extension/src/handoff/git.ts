// Asks the built-in Git extension, through its published API, in trusted windows only.

import type { GitFacts } from "bloodstream-core";
import vscode from "vscode";
import { pathIn } from "./files";

const PATIENCE_MS = 10_000;
const COMMITS = 50;

// The parts of the Git extension's API, version 1, that are used here.
interface Api {
  readonly state: "uninitialized" | "initialized";
  readonly onDidChangeState: vscode.Event<unknown>;
  getRepository(uri: vscode.Uri): Repository | null;
}
interface Repository {
  readonly state: { readonly HEAD?: { name?: string; commit?: string; type: number } } & Record<
    "indexChanges" | "workingTreeChanges" | "untrackedChanges" | "mergeChanges",
    { uri: vscode.Uri }[] | undefined
  >;
  status(): Promise<void>;
  log(options: {
    maxEntries: number;
  }): Promise<{ hash: string; message: string; authorName?: string; authorEmail?: string; authorDate?: Date }[]>;
  getConfig(key: string): Promise<string>;
  getGlobalConfig(key: string): Promise<string>;
}
const BRANCH_REF = 0;

/** Nothing when Git is off, missing, slow or knows no repository here. */
export async function gitFacts(folder: vscode.WorkspaceFolder): Promise<GitFacts | undefined> {
  if (!vscode.workspace.isTrusted) return undefined;
  const waits: vscode.Disposable[] = [];
  const late = new Promise<undefined>((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS, undefined);
    waits.push(new vscode.Disposable(clearTimeout.bind(undefined, timer)));
  });
  try {
    return await Promise.race([ask(folder, waits), late]);
  } catch {
    return undefined;
  } finally {
    vscode.Disposable.from(...waits).dispose();
  }
}

async function ask(folder: vscode.WorkspaceFolder, waits: vscode.Disposable[]): Promise<GitFacts | undefined> {
  const extension = vscode.extensions.getExtension<{ getAPI(version: 1): Api }>("vscode.git");
  const api = (await extension?.activate())?.getAPI(1);
  if (api?.state === "uninitialized") await new Promise((resolve) => api.onDidChangeState(resolve, undefined, waits));
  const repository = api?.getRepository(folder.uri);
  if (!repository) return undefined;

  const setting = async (key: string): Promise<string> =>
    (await repository.getConfig(key).catch(() => "")) || repository.getGlobalConfig(key).catch(() => "");
  // Its state can lag behind a checkout that was made in a terminal.
  const [, log, ...user] = await Promise.all([
    repository.status(),
    repository.log({ maxEntries: COMMITS }).catch(() => []),
    setting("user.email"),
    setting("user.name"),
  ]);
  const { HEAD, indexChanges, workingTreeChanges, untrackedChanges, mergeChanges } = repository.state;
  const changes = [mergeChanges, indexChanges, workingTreeChanges, untrackedChanges].flatMap((list) => list ?? []);
  return {
    branch: HEAD?.type === BRANCH_REF ? HEAD.name : undefined,
    commit: HEAD?.commit,
    uncommitted: [...new Set(changes.flatMap(({ uri }) => pathIn(folder, uri) ?? []))],
    log: log.map(({ hash, message, authorName = "", authorEmail = "", authorDate }) => ({
      hash,
      message,
      at: authorDate?.getTime() || 0,
      authorName,
      authorEmail,
    })),
    user,
  };
}
