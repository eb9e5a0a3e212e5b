import type { Cast, Fields, Game, MatchAction, Side, Step, View } from "../engine/protocol";

export const HUMAN = "human";
const DEFAULT_LEVEL = "4";

/** Each is "human", a level's number, or "agent1" and so on for the page's own opponents. */
export type Players = Record<Side, string>;

/** Where a game started, and its moves. An empty start is the empty board. */
export interface Moves {
  start: string;
  moves: string[];
}

/** The playing of a game, as against its analysis. */
export interface Match {
  moves: string[];
  players: Players;
  cast: Cast;
  /** For the latest moves. Those that came from a link have no times. */
  seconds: number[];
  /** The seconds that the person to move had used when the page last left the screen. */
  thought: number;
  seed: number;
  result: View["result"];
  /** Why a win would not count among the best scores. */
  unranked: string | null;
  isPaused: boolean;
}

export const other = (side: Side): Side => (side === "x" ? "o" : "x");
export const namesOf = (steps: Step[]): string[] => steps.map((step) => step.name);
export const movesOf = ({ start, steps }: View): Moves => ({ start, moves: namesOf(steps) });
export const historyText = ({ start, moves }: Moves): string => [start, ...moves].join(" ").trim();
export const newSeed = (): number => Math.floor(Math.random() * 1e9);
export const isWatched = (players: Players): boolean => !Object.values(players).includes(HUMAN);
export const samePlayers = (one: Players, two: Players): boolean =>
  one.x === two.x && one.o === two.o;

/** Every player that a seat may have, with its name. */
export function playersOf(game: Game): Map<string, string> {
  const levels = game.level_specs.map((_, index) => String(index + 1));
  return new Map([
    [HUMAN, "Person"],
    ...game.opponents.map((name, index) => [`agent${index + 1}`, name] as const),
    ...levels.map((level) => [level, `Level ${level}`] as const),
  ]);
}

/** The console lacks a page's own opponents, so the top level stands in for them there. */
export function castOf(game: Game, players: Players): Cast {
  const topLevel = game.level_specs.at(-1) ?? "";
  const seat = (player: string): Cast[Side] => ({
    spec: player === HUMAN ? HUMAN : (game.level_specs[Number(player) - 1] ?? topLevel),
    name: playersOf(game).get(player) ?? player,
  });
  return { x: seat(players.x), o: seat(players.o) };
}

export function personAgainst(opponent: string, person: Side): Players {
  return person === "x" ? { x: HUMAN, o: opponent } : { x: opponent, o: HUMAN };
}

export const defaultOpponent = (game: Game): string =>
  game.opponents.length > 0 ? "agent1" : DEFAULT_LEVEL;

export const usualPlayers = (game: Game): Players =>
  personAgainst(defaultOpponent(game), game.first);

export function matchRequest(
  { game, start, match }: { game: string; start: string; match: Match },
  action: MatchAction,
): Fields<"match"> {
  const { moves, players, seconds, seed } = match;
  return {
    game,
    history: historyText({ start, moves }),
    players,
    seconds,
    seed,
    ...action,
  };
}
