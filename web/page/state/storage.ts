// Small values that stay in the browser. docs/formats.md has the formats.

/** Reaching the storage throws where it is forbidden. */
export type StorageSource = () => Storage;

const VERSION = 1;

/** A versioned value. Where storage is barred, damaged or a newer page's, it is left alone. */
export class Stored<Content extends object> {
  constructor(
    private readonly storage: StorageSource,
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
      if (old) this.storage().setItem(this.key, JSON.stringify({ ...old, ...change }));
      return old !== null;
    } catch {
      return false;
    }
  }

  #readOwn(): Content | null {
    try {
      const text = this.storage().getItem(this.key);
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

export interface Look {
  theme?: "light" | "dark";
  quiet?: boolean;
}

export interface Score {
  game: string;
  opponent: string;
  score: number;
  turns: number;
  date: string;
}

/** Returns whether it is a new best against that opponent. */
export function recordScore(stored: Stored<{ scores: Score[] }>, entry: Score): boolean {
  const { scores } = stored.read();
  const old = scores.find((each) => each.game === entry.game && each.opponent === entry.opponent);
  if (old && old.score >= entry.score) return false;
  return stored.update({ scores: [...scores.filter((each) => each !== old), entry] });
}
