import type { Game, Review, Side, View } from "../engine/protocol";
import { castOf, type Match, type Moves, movesOf, newSeed, type Players } from "./match";
import { type Branch, treeOf } from "./study";

export interface KeptReview {
  moves: string[];
  /** How many of the ever longer looks at them have been taken. */
  looks: number;
  found: Review | null;
}

/** A game with an identity, and all that the person has made of it. */
export interface KeptGame {
  id: string;
  /** It counts the changes, so that of two copies the later is known. */
  revision: number;
  game: string;
  titles: Record<Side, string>;
  title: string;
  /** When it began, and when it was last brought to the Play screen, in milliseconds since 1970. */
  began: number;
  shown: number;
  start: string;
  /** A game that was only analysed has none. */
  match: Match | null;
  /** It holds the match's moves too, and those that were taken back. */
  tree: Branch[];
  review: KeptReview | null;
}

export type KeptMatch = KeptGame & { match: Match };

export const NO_MOVES: Moves = { start: "", moves: [] };

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const hasMatch = (kept: KeptGame): kept is KeptMatch => kept.match !== null;
export const isBlank = ({ start, tree }: KeptGame): boolean => start === "" && tree.length === 0;

export function newStudy(game: Game, { start, moves }: Moves = NO_MOVES, title = ""): KeptGame {
  return {
    id: newId(),
    revision: 0,
    game: game.name,
    titles: game.titles,
    title,
    began: Date.now(),
    shown: 0,
    start,
    match: null,
    tree: treeOf(moves),
    review: null,
  };
}

/** A match from the empty board, or else from what `view` shows. */
export function newMatch(game: Game, players: Players, view?: View): KeptMatch {
  const begun = view ? movesOf(view) : NO_MOVES;
  const kept = newStudy(game, begun);
  return {
    ...kept,
    match: {
      moves: begun.moves,
      players,
      cast: castOf(game, players),
      seconds: [],
      thought: 0,
      seed: newSeed(),
      result: view?.result ?? null,
      unranked: isBlank(kept) ? null : "it was begun elsewhere",
      isPaused: false,
    },
  };
}
