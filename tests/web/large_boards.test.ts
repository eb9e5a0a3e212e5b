import assert from "node:assert/strict";
import { after, test } from "node:test";
import { markCount, press, status, takesAMove } from "./gestures.ts";
import { browser, inBrowser, SIZES } from "./harness.ts";
import { addressOf, qubic, scratch, source, writePage } from "./programs.ts";

after(() => browser.close());

const fitsTheScreen = (page) =>
  page.locator(".layers").evaluate((layers) => layers.scrollWidth <= layers.clientWidth);

test("Gomoku fits a phone, where a stone takes a second tap", () =>
  inBrowser(SIZES.phone, async (page) => {
    await page.goto(addressOf(writePage("gomoku.html", "--game", "gomoku"), "game=gomoku&o=8"));
    await takesAMove(page);
    assert.ok(await fitsTheScreen(page));
    const point = (column) => page.locator(`[aria-label^="row 8, column ${column},"]`);
    await press(point("g"));
    await press(point("h"));
    await page.getByText("Tap again to play h8.").waitFor();
    assert.equal(await markCount(page), 0);
    await press(point("h"));
    await status(page, "White played");
    assert.match(await point("h").ariaSnapshot(), /Black/);
  }));

test("a model trained in four dimensions plays in its page", async () => {
  const run = scratch("hypercube");
  qubic("train", source("tests/data/tiny.toml"), "--game", "grid:4x4x4x4", "--out", run);
  const file = writePage("hypercube.html", "--agent", `model:file=${run}`);
  await inBrowser(SIZES.desktop, async (page) => {
    await page.goto(addressOf(file));
    await takesAMove(page);
    assert.ok(await fitsTheScreen(page));
    await press(page.locator('[aria-label^="cube 2, layer 3, row 1, column 4,"]'));
    await status(page, "O played");
    assert.match(await page.locator(".log").innerText(), /2314/);
  });
});

test("a line across the edge of a wrapped board is marked by its cells alone", () =>
  inBrowser({}, async (page) => {
    const file = writePage("wrap.html", "--game", "grid:3x3,wrap");
    await page.goto(addressOf(file, "game=grid:3x3,wrap&moves=12,11,23,22,31&x=human&o=human"));
    await status(page, "X wins");
    assert.equal(await page.locator(".cell.finished").count(), 3);
    assert.equal(await page.locator(".stroke.finished").count(), 0);
  }));

test("a board of one's own is set up, refused with its cause, and then played", () =>
  inBrowser(SIZES.phone, async (page) => {
    await page.goto(addressOf(writePage("own.html", "--game", "tic-tac-toe")));
    await page.getByRole("combobox", { name: "Game" }).selectOption("own");
    const play = page.getByRole("dialog").getByRole("button", { name: "Play" });
    await page.getByLabel("Columns").fill("90");
    await press(play);
    await page.getByText("270 cells, over the limit of 256").waitFor();
    await page.getByLabel("Columns").fill("6");
    await page.getByLabel("Rows").fill("5");
    await page.getByLabel("In a line").fill("4");
    await page.getByLabel("Wrap").check();
    await press(play);
    await page.waitForURL(/game=grid%3A6x5,line%3D4,wrap/);
    await takesAMove(page);
    await press(page.locator('[aria-label^="row 2, column 6,"]'));
    await status(page, "O played");
  }));
