// Task notes and the meter in the built extension: what they store, listen to and leave behind.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { until } from "../../scripts/lib/workbench.mjs";
import { workspace } from "../support.mjs";
import { STAGE } from "./fake-editor.mjs";
import { handoffEditor } from "./handoff-editor.mjs";

const DAY = 86_400_000;

const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;

test("the meter listens only between Start and Stop, and leaves no timer, worker or record", async (t) => {
  const editor = handoffEditor(t, workspace({}));
  const before = timers();
  await editor.run("startMeter");
  editor.events.onDidOpenTerminal.fire();
  assert.deepEqual([editor.listeners(), timers() - before, editor.workers.size], [5, 1, 1]);
  assert.equal(editor.statusItems[0].alignment, editor.vscode.StatusBarAlignment.Right);

  await editor.run("stopMeter");
  assert.deepEqual([editor.listeners(), timers() - before, editor.storage.size], [0, 0, 0]);
  await until(() => editor.workers.size === 0);
});

test("turning the meter off stops it and keeps it from starting", async (t) => {
  const editor = handoffEditor(t, workspace({}));
  await editor.run("startMeter");
  editor.settings["bloodstream.meter.enabled"] = false;
  editor.events.onDidChangeConfiguration.fire({ affectsConfiguration: () => true });
  await editor.run("startMeter");
  assert.equal(editor.listeners(), 0);
  assert.match(editor.messages.at(-1), /turned off/);
});

test("a copy command ignores a repeat within five seconds", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 100 * DAY });
  const editor = handoffEditor(t, workspace({}));
  await Promise.all([editor.run("copyHandoffDraft"), editor.run("copyHandoffDraft")]);
  t.mock.timers.tick(4999);
  await editor.run("copyHandoffDraft");
  assert.equal(editor.clipboard.length, 1);
  t.mock.timers.tick(1);
  await editor.run("copyHandoffDraft");
  assert.equal(editor.clipboard.length, 2);
});

test("old notes expire, while an unreadable one stays until the workspace is forgotten", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 100 * DAY });
  const editor = handoffEditor(t, workspace({}));
  editor.workspaceStorage.set("taskNote.1", '{"version":2}');
  await editor.run("captureNote");
  assert.match(editor.messages[0], /1 task note could not be read/);
  assert.equal(editor.notes().length, 2);

  t.mock.timers.tick(30 * DAY);
  await editor.run("showResumeBrief");
  assert.deepEqual(editor.notes(), ['{"version":2}']);

  await editor.run("forgetWorkspace");
  assert.equal(editor.notes().length, 1, "a dismissed question removes nothing");
  await editor.forget();
  assert.deepEqual(editor.notes(), []);
});

