// The requests that web/bridge answers.

export type Side = "x" | "o";
export type Value = "win" | "draw" | "loss" | "unknown";

export interface Cell {
  name: string;
  /** In four dimensions, layers are counted on from one cube to the next. */
  at: [layer: number, row: number, column: number];
  /** Under gravity, cells share a stack. Otherwise each has its own. */
  stack: number;
}

export interface Game {
  name: string;
  rule: string;
  turn_rule: string;
  /** "X" and "O", unless both sides place both marks. */
  titles: Record<Side, string>;
  first: Side;
  cubes: number;
  /** Of each cube. */
  layers: number;
  rows: number;
  columns: number;
  gravity: boolean;
  wild: boolean;
  line_length: number;
  misere: boolean;
  wrap: boolean;
  /** Whether marks are stones on the crossings of lines, as in Gomoku. */
  on_lines: boolean;
  column_names: string[];
  cells: Cell[];
  lines: number[][];
  /** The agent that plays each level, as the console names it. */
  level_specs: string[];
  opponents: string[];
  themes: string[];
  difficulties: string[];
}

/** A move. Its mark differs from its side only in a wild game. */
export interface Step {
  name: string;
  cell: number;
  mark: Side;
  side: Side;
}

/** The board after some moves. */
export interface View {
  start: string;
  steps: Step[];
  position: string;
  marks: (Side | null)[];
  mover: Side;
  legal: Step[];
  result: Side | "draw" | null;
  finished: { cells: number[]; direction: string }[];
  threats: { side: Side; cells: number[]; gap: number }[];
}

export interface Chances {
  win: number;
  draw: number;
  loss: number;
}

export interface Standing {
  chances: Chances;
  value: Value;
  /** It may be proved where the value is unknown. */
  not_lost?: boolean;
}

export interface Findings extends Standing {
  position: string;
  move: string;
  proved_move: string | null;
  moves: { move: string; chances: Chances | null; value: Value }[];
  simulations: number;
  forced_sequence: string[];
  line: Step[];
}

export interface ReviewedMove {
  move: string;
  player: Side;
  verdict: "ok" | "mistake" | "blunder";
  proved: boolean;
  better_line: string[];
  punishment: string[];
  before: Standing;
  after: Standing;
}

export interface Review {
  moves: ReviewedMove[];
  losing_turn: number | null;
  losing_turn_proved: boolean;
  /** Who lost the game and where, as a sentence, or empty. */
  defeat: string;
  /** Whether more time could not change that. */
  is_settled: boolean;
}

export interface Puzzle {
  theme: string;
  difficulty: string;
  task: string;
  /** How it differs from what was asked for, as a sentence, or empty. */
  misfit: string;
  right_moves: string[];
  view: View;
  solution: Step[];
}

export interface Attempt {
  result: "right" | "solved" | "wrong";
  text: string;
  refutation: Step[];
  view: View;
  solution: Step[];
}

export type MatchAction =
  | { action: "show" | "reply" | "undo" | "hint" }
  | { action: "move"; move: string; took: number };

export interface MatchReport {
  view: View;
  /** For the latest moves. Those that came from a link have no times. */
  seconds: number[];
  /** For every move. Those of people have an empty one. */
  remarks: string[];
  unranked: string | null;
  score: number | null;
  /** If a person has won a game that counts among the best scores. */
  ranked_win: { loser: Side; score: number; turns: number } | null;
  hint: { step: Step; value: Value } | null;
}

/** Who plays each side, as the console's saved games say it. */
export type Cast = Record<Side, { spec: string; name: string }>;

/** `history` is a position, moves, or both, as people write them. */
interface InGame {
  game: string;
  history: string;
}

export interface Topics {
  games: [object, string[]];
  game: [{ game: string }, Game];
  position: [InGame, View];
  match: [
    InGame &
      MatchAction & {
        players: Record<Side, string>;
        seconds: number[];
        seed: number;
        unranked?: string | null;
      },
    MatchReport,
  ];
  analyze: [
    InGame & { simulations: number; nodes: number; every_move: boolean; agent?: string },
    Findings,
  ];
  review: [InGame & { seconds: number }, Review];
  puzzle: [{ game: string; theme: string; difficulty: string; seed: number }, Puzzle];
  attempt: [
    InGame & { theme: string; right_moves: string[]; solution: string; move: string },
    Attempt,
  ];
  export: [InGame & { seconds: number[]; cast: Cast }, string];
  import: [
    { file_name: string; text: string },
    { game: string; view: View; seconds: number[]; cast: Cast },
  ];
}

export type Topic = keyof Topics;
export type Fields<T extends Topic> = Topics[T][0];
export type Answer<T extends Topic> = Topics[T][1];

/** A worker's first message. Every later one is a request, as JSON text. */
export interface WorkerSetup {
  wasm: Uint8Array<ArrayBuffer>;
  catalogue: string;
}

export interface Asker {
  /** Rejects with the library's message. Once `signal` aborts, it never settles. */
  ask<T extends Topic>(topic: T, fields: Fields<T>, signal?: AbortSignal): Promise<Answer<T>>;
}
