// What stays in the browser. docs/formats.md has the formats.

import type { Match } from "./match";

const VERSION = 1;

/** A versioned value. Where storage is barred, damaged or a newer page's, it is left alone. */
class Stored<Content extends object> {
  constructor(
    private readonly key: string,
    private readonly empty: Content,
  ) {}

  read(): Content {
    return this.#readOwn() ?? this.empty;
  }

  /** Returns whether it was kept. */
  update(change: Partial<Content>): boolean {
    const old = this.#readOwn();
    try {
      if (old) localStorage.setItem(this.key, JSON.stringify({ ...old, ...change }));
      return old !== null;
    } catch {
      return false;
    }
  }

  #readOwn(): Content | null {
    try {
      const text = localStorage.getItem(this.key);
      const content = { ...this.empty, ...(text ? JSON.parse(text) : { version: VERSION }) };
      const isWhole = Object.entries(this.empty).every(
        ([field, value]) => content[field]?.constructor === value.constructor,
      );
      return content.version === VERSION && isWhole ? content : null;
    } catch {
      return null;
    }
  }
}

export interface Score {
  game: string;
  opponent: string;
  score: number;
  turns: number;
  date: string;
}

/** The latest match of each game. All files share one store, so each page has its own key. */
export const storedMatches = new Stored<{ game?: string; matches: Record<string, Match> }>(
  `qubic-matches:${location.pathname}`,
  { matches: {} },
);

export const storedScores = new Stored<{ scores: Score[] }>("qubic-scores", { scores: [] });

export const storedLook = new Stored<{ theme?: "light" | "dark"; quiet?: boolean }>(
  "qubic-look",
  {},
);

/** Returns whether it is a new best against that opponent. */
export function recordScore(entry: Score): boolean {
  const { scores } = storedScores.read();
  const old = scores.find((each) => each.game === entry.game && each.opponent === entry.opponent);
  if (old && old.score >= entry.score) return false;
  return storedScores.update({ scores: [...scores.filter((each) => each !== old), entry] });
}
