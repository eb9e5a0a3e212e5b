// A real Chromium, which opens the page from disk.

import assert from "node:assert/strict";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};
export const LANDSCAPE = { ...SIZES.phone, viewport: { width: 740, height: 360 } };

export const browser = await chromium.launch({ executablePath: process.env.QUBIC_BROWSER });

function seedRandomNumbers(): void {
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

/** Runs `use` in a new profile, and fails if the page made a request or logged a complaint. */
export async function inBrowser(
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const complaints: string[] = [];
  context.setDefaultTimeout(60_000);
  await context.addInitScript(seedRandomNumbers);
  context.on("weberror", (error) => complaints.push(error.error().message));
  context.on("console", (message) => complaints.push(message.text()));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("blob:"))
      complaints.push(`a request for ${request.url()}`);
  });
  try {
    await use(await context.newPage());
  } finally {
    await context.close();
    assert.deepEqual(complaints, []);
  }
}
