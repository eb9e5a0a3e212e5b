// Every screen of the page, and the way to it.

import type { Page } from "playwright-core";
import { button, cell, play, press, status, takesAMove, visit } from "./gestures.ts";

/** X lines up the main diagonal, and O never blocks it. */
export const QUBIC_WIN = "111,112,222,113,333,121,444";
const MIDDLE_GAME = "111,333,222,233,144,133,433,411";

const settled = (page: Page): Promise<void> =>
  page.locator(".evaluation .candidates button").first().waitFor();

export const SCREENS: Record<string, [fragment: string, reach: (page: Page) => Promise<void>]> = {
  opening: ["", takesAMove],
  playing: [
    `game=qubic&moves=${MIDDLE_GAME}`,
    async (page) => {
      await takesAMove(page);
      await press(button(page, "Hint"));
      await status(page, "Hint:");
    },
  ],
  ending: [`game=qubic&moves=${QUBIC_WIN}`, (page) => status(page, "X wins")],
  analysis: [`game=qubic&view=analysis&moves=111,333,222,233`, settled],
  review: [
    "game=connect-four&view=analysis&moves=4,1,4,4,3,2,5,7,6",
    async (page) => {
      await press(button(page, "Review the game"));
      await press(page.locator(".review .summary").first());
      await settled(page);
    },
  ],
  puzzle: ["game=qubic&view=puzzles&theme=threats&seed=1", takesAMove],
  gravity: ["game=score-four&moves=1,16,1,4,13,6", takesAMove],
  gomoku: ["game=gomoku&moves=h8,i9,i7,g9", takesAMove],
  wild: [
    "game=tic-tac-toe:wild&x=human&o=human",
    async (page) => {
      await play(page, "22");
      await cell(page, "11").focus();
    },
  ],
  sharing: [
    `game=qubic&moves=${MIDDLE_GAME}`,
    async (page) => {
      await takesAMove(page);
      await press(button(page, "Share"));
    },
  ],
  help: [
    "game=qubic",
    async (page) => {
      await press(button(page, "Help"));
    },
  ],
  games: [
    `game=qubic&moves=${QUBIC_WIN}`,
    async (page) => {
      await status(page, "X wins");
      await visit(page, "My games");
      await press(button(page, "Delete").last());
    },
  ],
  badLink: [
    "game=qubic&moves=111,111",
    (page) => page.locator("[role=alert] + main .board").waitFor(),
  ],
};
