import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { editorTest, until, workspace, writeFiles } from "./harness.mjs";

const LINES = Array.from({ length: 60 }, (_, n) => `line ${n + 1}`).join("\n");
const SECRET = ["ghp", "x1Y2".repeat(9)].join("_");

function repository(files) {
  const folder = workspace(files);
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execFileSync("git", args, { cwd: folder, env });
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.test");
  git("add", ".");
  git("commit", "--quiet", "--message=Start");
  return { folder, git };
}

async function answer(editor, question, text) {
  await editor.page.locator(".quick-input-title", { hasText: question }).waitFor();
  await editor.input.fill(text);
  await editor.input.press("Enter");
}

async function moveTo(editor, file, line, column) {
  await editor.openFile(file);
  await editor.page.keyboard.press("Control+Home");
  for (let n = 1; n < line; n++) await editor.page.keyboard.press("ArrowDown");
  for (let n = 1; n < column; n++) await editor.page.keyboard.press("ArrowRight");
  await cursorAt(editor, line, column);
}

function cursorAt(editor, line, column) {
  return editor.page.locator(".statusbar").getByText(`Ln ${line}, Col ${column}`, { exact: true }).waitFor();
}

async function copied(editor, what) {
  await editor.notification(`${what} copied.`).waitFor();
  return editor.page.evaluate(() => globalThis.navigator.clipboard.readText());
}

function assertHas(text, ...parts) {
  for (const part of parts) assert.ok(text.includes(part), `"${part}" is not in:\n${text}`);
}

editorTest("a task note survives a reload and a change of branch", async (open, { home }) => {
  const { folder, git } = repository({
    "CLAUDE.md": "Run the tests first.\n",
    "src/login.txt": LINES,
    "src/session.txt": LINES,
    "src/old.txt": LINES,
  });
  const editor = await open(folder, { settings: { "workbench.editor.enablePreview": false } });
  await moveTo(editor, "src/old.txt", 2, 1);
  await moveTo(editor, "src/session.txt", 12, 4);
  await moveTo(editor, "src/login.txt", 7, 3);

  await editor.command("Bloodstream: Capture Task Note");
  await answer(editor, "on main: Objective", "Sessions survive a restart");
  await answer(editor, "Next step", `Retry with ${SECRET} from ${path.join(home, "keys")}`);
  await editor.row("Blockers").click();
  await answer(editor, "Blockers", "Staging is down; No test account");
  await editor.row("Save").click();
  await editor.row("looks like a password or token").waitFor();
  await editor.input.press("Enter");
  await editor.notification("saved with 3 open files. Bloodstream replaced 2 pieces of text").waitFor();
  await editor.activeTab("login.txt").waitFor();

  await editor.command("View: Close All Editors");
  await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
  git("checkout", "--quiet", "-b", "hotfix");
  git("rm", "--quiet", "src/old.txt");
  writeFiles(folder, { "src/session.txt": `${LINES}\nmore` });
  git("commit", "--quiet", "--all", "--message=Drop the old store");

  await editor.command("Bloodstream: Show Resume Brief");
  await editor.preview.getByText("What has changed since").waitFor();
  assertHas(
    await editor.preview.locator("body").innerText(),
    "The note was written on main, and this is hotfix",
    "No longer there: src/old.txt",
    "Changed since the note: src/session.txt",
    "Retry with [redacted] from ~/keys",
    "No test account",
    "src/login.txt:7",
    "src/session.txt:12 (changed)",
    "1 new commit",
  );

  await editor.page.locator(".editor-actions").getByLabel("Restore Working Set").click();
  await editor.page.getByText("Reopens 2 files. These are gone or cannot be read: src/old.txt").waitFor();
  await editor.input.press("Enter");
  await editor.page.locator(".tab", { hasText: "session.txt" }).waitFor();
  await cursorAt(editor, 7, 3);
  await editor.page.locator(".tab", { hasText: "session.txt" }).click();
  await cursorAt(editor, 12, 4);

  await editor.openView();
  await editor.scan();
  await editor.command("Bloodstream: Preview Handoff Draft");
  await editor.activeTab("Handoff Draft.md").waitFor();
  await editor.page.locator(".editor-actions").getByLabel("Copy Handoff Draft").click();
  const draft = await copied(editor, "Handoff draft");
  assertHas(
    draft,
    "## Objective\n\n- Sessions survive a restart",
    "- Blocked: Staging is down",
    "Retry with [redacted] from ~/keys",
    "Claude Code loads these by itself, so do not paste them: `CLAUDE.md`",
    "Branch `hotfix`",
  );
  assert.match(draft, /This draft is \d+ tokens/);
  for (const hidden of [SECRET, home, folder]) assert.ok(!draft.includes(hidden));

  await editor.command("Bloodstream: Copy Standup");
  assertHas(await copied(editor, "Standup"), "Done\n- Drop the old store", "Blocked\n- Staging is down");

  await editor.command("Bloodstream: Forget This Workspace");
  await editor.page.getByRole("button", { name: "Forget", exact: true }).click();
  await editor.page.locator(".tab", { hasText: "Resume Brief" }).waitFor({ state: "hidden" });
  await editor.command("Bloodstream: Show Resume Brief");
  await editor.notification("There is no open task note here").waitFor();
});

