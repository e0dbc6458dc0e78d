// Task notes, drafts and the context meter. Until one of these commands is given, nothing here runs.

import vscode from "vscode";
import type { Documents } from "../documents";
import type { Commands, Shell } from "../shell";
import { Copier } from "./copy";
import { HandoffContext } from "./context";
import { Meter } from "./meter";
import { captureNote, editNote, forgetWorkspace, resolveTask, switchTask } from "./notes";
import { restoreWorkingSet, showBrief } from "./resume";

export function handoffCommands(shell: Shell, documents: Documents): Commands {
  const handoff = new HandoffContext(shell, documents);
  const meter = new Meter(handoff);
  const copier = new Copier(handoff);
  shell.context.subscriptions.push(meter, handoff.core);

  const commands: Commands = {
    "bloodstream.captureNote": () => captureNote(handoff),
    "bloodstream.editNote": () => editNote(handoff),
    "bloodstream.switchTask": () => switchTask(handoff),
    "bloodstream.resolveTask": () => resolveTask(handoff),
    "bloodstream.forgetWorkspace": () => forgetWorkspace(handoff),
    "bloodstream.showResumeBrief": () => showBrief(handoff),
    "bloodstream.restoreWorkingSet": () => restoreWorkingSet(handoff),
    "bloodstream.copyStandup": () => copier.standup(),
    "bloodstream.copyHandoffDraft": (previewed) => copier.draft(previewed),
    "bloodstream.previewHandoffDraft": () => copier.preview(),
    "bloodstream.copyDiagnostics": () => copier.diagnostics(meter.running),
    "bloodstream.startMeter": () => meter.start(),
    "bloodstream.meterMenu": () => meter.menu(),
    "bloodstream.stopMeter": meter.dispose.bind(meter),
  };
  const guarded =
    (handler: (...args: unknown[]) => unknown) =>
    async (...args: unknown[]): Promise<void> => {
      try {
        await handler(...args);
      } catch (error) {
        // An error's own text may hold a path.
        const kind = error instanceof Error ? error.name : "Error";
        void vscode.window.showErrorMessage(`Bloodstream could not finish that command (${kind}). Try it again.`);
      } finally {
        if (!meter.running) handoff.core.dispose();
      }
    };
  return Object.fromEntries(Object.entries(commands).map(([id, handler]) => [id, guarded(handler)]));
}
