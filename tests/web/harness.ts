// The real program writes a page, and a real Chromium opens it from disk.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

export const source = (name: string): string => join(import.meta.dirname, "../..", name);
export const program = (name: string): string => join(process.env.QUBIC_PROGRAMS ?? "", name);

const scratchFolder = mkdtempSync(join(tmpdir(), "qubic-page-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));
export const scratch = (name: string): string => join(scratchFolder, name);

export function qubic(...words: string[]) {
  const output = execFileSync(program("qubic"), [...words, "--json"], { stdio: "pipe" });
  return JSON.parse(output.toString());
}

export const writePage = (name: string, ...words: string[]): string =>
  qubic("web", "--out", scratch(name), ...words).file;

export const browser = await chromium.launch({ executablePath: process.env.QUBIC_BROWSER });

export const addressOf = (file: string, fragment = ""): string =>
  `${pathToFileURL(file)}${fragment && `#${fragment}`}`;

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
