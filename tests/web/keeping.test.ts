import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import {
  button,
  keptGames,
  markCount,
  paste,
  play,
  press,
  status,
  takesAMove,
  visit,
} from "./gestures.ts";
import { browser, inBrowser } from "./harness.ts";
import { addressOf, qubic, scratch, source, writePage } from "./programs.ts";

const file = writePage("play.html");
const TWO_PEOPLE = "game=tic-tac-toe&x=human&o=human";
const WIN_FOR_X = ["22", "12", "11", "33", "31", "13", "21"];
after(() => browser.close());

async function exported(page: Page, label: string): Promise<string> {
  const download = page.waitForEvent("download");
  await press(button(page, label).first());
  const path = scratch((await download).suggestedFilename());
  await (await download).saveAs(path);
  return path;
}

test("a link, pasted moves and playing on from analysis each open beside the first game", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file));
    await play(page, "111");
    await status(page, "O played");
    const log = await page.locator(".log").innerText();
    await page.goto(addressOf(file, "game=qubic&moves=222,333"));
    await status(page, "O played 333");
    await paste(page, "444 441");
    await status(page, "O played 441");
    await visit(page, "Analysis");
    await play(page, "111", "112");
    await press(button(page, "Play from here"));
    await status(page, "Your move. O played 112");
    await visit(page, "My games");
    await status(page, "4 games");
    assert.match(
      await keptGames(page).last().innerText(),
      /Person \(X\) against Level 4 \(O\)\s+Unfinished · 2 moves/,
    );
    await press(keptGames(page).last().getByRole("button", { name: "Go on" }));
    await status(page, "Your move");
    assert.equal(await page.locator(".log").innerText(), log);
  }));

test("two tabs share a game, until one of them starts another", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, TWO_PEOPLE));
    await play(page, "22");
    const second = await page.context().newPage();
    await second.goto(addressOf(file));
    await play(second, "11");
    await status(page, "O played 11");
    await press(button(second, "New game"));
    await status(second, "Whoever");
    await play(second, "33");
    await page.reload();
    await status(page, "O played 11");
    await visit(page, "My games");
    await status(page, "2 games");
  }));

test("a look at the analysis board costs a game neither its times nor its ranking", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=cube3&o=1"));
    await play(page, "222");
    await status(page, "O played");
    const log = await page.locator(".log").innerText();
    const unranked = () =>
      page.evaluate(() =>
        Object.values(localStorage).map((text) => JSON.parse(text).match.unranked),
      );
    await visit(page, "Analysis");
    await button(page, "Analyse it anyway").waitFor();
    assert.equal(await page.locator(".layers .value").count(), 0);
    await page.goBack();
    await status(page, "Your move");
    assert.equal(await page.locator(".log").innerText(), log);
    await page.goForward();
    await press(button(page, "Play from here").and(page.locator('[aria-disabled="false"]')));
    await status(page, "Your move");
    assert.deepEqual(await unranked(), [null]);
    await visit(page, "Analysis");
    await press(button(page, "Analyse it anyway"));
    await page.locator(".layers .value").first().waitFor();
    assert.deepEqual(await unranked(), ["it was analysed"]);
  }));

test("a review and its variations outlast Back, a reload and a deletion that is undone", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, TWO_PEOPLE));
    await play(page, ...WIN_FOR_X);
    await press(button(page, "Review the game"));
    await page.getByText("O lost the game at turn 2").waitFor();
    await press(button(page, "Start"));
    await play(page, "13");
    await page.goBack();
    await page.locator(".ending").waitFor();
    await page.reload();
    await visit(page, "My games");
    await press(button(page, "Delete"));
    await status(page, "No games yet");
    await press(button(page, "Undo"));
    await status(page, "1 game.");
    assert.match(
      await keptGames(page).innerText(),
      /X won · 7 moves · 1 variation.*Reviewed. O lost/s,
    );
    await press(button(page, "Review"));
    await page.locator(".tree .variation").waitFor();
    await page.locator(".graph").waitFor();
  }));

test("a review from earlier in a game does not pass for that of its end", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, TWO_PEOPLE));
    await play(page, "11", "21");
    await visit(page, "My games");
    await press(button(page, "Review"));
    await page.getByText("O lost the game at turn 2").waitFor();
    await visit(page, "Play");
    await play(page, "23", "22", "31", "12", "33", "32");
    await visit(page, "My games");
    assert.doesNotMatch(await keptGames(page).innerText(), /O lost/);
    await press(button(page, "Review"));
    await page.getByText("X lost the game at turn 7").waitFor();
  }));

test("the console reads a game that the page exported, and the page reads the console's", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, TWO_PEOPLE));
    await play(page, ...WIN_FOR_X);
    await visit(page, "My games");
    const saved = await exported(page, "Export");
    assert.deepEqual(
      qubic("review", saved).moves.map(({ move }) => move),
      WIN_FOR_X,
    );

    const consoles = source("tests/data/formats/game-1.toml");
    const fromWindows = scratch("windows.toml");
    const text = readFileSync(consoles, "utf8");
    writeFileSync(fromWindows, `\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    const broken = scratch("broken.toml");
    writeFileSync(broken, text.replace("version = 1", "version = one"));
    await page.locator("[type=file]").setInputFiles([saved, fromWindows, consoles, broken]);
    await page.getByText("Imported windows.toml.").waitFor();
    assert.equal(await page.getByText("is here already").count(), 2);
    await page.getByText(/Not imported: broken.toml:\d+: /).waitFor();
    await status(page, "2 games");
    assert.equal(readFileSync(await exported(page, "Export"), "utf8"), text);
  }));

for (const [trouble, cause] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  forbidden: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("forbidden", "SecurityError");
      },
    }),
})) {
  test(`when storage is ${trouble}, the page says so, goes on, and offers the export`, () =>
    inBrowser({}, async (page) => {
      await page.addInitScript(cause);
      await page.goto(addressOf(file, TWO_PEOPLE));
      await play(page, "22", "11");
      await page.reload();
      await takesAMove(page);
      assert.equal(await markCount(page), 2);
      await page.getByRole("alert").filter({ hasText: "full or forbidden" }).waitFor();
      assert.match(readFileSync(await exported(page, "Export it"), "utf8"), /"22 0.000",\s+"11 /);
    }));
}
