// How soon the page takes a move, and how soon its top level answers on a slow processor.

import { statSync } from "node:fs";
import type { Page } from "playwright-core";
import { markCount, takesAMove } from "./gestures.ts";
import { addressOf, browser, inBrowser, qubic, scratch } from "./harness.ts";

const SLOWDOWN = 4;
const OPENINGS = 5;
const GAMES = 4;

/** Chromium's own throttle spares workers, so their answers are held back to match. */
async function slowDown(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript((slowdown) => {
    window.Worker = class extends Worker {
      postMessage(message) {
        this.askedAt = performance.now();
        super.postMessage(message);
      }
      set onmessage(listener) {
        super.onmessage = (event) =>
          setTimeout(listener, (slowdown - 1) * (performance.now() - this.askedAt), event);
      }
    };
  }, SLOWDOWN);
}

/** Picks an empty cell, and returns the seconds until the page has drawn so many marks or a result. */
function secondsToMarks(page: Page, marks: number, choice: number): Promise<number> {
  return page.evaluate(
    async ([wanted, pick]) => {
      const empty = document.querySelectorAll('[data-cell][aria-label*="empty"]');
      const start = performance.now();
      empty[pick % empty.length].click();
      const drawn = () => document.querySelectorAll(".layers .token").length;
      while (drawn() < wanted && !document.querySelector(".ending"))
        await new Promise(requestAnimationFrame);
      return (performance.now() - start) / 1000;
    },
    [marks, choice],
  );
}

const { file, games } = qubic("web", "--out", scratch("play.html"));
console.log(`${statSync(file).size} bytes`);

for (let opening = 0; opening < OPENINGS; ++opening) {
  await inBrowser({}, async (page) => {
    await page.goto(addressOf(file));
    await takesAMove(page);
    await secondsToMarks(page, 1, 0);
    const seconds = (await page.evaluate(() => performance.now())) / 1000;
    console.log(`from opening to the first mark: ${seconds.toFixed(2)} s`);
  });
}

for (const game of games) {
  const answers: number[] = [];
  for (let number = 0; number < GAMES; ++number) {
    await inBrowser({}, async (page) => {
      await slowDown(page);
      await page.goto(
        addressOf(file, `game=${game}&${number % 2 ? "x=8&o=human" : "x=human&o=8"}`),
      );
      for (;;) {
        await page.locator(".board.open, .ending").waitFor();
        if (await page.locator(".ending").isVisible()) return;
        answers.push(await secondsToMarks(page, (await markCount(page)) + 2, 37 * answers.length));
      }
    });
  }
  const slowest = Math.max(...answers).toFixed(2);
  console.log(
    `${game}, slowed ${SLOWDOWN} times: the slowest of ${answers.length} answers took ${slowest} s`,
  );
}
await browser.close();
