// Task notes, drafts and the context meter. Until one of these commands is given, nothing here runs.

import vscode from "vscode";
import type { Api } from "../api";
import type { Documents } from "../documents";
import { errorKind } from "../notices";
import type { Commands, Handler, Shell } from "../shell";
import { ClipboardCommands } from "./clipboard";
import { HandoffContext } from "./context";
import { inspectFiles } from "./files";
import { Meter } from "./meter";
import { captureNote, editNote, forgetWorkspace, resolveTask, switchTask } from "./notes";
import { restoreWorkingSet, showBrief } from "./resume";

interface Handoff {
  readonly commands: Commands;
  readonly api: Pick<Api, "taskFacts" | "onDidChangeNotes">;
}

export function wireHandoff(shell: Shell, documents: Documents): Handoff {
  const handoff = new HandoffContext(shell, documents);
  const meter = new Meter(handoff);
  const clipboard = new ClipboardCommands(handoff);
  const changed = new vscode.EventEmitter<void>();
  shell.context.subscriptions.push(meter, handoff.core, changed);

  const commands: Commands = {
    "bloodstream.captureNote": () => captureNote(handoff),
    "bloodstream.editNote": () => editNote(handoff),
    "bloodstream.switchTask": () => switchTask(handoff),
    "bloodstream.resolveTask": () => resolveTask(handoff),
    "bloodstream.forgetWorkspace": () => forgetWorkspace(handoff),
    "bloodstream.showResumeBrief": () => showBrief(handoff),
    "bloodstream.restoreWorkingSet": () => restoreWorkingSet(handoff),
    "bloodstream.copyStandup": () => clipboard.standup(),
    "bloodstream.copyHandoffDraft": (previewed) => clipboard.draft(previewed),
    "bloodstream.previewHandoffDraft": () => clipboard.preview(),
    "bloodstream.copyDiagnostics": () => clipboard.diagnostics(meter.running),
    "bloodstream.startMeter": () => meter.start(),
    "bloodstream.meterMenu": () => meter.menu(),
    "bloodstream.stopMeter": meter.dispose.bind(meter),
  };

  /** Reports a failure, and gives the wasm's memory back unless the meter still needs it. */
  function guarded(handler: Handler): Handler {
    return async (...args) => {
      try {
        await handler(...args);
      } catch (error) {
        const kind = errorKind(error);
        void vscode.window.showErrorMessage(`Bloodstream could not finish that command (${kind}). Try it again.`);
      } finally {
        if (!meter.running) handoff.core.dispose();
        changed.fire();
      }
    };
  }

  // This is asked in the background, so it has an instance of its own, which no command can end under it.
  async function taskFacts(folder: vscode.WorkspaceFolder): ReturnType<Api["taskFacts"]> {
    const reader = new HandoffContext(shell, documents);
    try {
      const { input, current } = await reader.read(folder);
      return { input, seen: await inspectFiles(reader.core, folder, current?.paths) };
    } finally {
      reader.core.dispose();
    }
  }
  return {
    commands: Object.fromEntries(Object.entries(commands).map(([id, handler]) => [id, guarded(handler)])),
    api: { taskFacts, onDidChangeNotes: changed.event },
  };
}
