import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  button,
  cell,
  fieldOfAddress,
  markCount,
  play,
  press,
  status,
  takesAMove,
} from "./gestures.ts";
import { browser, inBrowser, SIZES } from "./harness.ts";
import { addressOf, qubic, writePage } from "./programs.ts";

const file = writePage("play.html");
after(() => browser.close());

for (const [size, options] of Object.entries(SIZES)) {
  test(`analysis values every move, and draws a forced win, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file, "game=tic-tac-toe&view=analysis&moves=22"));
      await page.getByRole("heading", { name: "Proved: a draw" }).waitFor();
      await page.locator(".layers .value:not(.unknown)").nth(7).waitFor();
      assert.match(await cell(page, "11").ariaSnapshot(), /proved draw/);
      assert.match(await cell(page, "12").ariaSnapshot(), /proved loss/);
      await play(page, "12");
      await page.getByRole("heading", { name: "Proved: X wins" }).waitFor();
      await page.getByText("Forced:").waitFor();
      assert.ok((await page.locator(".layers .ghost").count()) >= 3);

      await page.goto(addressOf(file, "game=qubic&view=analysis&moves=112,123"));
      await page.locator(".layers .value").nth(61).waitFor();
    }));

  test(`a review finds the losing move, which can be retried, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file, "game=tic-tac-toe&x=human&o=human"));
      await play(page, "22", "12", "11", "33", "31", "13", "21");
      await press(button(page, "Review the game"));
      await page.locator(".graph .slip").first().waitFor();
      await press(button(page, /12 Lost the game/));
      await page.getByText(/Better: (11|13|31|33)/).waitFor();
      await press(button(page, "Retry turn 2"));
      await status(page, "Your move");
      assert.equal(await markCount(page), 1);
      await play(page, "11");
      await status(page, /X played (?!22)/);
    }));

  test(`the console's puzzle is set and solved, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      const wish = ["--theme", "threats", "--difficulty", "easy", "--seed", "4", "--count", "1"];
      const [{ solution }] = qubic("puzzle", ...wish).puzzles;
      await page.goto(
        addressOf(file, "game=qubic&view=puzzles&theme=threats&difficulty=easy&seed=4"),
      );
      await status(page, /win in \d threat/);
      await play(page, ...solution.filter((_, ply) => ply % 2 === 0));
      await status(page, "Solved!");
      await page.getByText("You solved 1 of 1").waitFor();
    }));
}

test("a wrong answer to a puzzle is turned down, and the solution is shown on request", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=qubic&view=puzzles&theme=defence&seed=1"));
    await takesAMove(page);
    const marks = await markCount(page);
    await press(page.locator('[data-cell][aria-label*="empty"]').first());
    await status(page, "loses");
    assert.equal(await markCount(page), marks);
    await press(button(page, "Solution"));
    await page.getByText("You solved 0 of 1").waitFor();
    await press(button(page, "Analyse it"));
    await page.getByRole("region", { name: "Evaluation" }).waitFor();
  }));

test("analysis shows every proved move, says how far it is, and knows Qubic's first moves", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=connect-four&view=analysis&moves=4455"));
    await page.getByText(/\d of 7 moves proved.*Still thinking/).waitFor();
    assert.equal(await page.locator(".layers .value").count(), 7);
    assert.match(await page.locator(".layers .value.unknown").first().textContent(), /^\d+%$/);
    // The first findings prove only the other winning move.
    await page.getByRole("button", { name: /row 6, column 3.*proved win/ }).waitFor();
    assert.match(await cell(page, "63").ariaSnapshot(), /proved win/);
    await page.goto(addressOf(file, "game=qubic&view=analysis&moves=112"));
    await page.getByText("Every move is proved.").waitFor();
    await page.getByRole("heading", { name: "Proved: X wins" }).waitFor();
  }));

test("a puzzle at another difficulty says so, and one that was given up counts once", () =>
  inBrowser({}, async (page) => {
    await page.goto(
      addressOf(file, "game=tic-tac-toe&view=puzzles&theme=threats&difficulty=hard&seed=1"),
    );
    await status(page, "No hard puzzle turned up");
    await press(button(page, "Hint"));
    await press(button(page, "Solution"));
    await press(button(page, "Analyse it"));
    await page.getByRole("region", { name: "Evaluation" }).waitFor();
    await page.goBack();
    await press(button(page, "Solution").and(page.locator('[aria-disabled="false"]')));
    await page.getByText("You solved 0 of 1 ").waitFor();
  }));

test("the keyboard steps through a game, and between its variations", () =>
  inBrowser({}, async (page) => {
    const keyShows = async (key: string, text: string): Promise<void> => {
      await page.keyboard.press(key);
      await status(page, text);
    };
    await page.goto(addressOf(file, "game=tic-tac-toe&view=analysis&moves=22,11,33"));
    await status(page, "X played 33");
    await keyShows("ArrowLeft", "O played 11");
    await keyShows("Home", "Try moves");
    await keyShows("ArrowRight", "X played 22");
    await play(page, "13");
    await keyShows("ArrowUp", "O played 11");
    await keyShows("ArrowDown", "O played 13");
    await page.locator(".candidates button").first().waitFor();
    await keyShows("Shift+ArrowRight", "X played");
    await page.waitForURL(/ply=3/);
    assert.match(await fieldOfAddress(page, "moves"), /^22,13,\d\d$/);
    await page.reload();
    await page.locator(".tree .variation").waitFor();
    assert.equal(await page.locator(".tree button").count(), 5);
  }));
