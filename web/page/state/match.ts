import type { Fields, Game, MatchAction, MatchReport, Side, Step } from "../engine/protocol";

export const HUMAN = "human";
const DEFAULT_LEVEL = "4";

/** Each is "human", a level's number, or "agent1" and so on for the page's own opponents. */
export type Players = Record<Side, string>;

/** Where a game started, and its moves. An empty start is the empty board. */
export interface Moves {
  start: string;
  moves: string[];
}

export interface Match extends Moves {
  players: Players;
  seconds: number[];
  seed: number;
  /** Why a win would not count among the best scores. */
  unranked: string | null;
}

export const other = (side: Side): Side => (side === "x" ? "o" : "x");
export const namesOf = (steps: Step[]): string[] => steps.map((step) => step.name);
export const historyText = ({ start, moves }: Moves): string => [start, ...moves].join(" ").trim();
export const newSeed = (): number => Math.floor(Math.random() * 1e9);

export function personAgainst(opponent: string, person: Side): Players {
  return person === "x" ? { x: HUMAN, o: opponent } : { x: opponent, o: HUMAN };
}

export const defaultOpponent = (game: Game): string =>
  game.opponents.length > 0 ? "agent1" : DEFAULT_LEVEL;

export function newMatch(players: Players): Match {
  return { start: "", moves: [], players, seconds: [], seed: newSeed(), unranked: null };
}

export function matchFrom({ start, moves }: Moves, players: Players): Match {
  const isNew = start === "" && moves.length === 0;
  return { ...newMatch(players), start, moves, unranked: isNew ? null : "it was begun elsewhere" };
}

export function matchRequest(game: Game, match: Match, action: MatchAction): Fields<"match"> {
  const { players, seconds, seed } = match;
  return { game: game.name, history: historyText(match), players, seconds, seed, ...action };
}

export function afterReport(match: Match, { view, seconds, unranked }: MatchReport): Match {
  return { ...match, moves: namesOf(view.steps), seconds, unranked: match.unranked ?? unranked };
}
