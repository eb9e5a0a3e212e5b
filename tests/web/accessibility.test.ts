import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { cell, status, takesAMove } from "./gestures.ts";
import { browser, inBrowser, LANDSCAPE, SIZES } from "./harness.ts";
import { addressOf, writePage } from "./programs.ts";
import { SCREENS } from "./screens.ts";

const file = writePage("play.html");
after(() => browser.close());

async function violations(page: Page, rules?: string[]): Promise<string[]> {
  const options = { resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
  const found = await page.evaluate((given) => window.axe.run(given), options);
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

for (const [size, options] of Object.entries({ ...SIZES, "phone on its side": LANDSCAPE })) {
  test(`every screen passes axe in both themes, and fits a ${size}`, () =>
    inBrowser(options, async (page) => {
      for (const [name, [fragment, reach]] of Object.entries(SCREENS)) {
        await page.goto("about:blank");
        await page.goto(addressOf(file, fragment));
        await reach(page);
        await page.evaluate(axe.source);
        for (const [colorScheme, rules] of [["light"], ["dark", ["color-contrast"]]]) {
          await page.emulateMedia({ colorScheme });
          assert.deepEqual(await violations(page, rules), [], `${name}, ${colorScheme}`);
        }
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, options.viewport.width, name);
      }
    }));
}

test("axe notices a button with no name", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file));
    await cell(page, "111").evaluate((button) => button.removeAttribute("aria-label"));
    await page.evaluate(axe.source);
    assert.match((await violations(page, ["button-name"])).join(), /button-name/);
  }));

test("a game is won by the keyboard alone, and each move is announced", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=cube3&x=human&o=human"));
    await takesAMove(page);
    while (!(await page.evaluate(() => document.activeElement?.matches("[data-cell]"))))
      await page.keyboard.press("Tab");
    for (const [keys, announcement] of [
      [[], "X played 311"],
      [["ArrowRight"], "O played 312"],
      [["ArrowLeft", "PageDown"], "X played 211"],
      [["ArrowDown", "ArrowDown"], "O played 231"],
      [["ArrowDown"], "X wins"],
    ]) {
      await takesAMove(page);
      for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
      await status(page, announcement);
    }
    assert.match(await cell(page, "111").ariaSnapshot(), /X, last move, in the finished line/);
  }));