test("in Restricted Mode a note works without Git, and holds no absolute path or file text", async (t) => {
  const folder = workspace({ "src/a.txt": "CANARY" });
  const editor = handoffEditor(t, folder, { trusted: false });
  editor.openTab("src/a.txt");
  editor.openTab("../elsewhere.txt");
  await editor.run("captureNote");
  await editor.run("showResumeBrief");

  assert.match(editor.shown, /# Fix the login[^]*`src\/a\.txt`[^]*Git is not available[^]*1 unchanged/);
  assert.ok(!editor.asked.includes("vscode.git"));
  const [stored] = editor.notes();
  for (const hidden of [folder, "CANARY", "elsewhere"]) assert.ok(!stored.includes(hidden), hidden);
});

test("a file behind a link is not read", async (t) => {
  const folder = workspace({ linked: { link: workspace({ "a.txt": "CANARY" }, "outside") } });
  const editor = handoffEditor(t, folder);
  editor.intercept = async (method, file, proceed) =>
    file.endsWith("linked") ? { type: 66, size: 0, mtime: 0 } : proceed();
  editor.openTab("linked/a.txt");
  await editor.run("captureNote");
  assert.deepEqual(
    editor.calls.filter(([, file]) => !file.startsWith(STAGE)),
    [["stat", path.join(folder, "linked")]],
  );
});

test("two windows on a workspace share its notes, and another workspace does not", async (t) => {
  const folder = workspace({});
  const storage = new Map();
  const [first, second, remote] = ["-12345678", "-12345678-1", "9f8e"].map((storageFolder) =>
    handoffEditor(t, folder, { storage, storageFolder }),
  );
  await first.run("captureNote");
  await second.run("showResumeBrief");
  assert.match(second.shown, /# Fix the login/);
  await remote.run("showResumeBrief");
  assert.match(remote.messages.at(-1), /no open task note/);
  await remote.forget();
  assert.equal(first.notes().length, 1);
});

test("a note stored by 0.1.0 comes along, and a window with an old copy cannot bring it back", async (t) => {
  const folder = "/home/ada/app";
  const storage = new Map();
  const fields = { name: "Login", objective: "", nextStep: "", blockers: "", assumptions: "", done: "", notes: "" };
  const at = Date.now();
  const capture = { at, commit: null, files: [], problems: { errors: 0, warnings: 0 }, context: null };
  const times = { writtenAt: at, chosenAt: at, chosenOn: "main", resolvedAt: null };
  const stored = JSON.stringify({ version: 1, folder: "5b78b3b166971bbe", branch: "main", fields, ...times, capture });
  const first = handoffEditor(t, folder, { storage });
  const second = handoffEditor(t, folder, { storage });
  for (const window of [first, second]) window.workspaceStorage.set("taskNote.7", stored);

  await first.run("showResumeBrief");
  assert.match(first.shown, /# Login/);
  assert.deepEqual(first.notes(), [stored]);

  await first.forget();
  await second.run("showResumeBrief");
  assert.deepEqual(second.notes(), []);
  for (const window of [first, second]) assert.ok(!window.workspaceStorage.has("taskNote.7"));
});

test("text that the user unticks is kept, and the rest is replaced", async (t) => {
  const editor = handoffEditor(t, workspace({}));
  editor.typed = "Open /home/feed/new with GITHUB_TOKEN_CI=madeup12345678";
  editor.vscode.window.showQuickPick = async (rows) => rows.filter(({ label }) => label !== "/home/feed");
  await editor.run("captureNote");
  await editor.run("copyStandup");
  assert.match(editor.clipboard[0], /Open \/home\/feed\/new with GITHUB_TOKEN_CI=\[redacted\]/);
  assert.doesNotMatch(editor.notes().join(), /madeup/);
});

test("Save It stores nothing once the workspace has been forgotten", async (t) => {
  for (const command of ["captureNote", "editNote"]) {
    const editor = handoffEditor(t, workspace({}));
    if (command === "editNote") await editor.run("captureNote");
    const { window } = editor.vscode;
    editor.choices = ["Task name", undefined];
    let click;
    const tell = window.showInformationMessage;
    window.showInformationMessage = (message, button) =>
      button === "Save It" ? new Promise((resolve) => (click = () => resolve(button))) : tell(message);

    const running = editor.run(command);
    await until(() => click);
    await editor.forget();
    click();
    await running;
    assert.deepEqual(editor.notes(), [], command);
    assert.match(editor.messages.at(-1), /not saved, because you ran Forget This Workspace/);
  }
});

test("another branch's task is resolved only after a warning", async (t) => {
  const editor = handoffEditor(t, workspace({}));
  editor.useRepository({ branch: "main" });
  await editor.run("captureNote");
  editor.useRepository({ branch: "fix" });
  let answer, detail;
  editor.vscode.window.showWarningMessage = async (message, options) => {
    detail = options.detail;
    return answer;
  };
  await editor.run("resolveTask");
  assert.match(detail, /belongs to the branch main, and you are on fix/);
  assert.equal(JSON.parse(editor.notes()[0]).resolvedAt, null);
  answer = "Resolve";
  await editor.run("resolveTask");
  assert.notEqual(JSON.parse(editor.notes()[0]).resolvedAt, null);
});

test("the brief names unsaved edits, and does not count a closed file's warning as mended", async (t) => {
  const editor = handoffEditor(t, workspace({ "a.txt": "a" }));
  const tab = editor.openTab("a.txt");
  editor.warnAbout(tab);
  await editor.run("captureNote");
  tab.isDirty = true;
  await editor.run("showResumeBrief");
  assert.match(editor.shown, /Edited but not saved: `a\.txt`[^]*still 0 errors and 1 warning/);
  tab.group.tabs.pop();
  await editor.run("showResumeBrief");
  assert.match(editor.shown, /1 unchanged[^]*Problems:\*\* not compared/);
});

test("the standup finds commits under an included Git identity", async (t) => {
  const commit = (message, authorName, authorEmail) => ({
    hash: "a",
    message,
    authorName,
    authorEmail,
    authorDate: new Date(),
  });
  const log = [commit("Mine", "Ada", "ada@work.test"), commit("Theirs", "Bob", "bob@work.test")];
  for (const [name, questions] of [
    ["Ada", 0],
    ["ada-at-home", 1],
  ]) {
    const editor = handoffEditor(t, workspace({}));
    editor.useRepository({ log, config: { "user.email": "ada@home.test", "user.name": name } });
    const pick = t.mock.fn(async (rows) => rows.find(({ label }) => label === "ada@work.test"));
    editor.vscode.window.showQuickPick = pick;
    await editor.run("copyStandup");
    assert.match(editor.clipboard[0], /^Done\n- Mine\n\n/);
    assert.equal(pick.mock.callCount(), questions);
  }
});

test("Windows paths are stored relative to the folder, and the home folder is replaced", async (t) => {
  const editor = handoffEditor(t, "/C:/Users/Ada King/app");
  const onDisk = { stat: { type: 1, size: 1, mtime: 0 }, readFile: new Uint8Array(1) };
  editor.intercept = async (method, file, proceed) => (file.startsWith(STAGE) ? proceed() : onDisk[method]);
  editor.openTab("/c:/Users/Ada King/app/src/a.txt");
  editor.openTab("/d:/Users/Ada King/app/other.txt");
  editor.typed = String.raw`Read C:\Users\Ada King\notes.txt`;
  editor.vscode.window.showQuickPick = async (rows) => rows;
  await editor.run("captureNote");
  await editor.run("copyHandoffDraft");
  assert.match(editor.clipboard[0], /Read ~\\notes\.txt[^]*Working on: `src\/a\.txt`\n/);
  assert.doesNotMatch(editor.clipboard[0] + editor.notes().join(), /Ada/);
});

test("the meter detects an agent's extension only while that is active", async (t) => {
  for (const id of ["Anthropic.claude-code", "openai.chatgpt", "GitHub.copilot-chat"]) {
    const editor = handoffEditor(t, workspace({}));
    const extension = { id, isActive: false };
    editor.vscode.extensions.all = [extension, { id: "esbenp.prettier-vscode", isActive: true }];
    let menu;
    editor.vscode.window.showQuickPick = async (rows) => void (menu = rows.map(({ label }) => label).join());
    await editor.run("startMeter");
    await editor.run("meterMenu");
    assert.match(menu, /"using AI" on/, id);
    extension.isActive = true;
    await editor.run("meterMenu");
    assert.doesNotMatch(menu, /"using AI" on/, id);
  }
});
