// A board that someone sets up. The library judges whether it can be played.

import type { Game } from "../engine/protocol";

export const SIZES = ["columns", "rows", "layers", "cubes", "line_length"] as const;
export const SWITCHES = ["gravity", "misere", "wild", "wrap"] as const;

export type OwnBoard = Pick<Game, (typeof SIZES)[number] | (typeof SWITCHES)[number]>;

export function nameOfBoard(board: OwnBoard): string {
  const sides = [board.columns, board.rows, board.layers, board.cubes];
  while (sides.length > 2 && sides.at(-1) === 1) sides.pop();
  const switches = SWITCHES.filter((each) => board[each]);
  return [`grid:${sides.join("x")}`, `line=${board.line_length}`, ...switches].join();
}