editorTest("tasks are edited, switched and resolved for each folder, in the web worker host", async (open) => {
  const folders = [workspace({ "api.txt": "a" }, "api"), workspace({ "web.txt": "w" }, "web")];
  const beside = workspace({ "two.code-workspace": JSON.stringify({ folders: folders.map((path) => ({ path })) }) });
  const editor = await open(
    { workspace: path.join(beside, "two.code-workspace") },
    { settings: { "remote.extensionKind": { "bloodstream.bloodstream": ["ui"] } } },
  );
  const fillIn = async (objective) => {
    await answer(editor, "Objective", objective);
    await answer(editor, "Next step", "");
    await editor.row("Save").click();
    await editor.notification("saved with 1 open file").waitFor();
    await editor.command("Notifications: Clear All Notifications");
  };
  await editor.openFile("api.txt");
  await editor.command("Bloodstream: Capture Task Note");
  await fillIn("Add paging");
  await editor.command("Bloodstream: Switch Task");
  await editor.row("New task").click();
  await fillIn("Fix the crash");
  await editor.command("Bloodstream: Resolve Task");
  await editor.notification('Resolved "Fix the crash"').waitFor();

  await editor.command("Bloodstream: Edit Task Note");
  await editor.row("Task name").click();
  await answer(editor, "Task name", "Paging");
  await editor.row("Save").waitFor();
  await editor.input.press("Escape");
  await editor.notification("was not saved").getByText("Save It").click();
  await editor.notification("The task note was saved.").waitFor();
  await editor.command("Bloodstream: Copy Standup");
  assertHas(await copied(editor, "Standup"), "Finished: Fix the crash", "Continue: Paging");

  await editor.openFile("web.txt");
  await editor.command("Bloodstream: Show Resume Brief");
  await editor.notification("There is no open task note here").waitFor();
});

editorTest("the context meter starts, trips and stops", async (open) => {
  const editor = await open(workspace({ "a.txt": "a", "b.txt": "b" }), {
    settings: { "bloodstream.meter.threshold": 2 },
  });
  const item = editor.page.locator(".statusbar .right-items .statusbar-item", { hasText: "Chat ~" });
  const choose = async (entry) => {
    await item.click();
    await editor.row(entry).click();
  };
  await editor.command("Bloodstream: Start Context Meter");
  await item.getByText("Chat ~0").waitFor();
  await choose('Switch "using AI" off');
  await choose('Switch "using AI" on');

  await editor.openFile("a.txt");
  await editor.page.keyboard.type("edit");
  await editor.command("Terminal: Create New Terminal");
  const warning = editor.notification("Your chat has probably grown long");
  await warning.waitFor();
  await choose("Explain the score");
  await editor.preview.getByText("(an estimate)").waitFor();
  assert.match(await editor.preview.locator("body").innerText(), /[1-9] edit burst[^]*[1-9] terminal burst/);

  await choose("Mark a new chat");
  await item.getByText("Chat ~0").waitFor();
  await editor.command("Bloodstream: Copy Diagnostics");
  assertHas(await copied(editor, "Diagnostics"), "Context meter: running", "Last scan: none");
  await choose("Stop the meter");
  await until(async () => (await item.count()) === 0, "the status item to go");
});

editorTest("two browser tabs on one folder keep each other's notes", async (open) => {
  const folder = workspace({ "a.txt": "a" });
  const first = await open(folder);
  const second = await open(folder);
  const tasksIn = async (editor) => {
    await editor.page.bringToFront();
    await editor.command("Bloodstream: Switch Task");
    await editor.row("New task").waitFor();
    const rows = await editor.row(/Task [A-Z]/).allInnerTexts();
    await editor.input.press("Escape");
    return rows.map((row) => /Task [A-Z]/.exec(row)[0]).sort();
  };
  const add = async (editor, objective) => {
    await editor.page.bringToFront();
    await editor.command("Bloodstream: Switch Task");
    await editor.row("New task").click();
    await answer(editor, "Objective", objective);
    await answer(editor, "Next step", "");
    await editor.row("Save").click();
    await editor.notification("The task note was saved").waitFor();
    await editor.command("Notifications: Clear All Notifications");
  };
  // Both extension hosts read the storage before either writes to it.
  for (const editor of [first, second]) assert.deepEqual(await tasksIn(editor), []);

  await add(first, "Task A");
  await add(second, "Task B");
  await first.reload();
  assert.deepEqual(await tasksIn(first), ["Task A", "Task B"]);

  await first.command("Bloodstream: Forget This Workspace");
  await first.page.getByRole("button", { name: "Forget", exact: true }).click();
  await first.notification("task notes were removed").waitFor();
  await add(second, "Task C");
  await first.reload();
  assert.deepEqual(await tasksIn(first), ["Task C"]);
});

editorTest("a capture with the brief in front reads the cursors, and text can be kept from redaction", async (open) => {
  const editor = await open(workspace({ "a.txt": LINES }));
  await moveTo(editor, "a.txt", 2, 1);
  await editor.command("Bloodstream: Capture Task Note");
  await answer(editor, "Objective", "Fix /home/feed/new");
  await answer(editor, "Next step", "");
  await editor.row("Save").click();
  await editor.row("looks like a home folder").click();
  await editor.input.press("Enter");
  await editor.notification("saved with 1 open file").waitFor();
  await editor.command("Notifications: Clear All Notifications");

  await moveTo(editor, "a.txt", 9, 1);
  await editor.command("Bloodstream: Show Resume Brief");
  await editor.preview.getByText("a.txt:2").waitFor();
  await editor.command("Bloodstream: Capture Task Note");
  await editor.row("Save").click();
  await editor.notification("saved with 1 open file").waitFor();
  await editor.activeTab("Resume Brief").waitFor();
  await editor.command("Bloodstream: Copy Handoff Draft");
  assertHas(await copied(editor, "Handoff draft"), "`a.txt:9`", "Fix /home/feed/new");
});
