// Adds to the stand-in editor the parts of the API that only task notes and the meter may use.

import path from "node:path";
import { URI } from "vscode-uri";
import { FakeEditor } from "./fake-editor.mjs";

const DEFAULTS = {
  "bloodstream.notes.staleAfterDays": 3,
  "bloodstream.notes.expireAfterDays": 30,
  "bloodstream.meter.threshold": 75,
  "bloodstream.meter.cooldownMinutes": 45,
};

function memento(map) {
  return {
    keys: () => [...map.keys()],
    get: (key, fallback) => map.get(key) ?? fallback,
    update: async (key, value) => void (value === undefined ? map.delete(key) : map.set(key, value)),
  };
}

/** Windows that are given one `storage` share their global state. Each has its own workspace state. */
export function handoffEditor(t, folder, { storage = new Map(), storageFolder = "1a2b3c", ...options } = {}) {
  const settings = { ...DEFAULTS };
  const editor = new FakeEditor(t, [folder], { ...options, settings });
  const { vscode, context } = editor;
  const workspaceStorage = new Map();
  const events = {};
  const clipboard = [];
  const asked = [];
  const event = (name) => ({ [name]: (events[name] = new vscode.EventEmitter()).event });
  const step = (answer) => () => {
    const accepted = new vscode.EventEmitter();
    const hidden = new vscode.EventEmitter();
    const input = { onDidAccept: accepted.event, onDidHide: hidden.event, dispose() {} };
    input.show = () => {
      const given = answer(input);
      (given ? accepted : hidden).fire(Object.assign(input, given));
    };
    return input;
  };
  const group = { tabs: [] };

  context.globalState = memento(storage);
  context.workspaceState = memento(workspaceStorage);
  context.storageUri = URI.file(`/workspaceStorage/${storageFolder}/bloodstream.bloodstream`);
  vscode.DiagnosticSeverity = { Error: 0, Warning: 1 };
  vscode.Disposable.from = (...all) => new vscode.Disposable(() => all.forEach((one) => one.dispose()));
  vscode.extensions.getExtension = (id) => {
    asked.push(id);
    return id === "vscode.git" ? editor.git : undefined;
  };
  vscode.env.clipboard = { writeText: async (text) => void clipboard.push(text) };
  vscode.workspace.textDocuments = [];
  Object.assign(vscode.workspace, event("onDidChangeTextDocument"), event("onDidChangeConfiguration"));
  Object.assign(
    vscode.window,
    ...["onDidChangeActiveTextEditor", "onDidOpenTerminal", "onDidStartTerminalShellExecution"].map(event),
    {
      tabGroups: { all: [group], activeTabGroup: group, close: async () => {} },
      createInputBox: step(() => ({ value: editor.typed })),
      createQuickPick: step(({ items }) => {
        const choice = editor.choices.length > 0 ? editor.choices.shift() : "Save";
        return choice && { selectedItems: [items.find(({ label }) => label.endsWith(choice))] };
      }),
      setStatusBarMessage: (message) => void editor.messages.push(message),
    },
  );

  return Object.assign(editor, {
    settings,
    storage,
    workspaceStorage,
    events,
    clipboard,
    asked,
    /** The answer to every question of the form. */
    typed: "Fix the login",
    /** The rows to choose in the form before Save. `undefined` is Escape. */
    choices: [],
    notes: () => [...storage].filter(([key]) => key.startsWith("taskNote.")).map(([, text]) => text),
    listeners: () => Object.values(events).reduce((sum, { listeners }) => sum + listeners.size, 0),
    openTab(file) {
      const uri = URI.file(path.resolve(folder, file));
      const tab = { input: new vscode.TabInputText(uri), group };
      group.tabs.push(tab);
      vscode.workspace.textDocuments.push({ uri });
      return tab;
    },
    /** Like a language server, the editor reports the warning only while the file has a tab. */
    warnAbout(tab) {
      const warnings = () => (group.tabs.includes(tab) ? [{ severity: vscode.DiagnosticSeverity.Warning }] : []);
      vscode.languages.getDiagnostics = (uri) => (uri ? warnings() : [[tab.input.uri, warnings()]]);
    },
    /** Gives the Git extension a repository. */
    useRepository({ branch = "main", log = [], config = {} }) {
      const repository = {
        state: { HEAD: { name: branch, type: 0 } },
        status: async () => {},
        log: async () => log,
        getConfig: () => Promise.reject(new Error("not set")),
        getGlobalConfig: async (key) => config[key] ?? "",
      };
      editor.git = { activate: async () => ({ getAPI: () => ({ getRepository: () => repository }) }) };
    },
    forget() {
      vscode.window.showWarningMessage = async (message, options, button) => button;
      return editor.run("forgetWorkspace");
    },
  });
}
