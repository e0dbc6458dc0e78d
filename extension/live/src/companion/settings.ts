// The companion's settings.

import vscode from "vscode";
import type { Settings, Surface } from "../assist-protocol";

export const SECTION = "bloodstream.live.companion";

export function isSwitchedOn(): boolean {
  return vscode.workspace.getConfiguration(SECTION).get("enabled") === true;
}

export async function switchTo(isOn: boolean): Promise<void> {
  await vscode.workspace.getConfiguration(SECTION).update("enabled", isOn, true);
}

export function settings(): Settings {
  const all = vscode.workspace.getConfiguration(SECTION);
  return {
    cap: all.get<Surface>("loudest", "notification"),
    interruptionsPerDay: all.get("interruptionsPerDay", 3),
    quietHours: all.get("quietHours", ""),
    idleMinutes: all.get("idleMinutes", 15),
    retentionDays: all.get("retentionDays", 30),
    canRefine: refiner().model !== "",
  };
}

/** Without an address, the model is one of the editor's. */
export function refiner(): { address: string; model: string } {
  const all = vscode.workspace.getConfiguration(`${SECTION}.refinement`);
  return { address: all.get("address", ""), model: all.get("model", "") };
}
