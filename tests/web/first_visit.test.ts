import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Locator } from "playwright-core";
import {
  button,
  cell,
  markCount,
  play,
  playCarelessly,
  press,
  seat,
  status,
  takesAMove,
  visit,
} from "./gestures.ts";
import { browser, inBrowser, LANDSCAPE, SIZES } from "./harness.ts";
import { addressOf, writePage } from "./programs.ts";

const file = writePage("play.html");
after(() => browser.close());

async function assertOnScreen(target: Locator): Promise<void> {
  const { x, y, width, height } = await target.boundingBox();
  const screen = target.page().viewportSize();
  assert.ok(
    x >= 0 && y >= 0 && x + width <= screen.width + 1 && y + height <= screen.height + 1,
    `${target}`,
  );
}

test("the rules stand beside the empty board, with a line, and Help has the keys and signs", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=connect-four"));
    await page.getByText(/drop their own mark into a column.*line of 4 wins/).waitFor();
    assert.equal(await page.locator(".rules .token").count(), 4);
    await press(button(page, "Help"));
    assert.match(await page.getByRole("dialog").innerText(), /Signs.*A threat.*Keys.*Enter plays/s);
  }));

test("the clock starts with the first move, and a reload does not set it back", () =>
  inBrowser({}, async (page) => {
    await page.clock.install();
    await page.goto(addressOf(file, "game=tic-tac-toe&x=human&o=human"));
    await takesAMove(page);
    await page.clock.fastForward(500_000);
    await play(page, "22");
    await takesAMove(page);
    await page.clock.fastForward(1_000_000);
    await page.reload();
    await play(page, "11");
    assert.match(await page.locator(".log").innerText(), /22\s+0\.00.*11\s+10\d\d\.\d\d/s);
  }));

test("undo takes a move back while the robot thinks", () =>
  inBrowser({}, async (page) => {
    // The robot's reply is held until the person asks to undo, and then comes first.
    await page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      let release = () => {};
      Worker.prototype.postMessage = function (message) {
        if (`${message}`.includes('"reply"')) {
          release = () => post.call(this, message);
        } else if (`${message}`.includes('"undo"')) {
          release();
          setTimeout(() => post.call(this, message), 1500);
        } else {
          post.call(this, message);
        }
      };
    });
    await page.goto(addressOf(file, "game=tic-tac-toe&o=8"));
    await play(page, "11");
    await status(page, "thinking");
    await press(button(page, "Undo"));
    await status(page, "Your move. Whoever");
    assert.equal(await markCount(page), 0);
  }));

test("someone who changes sides, one list at a time, has no move played for them", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=tic-tac-toe&moves=22,11"));
    await takesAMove(page);
    await seat(page, "X").selectOption("Level 2");
    await status(page, "Paused");
    await seat(page, "O").selectOption("Person");
    await status(page, "Your move");
    assert.equal(await markCount(page), 3);
  }));

test("a double tap plays once, and a full column says why it takes no mark", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=connect-four&x=human&o=human&moves=1,1,1,1,1,1"));
    await takesAMove(page);
    await press(cell(page, "11"));
    await page.getByText("That column is full.").waitFor();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    for (let tap = 0; tap < 2; ++tap) {
      await cell(page, "14").dispatchEvent("click");
      await status(page, "X played 4");
      await takesAMove(page);
    }
    await cell(page, "15").dispatchEvent("click");
    await status(page, "O played 5");
  }));

test("a wild game names its players by number", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=tic-tac-toe:wild&x=human&o=human"));
    await play(page, "11", "12", "13");
    await status(page, "Player 1 wins");
    await page.getByRole("combobox", { name: "Player 2" }).waitFor();
  }));

for (const [size, options] of Object.entries({ upright: SIZES.phone, "on its side": LANDSCAPE })) {
  test(`a phone held ${size} shows the board, the result, the score and Review at once`, () =>
    inBrowser(options, async (page) => {
      await page.goto(addressOf(file, "game=qubic&o=8"));
      await playCarelessly(page);
      await status(page, /O wins.*Score: \d/);
      for (const target of [
        page.getByRole("status"),
        button(page, "Review"),
        page.locator(".layers"),
      ])
        await assertOnScreen(target);
    }));
}

test("the focus is never left with nothing", () =>
  inBrowser({}, async (page) => {
    const activate = async (name: string, shows: string): Promise<void> => {
      await button(page, name).press("Enter");
      await status(page, shows);
      await page.waitForFunction(() => document.activeElement !== document.body);
    };
    await page.goto(addressOf(file, "game=tic-tac-toe&x=human&o=human&moves=11,21,12,22,13"));
    await activate("Review the game", "X wins");
    await activate("Retry turn 2", "Your move");
    await page.goBack();
    await page.goBack();
    await activate("Play again", "Whoever");
    await visit(page, "My games");
    await button(page, "Delete").first().press("Enter");
    await activate("Undo", "2 games");
  }));

test("Home and End go to a row's ends, and with Ctrl to the grid's corners", () =>
  inBrowser({}, async (page) => {
    await page.goto(addressOf(file, "game=qubic&view=analysis"));
    await cell(page, "322").focus();
    for (const [key, name] of Object.entries({
      End: "324",
      Home: "321",
      "Control+End": "344",
      "Control+Home": "311",
    })) {
      await page.keyboard.press(key);
      await cell(page, name).and(page.locator(":focus")).waitFor();
    }
  }));
