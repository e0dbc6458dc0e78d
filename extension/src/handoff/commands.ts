// Task notes, drafts and the context meter. Until one of these commands is given, nothing here runs.

import vscode from "vscode";
import type { Documents } from "../documents";
import { errorKind } from "../notices";
import type { Commands, Handler, Shell } from "../shell";
import { ClipboardCommands } from "./clipboard";
import { HandoffContext } from "./context";
import { Meter } from "./meter";
import { captureNote, editNote, forgetWorkspace, resolveTask, switchTask } from "./notes";
import { restoreWorkingSet, showBrief } from "./resume";

export function handoffCommands(shell: Shell, documents: Documents): Commands {
  const handoff = new HandoffContext(shell, documents);
  const meter = new Meter(handoff);
  const clipboard = new ClipboardCommands(handoff);
  shell.context.subscriptions.push(meter, handoff.core);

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
      }
    };
  }
  return Object.fromEntries(Object.entries(commands).map(([id, handler]) => [id, guarded(handler)]));
}
