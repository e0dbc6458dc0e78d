// The file is the truth: the canvas, the text editor, the planner and a script all change it.

import assert from "node:assert/strict";
import { until } from "../../editor/harness.mjs";
import { graph, GRAPH, Project } from "../graphs.mjs";
import { answer, button, field, inspect, menu, openGraph, openSidebar } from "./canvas.mjs";
import { review, step, treeRow, type, withCodex } from "./canvas.mjs";
import { liveTest } from "./support.mjs";

const STEPS = { a: { sh: "echo a" }, b: { sh: "echo b", needs: ["a"] }, constructor: { sh: "echo c" } };
const META = GRAPH.replace(".md", ".meta.json");

async function drag(editor, from, to) {
  await from.hover();
  await editor.page.mouse.down();
  await editor.page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 5 });
  await editor.page.mouse.up();
}

liveTest("steps are dragged, connected and removed by mouse and by keyboard, and undo works", async (open) => {
  const project = new Project(STEPS);
  const editor = await open(project.project);
  const { keyboard } = editor.page;
  const handle = (id, end) => editor.canvas.locator(`.react-flow__handle.${end}[data-nodeid="${id}"]`);
  await openGraph(editor);

  await step(editor, "constructor").hover();
  await drag(editor, handle("constructor", "source"), await handle("b", "target").boundingBox());
  await until(() => project.read(GRAPH).includes("constructor --> b"));
  await drag(editor, handle("b", "source"), await handle("a", "target").boundingBox());
  await editor.canvas.locator(".notice", { hasText: "cycle" }).waitFor();
  await button(editor, "Dismiss").click();
  const box = await step(editor, "b").boundingBox();
  await drag(editor, step(editor, "b"), { ...box, y: box.y + 100 });
  const { positions } = JSON.parse(await until(() => project.read(META)));
  assert.deepEqual(Object.keys(positions), ["b"]);

  await button(editor, "Show All Steps").focus();
  await keyboard.press("Escape");
  await keyboard.press("Tab");
  await keyboard.press("ArrowDown");
  await editor.canvas.locator('[data-step="b"][aria-pressed="true"]:focus').waitFor();
  await keyboard.press("Shift+ArrowRight");
  await until(() => JSON.parse(project.read(META)).positions.b.x === positions.b.x + 20);
  await keyboard.press("Delete");
  await until(() => !project.read(GRAPH).includes("echo b"));
  await keyboard.press("Control+z");
  await step(editor, "b").click();
  await button(editor, "Do not wait for a").click();
  await button(editor, "Add Command").click();
  await editor.canvas.locator('[data-step="command"][aria-pressed="true"]').waitFor();
  await type(editor, "Id", "last");
  await step(editor, "last").waitFor();
  await keyboard.press("Control+s");
  await until(() => project.read(GRAPH).includes("b --> last") && !project.read(GRAPH).includes("a --> b"));
  await button(editor, "Arrange Automatically").click();
  await until(() => project.read(META) === undefined);
});

liveTest(
  "a script's change is followed, its mistake is located, and neither side overwrites the other",
  async (open) => {
    const project = new Project(STEPS);
    const editor = await open(project.project);
    await openGraph(editor);
    await step(editor, "a").click();
    await field(editor, "Command").fill("echo mine");
    project.write({ [GRAPH]: graph({ ...STEPS, a: { sh: "echo theirs" }, d: { sh: "echo d" } }) });
    await editor.canvas.locator(".conflict", { hasText: "echo theirs" }).waitFor();
    await inspect(editor, "conflict");
    assert.match(project.read(GRAPH), /echo theirs/);
    await button(editor, "Keep Mine").click();
    await until(() => /echo mine[^]*echo d/.test(project.read(GRAPH)));
    // The editor would take a write in the middle of its save for its own.
    await editor.page.locator(".tab.dirty").waitFor({ state: "hidden" });

    project.write({ [GRAPH]: project.read(GRAPH).replace("a --> b", "a --> typo") });
    await editor.canvas.locator(".notice", { hasText: /Line 7.*typo/ }).waitFor();
    assert.deepEqual([await step(editor, "d").count(), await button(editor, "Review and Run").isEnabled()], [1, false]);
    await inspect(editor, "mistake");
    await button(editor, "Line 7").click();
    await editor.page.locator(".editor-instance .monaco-editor.focused").waitFor();
    await editor.page.locator('[id="status.problems"] a[aria-label="Errors: 1"]').waitFor();
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.press("Control+Backspace");
    await editor.page.keyboard.type("d");
    await editor.canvas.locator('[data-step="d"][aria-description$="after a"]').waitFor();
    await editor.page.locator('[id="status.problems"] a[aria-label="No Problems"]').waitFor();
  },
);

liveTest("the planner keeps what the user changed meanwhile, and its own changes are reverted", async (open, _, t) => {
  const project = new Project(STEPS);
  const proposal = graph({ ...STEPS, a: { sh: "echo planned" }, b: { ...STEPS.b, sh: "echo refined" } });
  const codex = await withCodex(t, {
    "Refine the step `b`": async () => {
      await until(() => project.read(GRAPH).includes("echo mine"));
      return [{ say: `\`\`\`\`\`graph\n${proposal}\`\`\`\`\`` }];
    },
  });
  const editor = await open(project.project, codex);
  await openGraph(editor);
  await step(editor, "b").click();
  await button(editor, "Refine with the planner").click();
  await until(() => codex.requests.length > 0);
  await step(editor, "a").click();
  await type(editor, "Command", "echo mine");
  await editor.canvas.getByText("1 change by the planner").click();
  assert.match(project.read(GRAPH), /echo mine[^]*echo refined/);

  await button(editor, "Compare b").click();
  await editor.page
    .locator(".monaco-diff-editor .modified .view-lines", { hasText: /echo\srefined/ })
    .first()
    .waitFor();
  await treeRow(editor, "plan").click();
  await button(editor, "Revert b").click();
  await editor.canvas.locator(".changes").waitFor({ state: "hidden" });
  assert.deepEqual(project.read(GRAPH).match(/echo .*/g), ["echo mine", "echo b", "echo c"]);
});

liveTest("a graph is renamed with its positions, duplicated, exported and deleted", async (open) => {
  const project = new Project(STEPS, { [META]: '{ "version": 1, "positions": { "a": { "x": 1, "y": 2 } } }' });
  const editor = await open(project.project);
  await openSidebar(editor);
  await menu(editor, "plan", "Rename...");
  await answer(editor, "Rename the file", "better");
  await until(() => project.read(META.replace("plan", "better")));
  await menu(editor, "better", "Duplicate...");
  await answer(editor, "Name the copy", "Second try");
  await editor.canvas.getByRole("heading", { name: "Second try" }).waitFor();
  await menu(editor, "better", "Export...");
  await editor.saveAs(`${project.project}/shared.md`);
  assert.equal(await until(() => project.read("shared.md")), graph(STEPS));
  await menu(editor, "better", "Delete");
  await review(editor, "Delete");
  await until(() => project.read(META.replace("plan", "better")) === undefined);
  assert.equal(project.read(GRAPH.replace("plan", "better")), undefined);
});

liveTest("in Restricted Mode a graph's canvas says why it is empty, and has no script", async (open) => {
  const settings = { "security.workspace.trust.enabled": true, "security.workspace.trust.startupPrompt": "never" };
  const editor = await open(new Project(STEPS).project, { settings });
  await openGraph(editor);
  await editor.canvas.getByText("starts nothing in Restricted Mode").waitFor();
  assert.equal(await editor.canvas.locator("script[src]").count(), 0);
  await inspect(editor, "restricted");
});
