// How the library's names and figures read on the page.

import type { Chances, Game, Standing, View } from "../engine/protocol";

const GAME_TITLES: Record<string, string> = {
  qubic: "Qubic",
  cube3: "Cube 3×3×3",
  "tic-tac-pro": "Tic-Tac-Pro",
  "score-four": "Score Four",
  "tic-tac-toe": "Tic-tac-toe",
  "connect-four": "Connect Four",
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const gameTitle = (name: string): string =>
  GAME_TITLES[name] ??
  capitalised(
    name
      .replace(":", " ")
      .replaceAll(",", ", ")
      .replace(/(?<=\d)x/g, "×"),
  );

/** The points to expect, from 0 to 1. */
export const pointsOf = ({ win, draw }: Chances): number => win + draw / 2;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** A proof is always a word, and an estimate a percentage. */
export function standingText({ chances, value, not_lost }: Standing): string {
  if (value !== "unknown") return value;
  return not_lost ? "not lost" : percent(pointsOf(chances));
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The replies are in brackets. */
export const lineText = (moves: string[]): string =>
  moves.map((name, ply) => (ply % 2 === 0 ? name : `(${name})`)).join(" ");

export function resultText(game: Game, { result, finished: [line] }: View): string {
  if (!result || result === "draw") return "A draw: the board is full.";
  return `${game.titles[result]} wins. The line runs ${line?.direction}.`;
}

export function latestMoveText(game: Game, { steps }: View): string {
  const step = steps.at(-1);
  return step ? `${game.titles[step.side]} played ${step.name}.` : "";
}
