// The user's own desktop editors.

import { which } from "./system.mjs";

export const DESKTOP_EDITORS = ["code", "code-insiders", "codium", "cursor", "windsurf"];

/** One that can open a window here with a profile of our choosing. */
export function desktopEditor() {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const hasDisplay = Boolean(DISPLAY ?? WAYLAND_DISPLAY);
  if (process.platform === "linux" && (WSL_DISTRO_NAME || !hasDisplay)) return undefined;
  // In a remote window's terminal, `code` talks to that window and would install into its real profile.
  return DESKTOP_EDITORS.find((name) => which(name)?.includes("remote-cli") === false);
}
