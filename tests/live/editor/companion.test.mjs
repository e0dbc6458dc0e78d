// The resume companion in a real editor.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { violations } from "../../editor/axe.mjs";
import { until } from "../../editor/harness.mjs";
import { json, listen, Sandbox } from "../support.mjs";
import { answer, inspect, review } from "./canvas.mjs";
import { dialog, liveTest, saved } from "./support.mjs";

const SECRET = ["ghp", "x1Y2".repeat(9)].join("_");
const memory = ({ home }) => path.join(home, ".local/share/bloodstream/private/companion.json");
const link = (editor, name) => editor.livePage.getByRole("link", { name });
const on = (more) => ({
  machine: Object.fromEntries(
    Object.entries({ enabled: true, idleMinutes: 0, ...more }).map(([key, it]) => [
      `bloodstream.live.companion.${key}`,
      it,
    ]),
  ),
});

function repository() {
  const tasks = [{ label: "unit tests", type: "shell", command: "grep -q fixed login.txt", problemMatcher: [] }];
  const project = new Sandbox({
    "login.txt": "one\ntwo\nthree\n",
    ".vscode/tasks.json": json({ version: "2.0.0", tasks }),
  });
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message=Start");
  return project;
}

/** A browser without a screen never loses the focus by itself. */
function setFocus(editor, hasFocus) {
  return editor.page.evaluate((hasFocus) => {
    globalThis.document.hasFocus = () => hasFocus;
    globalThis.dispatchEvent(new Event(hasFocus ? "focus" : "blur"));
  }, hasFocus);
}

async function leaveAndReturn(editor, lab, meanwhile = () => undefined) {
  await setFocus(editor, false);
  await until(async () => /"leftAt": \d/.test(await saved(memory(lab))));
  await meanwhile();
  await setFocus(editor, true);
}

async function choose(editor, entry) {
  await editor.command("Bloodstream Live: Resume Companion...");
  await editor.row(entry).click();
}

async function capture(editor) {
  await answer(editor, "Objective", "Sessions survive a restart");
  await answer(editor, "Next step", "Store the token");
  await editor.row("Save").click();
  await editor.notification("saved with").waitFor();
}

liveTest("after a failed task, a branch switch and a return, it shows the work and restores it", async (open, lab) => {
  const project = repository();
  const editor = await open(project.project, on());
  await saved(memory(lab));
  await editor.openFile("login.txt");
  await editor.page.keyboard.press("ArrowDown");
  await editor.page.keyboard.press("ArrowDown");
  await editor.page.keyboard.type("half ");
  await editor.page.keyboard.press("Control+s");
  await editor.command("Bloodstream: Capture Task Note");
  await capture(editor);
  await editor.command("Tasks: Run Task");
  await editor.row("unit tests").click();
  await until(() => readFileSync(memory(lab), "utf8").includes("unit tests"));
  await editor.command("View: Close All Editors");
  await editor.command("Notifications: Clear All Notifications");

  await leaveAndReturn(editor, lab, () => project.git("switch", "--quiet", "--create", "hotfix"));
  await link(editor, "Check out main").waitFor();
  const shown = (await editor.livePage.locator("main").innerText()).replace(/\s+/g, " ");
  assert.match(
    shown,
    /NOW Sessions survive a restart.*login\.txt:3.*NEXT Store the token.*BLOCKED.*unit tests failed with exit code 1.*RESTORE/,
  );
  await editor.page.locator(".statusbar").getByText("Sessions survive a restart: 2 blockers").waitFor();
  assert.deepEqual(await violations(editor, editor.livePage), []);
  await inspect(editor, "companion", false);
  await link(editor, "Why am I seeing this?").click();
  assert.match(await review(editor, "OK"), /last spoke just now\..*2 blockers.*That calls for the panel/);

  await link(editor, "Check out main").click();
  assert.match(await review(editor), /git checkout main/);
  await editor.livePage.locator("a.primary", { hasText: "Reopen 1 file" }).click();
  await editor.row("login.txt").waitFor();
  await editor.input.press("Enter");
  await editor.page.locator(".statusbar").getByText("Ln 3, Col 6").waitFor();
  await editor.page.keyboard.type("fixed ");
  await editor.page.keyboard.press("Control+s");
  await link(editor, "Run unit tests again").click();
  assert.match(await review(editor), /grep -q fixed login\.txt/);
  await editor.livePage.getByText("Nothing is known to block it.").waitFor();
});

liveTest("it stores nothing while off, offers a note once on, and forgets everything", async (open, lab) => {
  const project = repository();
  const editor = await open(project.project, on({ enabled: false }));
  await editor.openFile("login.txt");
  await editor.page.keyboard.type("a");
  await editor.command("Bloodstream Live: Resume Companion...");
  await editor.row("Switch On").waitFor();
  assert.equal(existsSync(path.dirname(memory(lab))), false);
  await editor.row("Switch On").click();

  await link(editor, "Scratchpad").click();
  await editor.activeTab("Scratchpad.md").waitFor();
  await editor.page.keyboard.insertText(`Try ${SECRET}`);
  await editor.page.keyboard.press("Control+s");
  await until(() => readFileSync(memory(lab), "utf8").includes("Try [redacted]"));
  await editor.openFile("login.txt");
  await editor.page.keyboard.type("b");
  await leaveAndReturn(editor, lab);
  await editor.notification("Capture a note").getByRole("button", { name: "Dismiss", exact: true }).click();

  await choose(editor, "Export Metrics...");
  await editor.saveAs(path.join(project.project, "metrics.csv"));
  assert.match(await saved(path.join(project.project, "metrics.csv")), /,return,notification,capture,dismissed,/);
  await choose(editor, "Switch Off");
  await choose(editor, "Forget Everything...");
  await review(editor, "Forget");
  await until(() => !existsSync(memory(lab)));
});

liveTest(
  "a brief is refined only with consent, as it was shown, and a failure leaves the local one",
  async (open, _, t) => {
    const requests = [];
    const { url } = await listen(t, async (request, response) => {
      requests.push({ key: request.headers.authorization, ...JSON.parse(await text(request)) });
      if (requests.length > 1) response.writeHead(401).end("CANARY");
      else response.end(json({ choices: [{ message: { content: "You were storing the token." } }] }));
    });
    const editor = await open(repository().project, on({ "refinement.model": "small", "refinement.address": url }));
    await choose(editor, "Show the Panel");
    await link(editor, "Capture a task note").click();
    await capture(editor);

    await link(editor, "Refine the brief").click();
    await review(editor, "Allow");
    await answer(editor, "Enter the API key", "made-up");
    assert.equal(requests.length, 0);
    const preview = await review(editor, "Send");
    await editor.activeTab("Refined brief.txt").waitFor();
    const squeezed = (words) => words.replace(/\s/g, "");
    assert.deepEqual(
      [requests[0].key, squeezed(requests[0].messages[0].content)],
      ["Bearer made-up", squeezed(preview)],
    );

    await link(editor, "Refine the brief").click();
    await review(editor, "Send");
    await editor.notification(/was not refined: http:.* answered with HTTP 401\./).waitFor();
    await choose(editor, "Revoke Consent");
    await link(editor, "Refine the brief").click();
    await dialog(editor).getByText("May briefs be sent").waitFor();
    assert.equal(requests.length, 2);
  },
);
