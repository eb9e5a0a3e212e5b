import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  button,
  cell,
  markCount,
  paste,
  play,
  press,
  seat,
  status,
  takesAMove,
} from "./gestures.ts";
import { browser, inBrowser, SIZES } from "./harness.ts";
import { addressOf, qubic, scratch, source, writePage } from "./programs.ts";

const MARKUP = "</script><img src=x><!--";

const file = writePage("play.html");
const fixture = JSON.parse(readFileSync(source("tests/data/formats/page-1.json"), "utf8"));
after(() => browser.close());

for (const [size, options] of Object.entries(SIZES)) {
  test(`a link restores a game in another browser, on a ${size}`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file, "game=qubic&o=2"));
      await play(page, "111");
      await status(page, "O played");
      await press(button(page, "Share"));
      const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
      const board = await page.locator(".layers").innerHTML();
      await inBrowser(options, async (friend) => {
        await friend.goto(link);
        await takesAMove(friend);
        const labels = (html: string) => html.match(/aria-label="[^"]*"/g);
        assert.deepEqual(labels(await friend.locator(".layers").innerHTML()), labels(board));
        assert.equal(await seat(friend, "O").inputValue(), "2");
      });
    }));
}

test("links and stored values of version 1 open whole", () =>
  inBrowser({}, async (page) => {
    for (const { fragment, shows } of fixture.links) {
      await page.goto(addressOf(file, fragment));
      await status(page, shows);
    }
    await page.evaluate((stored) => {
      localStorage.clear();
      for (const [key, value] of Object.entries(stored))
        localStorage.setItem(key.replace("PATH", location.pathname), JSON.stringify(value));
    }, fixture.stored);
    await page.goto(addressOf(file));
    await status(page, "O played 3");
    assert.equal(
      await page.evaluate(() => localStorage[`qubic-matches:${location.pathname}`]),
      undefined,
    );
    assert.match(await page.locator(".log").innerText(), /4\s+1\.25/);
    assert.match(await page.locator("details").textContent(), /Level 3.*7.*812\.50/);
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    assert.equal(await page.locator(".remark").count(), 0);
  }));

test("links and stored games of version 2 open whole", () =>
  inBrowser({}, async (page) => {
    const { links, stored } = JSON.parse(
      readFileSync(source("tests/data/formats/page-2.json"), "utf8"),
    );
    for (const { fragment, shows } of links) {
      await page.goto(addressOf(file, fragment));
      await status(page, shows);
    }
    await page.evaluate((games) => {
      localStorage.clear();
      for (const [key, value] of Object.entries(games))
        localStorage.setItem(key.replace("PATH", location.pathname), JSON.stringify(value));
    }, stored);
    await page.goto(addressOf(file));
    await status(page, "X wins");
    assert.match(await page.locator(".log").innerText(), /12\s+1\.25/);
    await press(button(page, "Review"));
    await page.locator(".tree .variation").waitFor();
    await page.getByText("O lost the game at turn 2").waitFor();
  }));

test("damaged storage, and a newer page's, is left alone and stops no game", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file));
    await takesAMove(page);
    for (const text of ["{", '{"version":2}', '{"version":1,"scores":7,"matches":null}']) {
      await page.evaluate((value) => {
        localStorage.clear();
        for (const key of [
          "qubic-scores",
          `qubic-matches:${location.pathname}`,
          `qubic-game:${location.pathname}:1`,
        ])
          localStorage.setItem(key, value);
      }, text);
      await page.goto(addressOf(file));
      await play(page, "111");
      await status(page, "O played");
      const stored = await page.evaluate(() => Object.values(localStorage));
      assert.equal(stored.filter((value) => value === text).length, 3);
    }
  }));

test("a bad fragment gets a plain message, and the page goes on", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file));
    for (const [fragment, cause] of [
      ["nonsense", "it names no game"],
      ["v=3&game=qubic", "a newer page"],
      ["v=2&game=qubic&moves=111,444", "cut short"],
      ["game=chess", "unknown game"],
      ["game=grid:99x99", "256"],
      ["game=qubic&moves=111,111", "111 is taken"],
      ["game=qubic&o=ugi:command=sh", "no player"],
      ["game=qubic&view=analysis&ply=-1", "not a whole number"],
      ["game=qubic&view=puzzles&theme=mate", "its theme is none of"],
      [`game=qubic&moves=${"111,".repeat(9000)}`, "too long"],
      [`game=${encodeURIComponent(MARKUP)}`, "<img src=x>"],
    ]) {
      await page.goto(addressOf(file, fragment));
      await page.getByRole("alert").filter({ hasText: cause }).waitFor();
      await takesAMove(page);
    }
  }));

test("a title from a link and an agent's name stay text", () =>
  inBrowser({}, async (page) => {
    const named = writePage("named.html", "--agent", `threat:name='${MARKUP}'`);
    await page.goto(addressOf(named));
    assert.equal(await seat(page, "O").locator(":checked").innerText(), MARKUP);
    await page.goto(
      addressOf(named, `game=qubic&view=analysis&title=${encodeURIComponent(MARKUP)}`),
    );
    assert.equal(await page.locator(".study-title").innerText(), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
  }));

test("what is copied can be pasted, as can a list that a person typed", () =>
  inBrowser({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await page.goto(addressOf(file, "game=tic-tac-toe&view=analysis"));
    await takesAMove(page);
    await paste(page, "\ufeff1. 22 11\r\n\r\n2. 33\r\n");
    await status(page, "X played 33");
    await press(button(page, "Share"));
    await press(button(page, "Copy Position"));
    await button(page, "Copied Position").waitFor();
    await paste(page, "22 22");
    await page.getByRole("alert").filter({ hasText: "22 is taken" }).waitFor();
    await paste(page, `${await page.evaluate(() => navigator.clipboard.readText())} 13`);
    await status(page, "O played 13");
    assert.equal(await markCount(page), 4);
    await paste(
      page,
      `Look: <${addressOf(file, "game=cube3&moves=222&x=human&o=human")}>. Your move`,
    );
    await status(page, "X played 222");
  }));

test("a tournament's report shows each game on a board", () =>
  inBrowser({}, async (page) => {
    const folder = scratch("match");
    const agents = ["--agent", `random:name='${MARKUP}'`, "--agent", "heuristic"];
    qubic("tournament", "--game", "cube3", ...agents, "--games", "2", "--out", folder);
    await page.goto(addressOf(qubic("report", folder, "--boards").report));
    await page.getByRole("link").first().click();
    await status(page, "wins");
    const logged = readFileSync(`${folder}/games.jsonl`, "utf8").trim().split("\n").map(JSON.parse);
    const moves = logged.find(({ number }) => number === 1).moves.split(" ");
    assert.equal(await markCount(page), moves.length);
    assert.match(await cell(page, moves.at(-1)).ariaSnapshot(), /last move/);
    assert.equal(
      await page.locator(".study-title").innerText(),
      `Game 1: ${MARKUP} (as X) against heuristic (as O)`,
    );
  }));
