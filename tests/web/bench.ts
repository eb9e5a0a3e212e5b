// How soon the page takes a move, and how soon its top level answers on a slow processor.

import { statSync } from "node:fs";
import type { Page } from "playwright-core";
import { markCount, takesAMove } from "./gestures.ts";
import { browser, inBrowser } from "./harness.ts";
import { addressOf, qubic, scratch } from "./programs.ts";

const SLOWDOWN = 4;
const OPENINGS = 5;
const GAMES = 4;

/** Lets the whole browser run for one tick in so many. Chromium's own throttle spares workers. */
async function slowDown(): Promise<() => void> {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const group = -processInfo.find(({ type }) => type === "browser").id;
  let tick = 0;
  const ticking = setInterval(
    () => process.kill(group, ++tick % SLOWDOWN ? "SIGSTOP" : "SIGCONT"),
    5,
  );
  return () => {
    clearInterval(ticking);
    process.kill(group, "SIGCONT");
  };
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
      await page.goto(
        addressOf(file, `game=${game}&${number % 2 ? "x=8&o=human" : "x=human&o=8"}`),
      );
      for (;;) {
        await page.locator(".board.open, .ending").waitFor();
        if (await page.locator(".ending").isVisible()) return;
        const marks = await markCount(page);
        const restoreSpeed = await slowDown();
        answers.push(
          await secondsToMarks(page, marks + 2, 37 * answers.length).finally(restoreSpeed),
        );
      }
    });
  }
  const slowest = Math.max(...answers).toFixed(2);
  console.log(
    `${game}, slowed ${SLOWDOWN} times: the slowest of ${answers.length} answers took ${slowest} s`,
  );
}
await browser.close();
