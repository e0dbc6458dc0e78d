// What the editor says about itself and the workspace at scan time, through stable APIs only.

import type { AgentExtension, HomeAccess, Extension, Input, Place, Setting, WorkspaceLocation } from "bloodstream-core";
import vscode from "vscode";
import { placeOf } from "../places";
import type { Platform } from "../shell";

export interface Host {
  readonly context: vscode.ExtensionContext;
  readonly platform: Platform;
}

type Folders = readonly vscode.WorkspaceFolder[];

export function gatherInput(host: Host, settingKeys: string[], focus: Place[]): Input {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return {
    folders: folders.map(({ name, uri }) => ({ name, place: placeOf(uri) })),
    trusted: vscode.workspace.isTrusted,
    homeAccess: homeAccess(host, folders),
    windows: host.platform.windows,
    focus,
    editor: {
      appName: vscode.env.appName,
      version: vscode.version,
      location: location(folders),
      extensions: ifAvailable(() => vscode.extensions.all.map(describe)),
      tools: ifAvailable(() => vscode.lm.tools.map((tool) => tool.name)),
      settings: settings(settingKeys, folders),
      agentExtensions: agentExtensions(),
    },
  };
}

/** The host's home folder counts only when the host runs on the machine that holds the workspace. */
function homeAccess({ context, platform }: Host, folders: Folders): HomeAccess {
  const home = platform.home();
  const beside =
    vscode.env.remoteName === undefined || context.extension.extensionKind === vscode.ExtensionKind.Workspace;
  return home && beside && folders.every(({ uri }) => uri.scheme === "file")
    ? { kind: "reachable", home: placeOf(home) }
    : { kind: "unreachable" };
}

export function location(folders: Folders): WorkspaceLocation {
  if (folders.some(({ uri }) => uri.scheme !== "file" && uri.scheme !== "vscode-remote")) return "virtual";
  return vscode.env.remoteName === undefined ? "local" : "remote";
}

/** Editors built on VS Code may lack an API, or refuse it. */
function ifAvailable<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

function describe(extension: vscode.Extension<unknown>): Extension {
  const version = field(extension.packageJSON, "version");
  const contributes = field(extension.packageJSON, "contributes");
  const declared = (point: string, key: string): string[] =>
    strings([field(contributes, point)].flat().map((entry) => field(entry, key)));
  return {
    id: extension.id,
    version: typeof version === "string" ? version : "unknown",
    kind: extension.extensionKind === vscode.ExtensionKind.UI ? "ui" : "workspace",
    active: extension.isActive,
    mcpProviders: declared("mcpServerDefinitionProviders", "id"),
    tools: declared("languageModelTools", "name"),
  };
}

function settings(keys: string[], folders: Folders): Setting[] {
  const scopes = folders.length > 0 ? folders : [undefined];
  return scopes.flatMap((scope, folder) => {
    const configuration = vscode.workspace.getConfiguration(undefined, scope);
    return keys.flatMap((key) => {
      const inspected = configuration.inspect(key);
      const values = {
        userValue: inspected?.globalValue,
        workspaceValue: inspected?.workspaceValue,
        folderValue: inspected?.workspaceFolderValue,
      };
      // The editor's values can be proxies, which cannot be sent to a thread.
      const plain = JSON.parse(JSON.stringify(values)) as Partial<typeof values>;
      return Object.keys(plain).length > 0 ? [{ key, folder, ...plain }] : [];
    });
  });
}

function agentExtensions(): AgentExtension[] {
  const byAgent = vscode.workspace.getConfiguration("bloodstream").get<object | null>("agentExtensions");
  return Object.entries(byAgent ?? {}).flatMap(([agent, ids]) =>
    strings([ids].flat()).map((extension) => ({ agent, extension })),
  );
}

function field(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[key] : undefined;
}

function strings(values: unknown[]): string[] {
  return values.filter((value) => typeof value === "string");
}
