// Drives one code-server window with real mouse and keyboard input. It waits for conditions, never for a time.

import { chromium } from "playwright-core";
import { installChromium } from "./chromium.mjs";
import { scratchFolder } from "./scratch.mjs";

/** A busy machine can take half a minute to paint the view. */
export const PATIENCE_MS = Number(process.env.BLOODSTREAM_PATIENCE ?? 90) * 1000;
/** How long to look before trying an action again. */
const GLANCE_MS = 2500;

/** A test's window lives for seconds, too short for optimising its code or collecting garbage often to pay. */
const SHORT_LIVED = "--js-flags=--no-maglev --no-turbofan --no-flush-bytecode --min-semi-space-size=64";

/** @param {import("playwright-core").BrowserContextOptions & { lean?: boolean }} options */
export async function startBrowser({ lean, ...options }) {
  // A profile on disk keeps the editor's compiled code from one window to the next.
  const context = await chromium.launchPersistentContext(scratchFolder(), {
    executablePath: installChromium(),
    args: lean ? ["--disable-gpu", SHORT_LIVED] : ["--disable-gpu"],
    viewport: { width: 1280, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  return { context, stop: () => context.close() };
}

/**
 * Resolves to the first truthy value of `probe`.
 * @template T
 * @param {() => T | Promise<T>} probe
 */
export async function until(probe, what = String(probe)) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

export class Workbench {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** The document in Bloodstream's view. */
    this.view = page.frameLocator('iframe.webview[src*="purpose=webviewView"]').frameLocator("#active-frame");
    /** The document in a Markdown preview. */
    this.preview = page.frameLocator('iframe.webview[src*="markdown-language-features"]').frameLocator("#active-frame");
    /** The document in an explanation's tab. */
    this.explanation = page
      .frameLocator('iframe.webview[src*="extensionId=bloodstream.bloodstream&"]:not([src*="purpose=webviewView"])')
      .frameLocator("#active-frame");
    /** The document in the graph's canvas that is on show. */
    this.canvas = page
      .frameLocator('iframe.webview[src*="extensionId=bloodstream.bloodstream-live"]:visible')
      .frameLocator("#active-frame");
    /** The document in Live's chat or in the companion's panel. */
    this.livePage = page
      .frameLocator('iframe.webview[src*="bloodstream-live"][src*="purpose=webviewView"]')
      .frameLocator("#active-frame");
    this.input = page.locator(".quick-input-widget:visible .quick-input-box input");
    this.icon = page.locator('.activitybar a[aria-label^="Bloodstream"]:not([aria-label^="Bloodstream Live"])');
    this.liveIcon = page.locator('.activitybar a[aria-label^="Bloodstream Live"]');
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} server its address
   * @param {Record<string, string>} query `{ folder }`, `{ workspace }`, or `{ ew: "true" }` for an empty window
   */
  static async open(context, server, query) {
    const workbench = new Workbench(await context.newPage());
    await workbench.page.goto(`${server}/?${String(new URLSearchParams(query))}`);
    await workbench.icon.waitFor();
    if (query.workspace) await workbench.waitForFolders();
    return workbench;
  }

  /** A workspace file's folders arrive after the window has started, and now and then not until a reload. */
  async waitForFolders() {
    const row = this.page.locator(".explorer-folders-view .monaco-list-row").first();
    await until(async () => {
      for (let glance = 0; glance < 5; glance++) if (await appears(row)) return true;
      await this.reload();
      return false;
    }, "the workspace's folders");
  }

  async reload() {
    await this.page.reload();
    await this.icon.waitFor();
  }

  /** Leaving the page first tells the server to end the window's extension host. */
  async close() {
    this.page.on("dialog", (dialog) => void dialog.accept());
    await this.page.goto("about:blank");
    await this.page.close();
  }

  async openView() {
    await until(async () => {
      if (!(await this.page.locator(".sidebar .title-label", { hasText: /bloodstream(?! live)/i }).isVisible())) {
        await this.icon.click();
      }
      return appears(this.link(/^Scan( again)?$/));
    }, "the view");
  }

  /** @param {string | RegExp} name */
  link(name) {
    return this.view.getByRole("link", { name, exact: true }).first();
  }

  /** Presses Scan and waits for the result of that scan, not an earlier one. */
  async scan() {
    const body = this.view.locator("body");
    await body.evaluate((element) => (element.dataset.stale = ""));
    await this.link(/^Scan( again)?$/).click();
    await this.view.locator("body:not([data-stale])").getByRole("link", { name: "Scan again" }).first().waitFor();
  }

  /** All the view's text, that of closed disclosures included. */
  async viewText() {
    return ((await this.view.locator("body").textContent()) ?? "").replace(/\s+/g, " ");
  }

  /**
   * Runs a command from the palette.
   * @param {string} title with its category
   */
  async command(title) {
    await (await this.findCommand(title)).click();
  }

  /**
   * Types a command into the palette, and gives its row.
   * @param {string} title with its category
   */
  async findCommand(title) {
    const row = this.row(title).filter({ has: this.page.getByText(title, { exact: true }) });
    // A window that is still starting drops keys, and an open palette misses commands that are registered late.
    await until(async () => {
      await this.page.keyboard.press("F1");
      if (!(await appears(this.input))) return false;
      await this.input.fill(`>${title}`, { timeout: GLANCE_MS }).catch(() => undefined);
      if (await appears(row.first())) return true;
      await this.page.keyboard.press("Escape");
      return false;
    }, `the command ${title}`);
    return row.first();
  }

  /**
   * A row of the open picker.
   * @param {string | RegExp} text
   */
  row(text) {
    return this.page.locator(".quick-input-widget:visible .monaco-list-row", { hasText: text });
  }

  /** @param {string | RegExp} text */
  notification(text) {
    return this.page.locator(".notification-toast .notification-list-item", { hasText: text }).first();
  }

  /** @param {string | RegExp} name */
  activeTab(name) {
    return this.page.locator(".tab.active", { hasText: name }).first();
  }

  /** @param {string} file a path in the workspace, or an absolute one */
  async openFile(file) {
    const name = file.slice(file.lastIndexOf("/") + 1);
    await this.command("Go to File...");
    await this.input.fill(file);
    const named = { has: this.page.getByText(name, { exact: true }) };
    await this.row(name).filter(named).first().click();
    await this.page.locator(".tab.active", named).waitFor();
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
  }

  /** The lines on show in the active editor. */
  async editorText() {
    const lines = this.page.locator(".editor-group-container.active .editor-instance .view-line");
    return lines.evaluateAll((elements) =>
      elements
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  /**
   * Answers the Save dialog.
   * @param {string} file
   */
  async saveAs(file) {
    await until(async () => /\.(md|json)$/.test(await this.input.inputValue()), "the Save dialog");
    await this.page.locator(".quick-input-progress.active").waitFor({ state: "hidden" });
    await until(async () => {
      await this.input.fill(file);
      await this.input.press("Enter");
      return appears(this.input, "hidden");
    }, "the Save dialog to close");
  }
}

/**
 * @param {import("playwright-core").Locator} locator
 * @param {"visible" | "hidden"} state
 */
export function appears(locator, state = "visible") {
  return locator.waitFor({ state, timeout: GLANCE_MS }).then(
    () => true,
    () => false,
  );
}
