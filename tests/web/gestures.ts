// What a person does on the page.

import type { Locator, Page } from "playwright-core";

export const button = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("button", { name, exact: true });

export const seat = (page: Page, side: "X" | "O"): Locator =>
  page
    .getByRole("region", { name: "Players" })
    .getByRole("combobox")
    .nth(side === "X" ? 0 : 1);

/** Taps on a phone, and clicks elsewhere. */
export async function press(target: Locator): Promise<void> {
  const hasTouch = await target.page().evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? target.tap() : target.click());
}

/** The cell with such a name as "123" or "22", by the words that a screen reader says. */
export function cell(page: Page, name: string): Locator {
  const axes = ["layer", "row", "column"].slice(-name.length);
  const place = axes.map((axis, index) => `${axis} ${name[index]},`).join(" ");
  return page.locator(`[data-cell][aria-label^="${place}"]`);
}

export const status = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByRole("status").filter({ hasText: text }).waitFor();

export const takesAMove = (page: Page): Promise<void> => page.locator(".board.open").waitFor();

export async function play(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    await takesAMove(page);
    await press(cell(page, name));
    await cell(page, name).and(page.locator(':not([aria-label*="empty"])')).waitFor();
  }
}

/** Takes the first empty cell at each turn, until the game ends. */
export async function playCarelessly(page: Page): Promise<void> {
  for (;;) {
    await page.locator(".board.open, .ending").waitFor();
    if (await page.locator(".ending").isVisible()) return;
    const marks = await markCount(page);
    await press(page.locator('[data-cell][aria-label*="empty"]').first());
    await page.locator(".layers .token").nth(marks).waitFor();
  }
}

export const markCount = (page: Page): Promise<number> => page.locator(".layers .token").count();

export const fieldOfAddress = (page: Page, field: string): Promise<string | null> =>
  page.evaluate((name) => new URLSearchParams(location.hash.slice(1)).get(name), field);

export async function paste(page: Page, text: string): Promise<void> {
  if (!(await page.getByRole("dialog").isVisible())) await press(button(page, "Share"));
  await page.getByLabel("Paste a position").fill(text);
  await press(button(page, "Open"));
}

export const visit = (page: Page, screen: string): Promise<void> =>
  press(page.getByRole("navigation").getByRole("button", { name: screen }));

export const keptGames = (page: Page): Locator => page.locator(".games li");
