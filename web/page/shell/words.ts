// How the library's names and figures read on the page.

import type { Chances, Game, Standing, View } from "../engine/protocol";
import { HUMAN } from "../state/match";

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

/** Every player that a seat may have, with its name. */
export function playersOf(game: Game): Map<string, string> {
  const levels = Array.from({ length: game.levels }, (_, index) => String(index + 1));
  return new Map([
    [HUMAN, "Person"],
    ...game.opponents.map((name, index) => [`agent${index + 1}`, name] as const),
    ...levels.map(
      (level) => [level, `Level ${level}${game.has_model ? "" : " (no model)"}`] as const,
    ),
  ]);
}

/** The points to expect, from 0 to 1. */
export const pointsOf = ({ win, draw }: Chances): number => win + draw / 2;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const standingText = ({ chances, value }: Standing): string =>
  value === "unknown" ? percent(pointsOf(chances)) : value;

/** The replies are in brackets. */
export const lineText = (moves: string[]): string =>
  moves.map((name, ply) => (ply % 2 === 0 ? name : `(${name})`)).join(" ");

export function resultText({ result, finished: [line] }: View): string {
  if (result === "draw") return "A draw: the board is full.";
  return `${result?.toUpperCase()} wins. The line runs ${line?.direction}.`;
}

export function latestMoveText({ steps }: View): string {
  const step = steps.at(-1);
  return step ? `${step.side.toUpperCase()} played ${step.name}.` : "";
}
