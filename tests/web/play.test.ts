import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  button,
  cell,
  fieldOfAddress,
  markCount,
  play,
  playCarelessly,
  press,
  seat,
  status,
  takesAMove,
} from "./gestures.ts";
import { browser, inBrowser, SIZES } from "./harness.ts";
import { addressOf, qubic, scratch, source, writePage } from "./programs.ts";

const file = writePage("play.html");
after(() => browser.close());

for (const [size, options] of Object.entries(SIZES)) {
  test(`the top level beats a careless person at Qubic, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file));
      await seat(page, "O").selectOption("Level 8");
      await playCarelessly(page);
      await status(page, "O wins");
      assert.equal(await page.locator(".cube .stroke.finished").count(), 1);
      assert.equal(await page.locator(".log tbody tr:not(.remark)").count(), await markCount(page));
    }));

  test(`a person plays Connect Four to its end as the second player, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file));
      await page.getByRole("combobox", { name: "Game" }).selectOption("Connect Four");
      await cell(page, "67").waitFor();
      await seat(page, "O").selectOption("Level 8");
      await press(button(page, "New game with the sides swapped"));
      await status(page, "X played");
      await playCarelessly(page);
      await status(page, "X wins");
    }));

  test(`the cube takes a move, and a drag only turns it, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file, "game=qubic&x=human&o=human"));
      await takesAMove(page);
      const tile = page.locator(".cube .cell").first();
      const unturned = await tile.getAttribute("points");
      await tile.hover();
      assert.equal(await page.locator(".layers .in-line").count(), 1 + 7 * 3);
      const { x, y } = await tile.boundingBox();
      await page.mouse.down();
      await page.mouse.move(x + 50, y, { steps: 3 });
      await page.mouse.up();
      assert.notEqual(await tile.getAttribute("points"), unturned);
      await press(page.locator(".cube .cell").last());
      await status(page, "X played 444");
      assert.equal(await markCount(page), 1);
    }));
}

test("under gravity a mark lands at the bottom of its stack", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=score-four&x=human&o=human"));
    await takesAMove(page);
    await press(cell(page, "423"));
    await status(page, "X played 7");
    assert.match(await cell(page, "123").ariaSnapshot(), /X, last move/);
  }));

test("two levels can be watched, and paused", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=tic-tac-toe&moves=22,11,33,13&x=8&o=8"));
    await press(button(page, "Pause"));
    await status(page, "Paused");
    await press(button(page, "Go on"));
    await status(page, "A draw");
  }));

test("a reload keeps the game with its times, and undo takes back a turn", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file));
    await play(page, "111");
    await status(page, "O played");
    const log = await page.locator(".log").innerText();
    assert.match(log, /111\s+\d+\.\d\d/);
    await page.locator(".log .remark").waitFor();
    await page.goto("about:blank");
    await page.goto(addressOf(file));
    await status(page, "O played");
    assert.equal(await page.locator(".log").innerText(), log);
    await press(button(page, "New game"));
    await status(page, "Whoever completes");
    await page.goBack();
    await status(page, "O played");
    await press(button(page, "Undo"));
    await page.locator(".log table").waitFor({ state: "detached" });
    assert.equal(await fieldOfAddress(page, "moves"), null);
  }));

test("a hint finds the win, and the game is then not ranked", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=cube3&o=1"));
    while (!(await page.locator(".ending").isVisible())) {
      await takesAMove(page);
      await press(button(page, "Hint"));
      await status(page, "proved win");
      await play(page, /Hint: (\d+)/.exec(await page.getByRole("status").innerText())[1]);
      await page.locator(".board.open, .ending").waitFor();
    }
    await status(page, "X wins");
    assert.match(await page.locator(".ending").innerText(), /not ranked/);
    assert.equal(await page.getByText("Your best scores").count(), 0);
  }));

test("a win is kept among the best scores", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=cube3&o=8"));
    await takesAMove(page);
    while (!(await page.locator(".ending").isVisible())) {
      const moves = (await fieldOfAddress(page, "moves")) ?? "";
      const position = moves ? ["--position", moves] : [];
      await play(page, qubic("analyze", "--game", "cube3", ...position).move);
      await page.locator(".board.open, .ending").waitFor();
    }
    await page.getByText("A personal best!").waitFor();
    await page.reload();
    await press(page.getByText("Your best scores"));
    await page.getByRole("cell", { name: "Level 8" }).waitFor();
  }));

test("a model trained on a grid of one's own plays in its page", () =>
  inBrowser(SIZES.phone, async (page) => {
    const run = scratch("my-run");
    const game = "grid:5x4x2,line=4";
    qubic("train", source("tests/data/tiny.toml"), "--game", game, "--out", run);
    await page.goto(addressOf(writePage("own.html", "--agent", `model:file=${run}`)));
    assert.match(await seat(page, "O").locator(":checked").innerText(), /my-run/);
    assert.equal(await page.locator("[data-cell]").count(), 40);
    await playCarelessly(page);
    assert.ok((await markCount(page)) >= 7);
    assert.ok(!(await page.content()).includes(run));
  }));
