// The browser that drives the editor in tests, screenshots and benchmarks.

import { Problem, run, say, succeeds, which } from "./system.mjs";

/** The headless shell comes first: it draws no toolbar, which saves time in each window. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

export function installChromium() {
  const find = () => [process.env.BLOODSTREAM_CHROMIUM, ...NAMES].map((name) => name && which(name)).find(Boolean);
  if (!find() && process.getuid?.() === 0 && which("apt-get")) {
    say("Installing Chromium with apt");
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    // One unreachable source fails the update, and may not matter to the install.
    succeeds("apt-get", ["update", "-qq"], { env });
    const install = ["install", "-qq", "--yes", "--no-install-recommends", "fonts-dejavu-core"];
    if (!succeeds("apt-get", [...install, "chromium-headless-shell"], { env })) {
      run("apt-get", [...install, "chromium"], { env });
    }
  }
  const found = find();
  if (!found) throw new Problem("Install Chromium or Google Chrome, or set BLOODSTREAM_CHROMIUM to its full path.");
  return found;
}
