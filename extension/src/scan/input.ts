// What the editor says about itself and the workspace at scan time, through stable APIs only.

import type {
  AgentExtension,
  Alias,
  HomeAccess,
  Extension,
  Input,
  Place,
  Setting,
  WorkspaceLocation,
} from "bloodstream-core";
import vscode from "vscode";
import { placeOf } from "../places";
import type { Platform } from "../shell";

export interface ScanHost {
  readonly context: vscode.ExtensionContext;
  readonly platform: Platform;
}

type Folders = readonly vscode.WorkspaceFolder[];

/** The names that the core asks about. */
interface Wanted {
  readonly settings: string[];
  readonly variables: string[];
}

export async function gatherInput(host: ScanHost, wanted: Wanted, focus: Place[]): Promise<Input> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const access = homeAccess(host, folders);
  return {
    folders: folders.map(({ name, uri }) => ({ name, place: placeOf(uri) })),
    trusted: vscode.workspace.isTrusted,
    homeAccess: access,
    aliases: access.kind === "reachable" && vscode.workspace.isTrusted ? await aliases(host, folders) : [],
    variables: wanted.variables.map((name) => ({ name, value: host.platform.variable(name) ?? "" })),
    windows: host.platform.windows,
    focus,
    editor: {
      appName: vscode.env.appName,
      version: vscode.version,
      location: workspaceLocation(folders),
      extensions: ifAvailable(() => vscode.extensions.all.map(describeExtension)),
      tools: ifAvailable(() => vscode.lm.tools.map((tool) => tool.name)),
      settings: settings(wanted.settings, folders),
      agentExtensions: agentExtensions(),
    },
  };
}

/** The host's home folder counts only when the host runs on the machine that holds the workspace. */
function homeAccess({ context, platform }: ScanHost, folders: Folders): HomeAccess {
  const home = platform.home();
  const besideWorkspace =
    vscode.env.remoteName === undefined || context.extension.extensionKind === vscode.ExtensionKind.Workspace;
  const allOnDisk = folders.every(({ uri }) => uri.scheme === "file");
  if (home && besideWorkspace && allOnDisk) return { kind: "reachable", home: placeOf(home) };
  return { kind: "unreachable" };
}

async function aliases({ platform }: ScanHost, folders: Folders): Promise<Alias[]> {
  const found: Alias[] = [];
  for (const uri of [...folders.map((folder) => folder.uri), platform.home()]) {
    const real = uri && (await platform.realPath?.(uri.fsPath).catch(() => undefined));
    if (uri && real) found.push({ given: placeOf(uri), real: placeOf(vscode.Uri.file(real)) });
  }
  return found;
}

export function workspaceLocation(folders: Folders): WorkspaceLocation {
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

function describeExtension(extension: vscode.Extension<unknown>): Extension {
  const version = field(extension.packageJSON, "version");
  const contributes = field(extension.packageJSON, "contributes");
  const declared = (point: string, key: string): string[] =>
    strings(asList(field(contributes, point)).map((entry) => field(entry, key)));
  return {
    id: extension.id,
    version: typeof version === "string" ? version : "unknown",
    kind: extension.extensionKind === vscode.ExtensionKind.UI ? "ui" : "workspace",
    active: extension.isActive,
    mcpProviders: declared("mcpServerDefinitionProviders", "id"),
    tools: declared("languageModelTools", "name"),
  };
}

/** The values that those keys have, for each workspace folder. */
function settings(keys: string[], folders: Folders): Setting[] {
  const scopes = folders.length > 0 ? folders : [undefined];
  const found: Setting[] = [];
  for (const [folder, scope] of scopes.entries()) {
    const configuration = vscode.workspace.getConfiguration(undefined, scope);
    for (const key of keys) {
      const values = valuesOf(configuration, key);
      if (Object.keys(values).length > 0) found.push({ key, folder, ...values });
    }
  }
  return found;
}

function valuesOf(configuration: vscode.WorkspaceConfiguration, key: string) {
  const inspected = configuration.inspect(key);
  const values = {
    defaultValue: inspected?.defaultValue,
    userValue: inspected?.globalValue,
    workspaceValue: inspected?.workspaceValue,
    folderValue: inspected?.workspaceFolderValue,
  };
  // The editor's values can be proxies, which cannot be sent to a thread. The copy also drops those that are unset.
  return JSON.parse(JSON.stringify(values)) as Partial<typeof values>;
}

function agentExtensions(): AgentExtension[] {
  const byAgent = vscode.workspace.getConfiguration("bloodstream").get<object | null>("agentExtensions");
  return Object.entries(byAgent ?? {}).flatMap(([agent, ids]) =>
    strings(asList(ids)).map((extension) => ({ agent, extension })),
  );
}

/** Manifests and settings may give one value in place of a list. */
function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

function field(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[key] : undefined;
}

function strings(values: unknown[]): string[] {
  return values.filter((value) => typeof value === "string");
}
