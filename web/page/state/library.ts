import { hasMatch, isBlank, type KeptGame, type KeptMatch } from "./kept_game";
import { type Look, type Score, type StorageSource, Stored } from "./storage";

const VERSION = 2;

/**
 * The person's games. Each has a key of its own, so no tab's write can touch another game. What
 * the browser refuses to store stays in memory.
 */
export class Library {
  readonly scores: Stored<{ scores: Score[] }>;
  readonly look: Stored<Look>;
  readonly #unstored = new Map<string, KeptGame>();
  readonly #prefix: string;

  /** All files share one storage, and each page has its own opponents, so `page` parts them. */
  constructor(
    readonly storage: StorageSource,
    readonly page: string,
  ) {
    this.#prefix = `qubic-game:${page}:`;
    this.scores = new Stored(storage, "qubic-scores", { scores: [] as Score[] });
    this.look = new Stored(storage, "qubic-look", {});
  }

  /** The latest first, with the blank ones that only remember a choice of players. */
  all(): KeptGame[] {
    const ids = new Set([...this.#storedIds(), ...this.#unstored.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((one, two) => two.began - one.began);
  }

  get(id: string): KeptGame | undefined {
    return this.#unstored.get(id) ?? this.#read(id);
  }

  /** The game as it now stands, which another tab may have changed. */
  current<Kept extends KeptGame>(copy: Kept): Kept {
    const kept = this.get(copy.id);
    return kept && kept.revision >= copy.revision ? (kept as Kept) : copy;
  }

  /** The match that was last on show, of this game or of any. */
  lastShown(game?: string): KeptMatch | undefined {
    return this.all()
      .filter(hasMatch)
      .filter((kept) => kept.shown > 0 && (game ?? kept.game) === kept.game)
      .sort((one, two) => two.shown - one.shown)[0];
  }

  /** The games that will be gone when the page closes. */
  atRisk(): KeptGame[] {
    return [...this.#unstored.values()].filter((kept) => !isBlank(kept));
  }

  put(kept: KeptGame): void {
    if (isBlank(kept)) {
      if (!kept.match) return;
      for (const old of this.all()) if (isBlank(old) && old.game === kept.game) this.#erase(old.id);
    }
    try {
      const text = JSON.stringify({ version: VERSION, ...kept });
      this.storage().setItem(this.#prefix + kept.id, text);
      this.#unstored.delete(kept.id);
    } catch {
      this.#unstored.set(kept.id, kept);
    }
  }

  /** The room that it frees goes to the games that had none. */
  remove(id: string): void {
    this.#erase(id);
    for (const kept of this.atRisk()) this.put(kept);
  }

  #erase(id: string): void {
    this.#unstored.delete(id);
    if (this.#read(id)) this.storage().removeItem(this.#prefix + id);
  }

  #storedIds(): string[] {
    try {
      const storage = this.storage();
      return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "")
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }

  /** A damaged entry, or a newer page's, is left alone. */
  #read(id: string): KeptGame | undefined {
    try {
      const { version, ...kept } = JSON.parse(this.storage().getItem(this.#prefix + id) ?? "");
      const isWhole =
        Array.isArray(kept.tree) && (kept.match === null || Array.isArray(kept.match.moves));
      return version === VERSION && kept.id === id && isWhole ? kept : undefined;
    } catch {
      return undefined;
    }
  }
}
