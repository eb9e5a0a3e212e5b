import type { Asker } from "../engine/protocol";
import { Address, type SessionHistory } from "./address";
import { isBlank, type KeptGame } from "./kept_game";
import type { Library } from "./library";
import { readLink, writeLink } from "./link";
import { adoptOldMatches } from "./migration";
import { linkTo, type Place, placeOfLink } from "./place";
import { type Branch, joined } from "./study";

const ENTRY_VERSION = 2;

/**
 * An entry in the browser's history. The library has the last word on each game, and the entry's
 * own copies serve where it could not store them.
 */
interface Entry extends Omit<Place, "game"> {
  version: typeof ENTRY_VERSION;
  game: string;
  unstored: string[];
}

export interface ScreenProps {
  tab: Tab;
  place: Place;
}

/** One tab of the browser: the place on show, in step with the library and the address. */
export class Tab {
  games: string[] = [];
  problem?: string;
  onChange?: () => void;
  /** The games deleted here, the latest last. */
  readonly deleted: KeptGame[] = [];
  /** For each puzzle that was tried, by its position: whether the first try solved it. */
  readonly firstTries = new Map<string, boolean>();

  #place?: Place;
  #journeys = 0;
  /** While the browser is at an entry that is not yet on show, that entry must not be written. */
  #isFollowing = false;
  readonly #address: Address;

  constructor(
    readonly engine: Asker,
    readonly library: Library,
    private readonly history: SessionHistory,
  ) {
    this.#address = new Address(history);
  }

  get isOpen(): boolean {
    return this.#place !== undefined;
  }

  get place(): Place {
    if (!this.#place) throw new Error("the page has not opened");
    return this.#place;
  }

  /** Shows what the browser's present entry holds, or else what its fragment says. */
  async follow(fragment: string): Promise<void> {
    const journey = ++this.#journeys;
    const entry: Entry | { version?: never; tree?: Branch[] } | null = this.history.state;
    this.#address.dropWhatWaits();
    this.#isFollowing = true;
    if (this.games.length === 0) {
      await adoptOldMatches(this.engine, this.library);
      this.games = await this.engine.ask("games", {});
    }
    let problem: string | undefined;
    const isOurs = entry?.version === ENTRY_VERSION;
    const place = await (isOurs ? this.#placeOfEntry(entry) : this.#placeOf(fragment)).catch(
      ({ message }: Error) => {
        problem = `This link could not be opened: ${message}.`;
        return this.#place ?? this.#placeOf("");
      },
    );
    if (journey !== this.#journeys) return;
    this.problem = problem;
    // A game that is missing though it was stored has been deleted, and Back does not undo that.
    this.#arrive(place, false, ({ id }) => !isOurs || entry.unstored.includes(id));
    // An entry of version 1 held the variations.
    if (!isOurs && entry?.tree) {
      const { tree } = entry;
      this.edit(place.studied, (kept) => ({ ...kept, tree: joined(kept.tree, tree) }));
    }
  }

  /** Opens a link beside what is on show. Rejects with the reason if it is bad. */
  async open(fragment: string): Promise<void> {
    this.go(await this.#placeOf(fragment));
  }

  /** Goes to another screen or game, from which Back returns. */
  go(part: Partial<Place>): void {
    ++this.#journeys;
    this.problem = undefined;
    const isBrought = ({ id }: KeptGame): boolean =>
      id === part.played?.id || id === part.studied?.id;
    this.#arrive({ ...this.place, ...part }, true, isBrought);
  }

  /** Changes what is on show, with no new entry in the browser's history. */
  stay(part: Partial<Place> = {}): void {
    this.#show({ ...this.place, ...part }, false);
  }

  /** The one way to change a game. `change` gets it as it now stands, and may return it as it is. */
  edit<Kept extends KeptGame>(
    copy: Kept,
    change: (current: Kept) => Kept,
    part?: Partial<Place>,
  ): void {
    const current = this.library.current(copy);
    const changed = change(current);
    if (changed !== current) this.library.put({ ...changed, revision: current.revision + 1 });
    this.stay(part);
  }

  /** For when another tab has changed the library. */
  refresh(): void {
    if (this.#place) this.stay();
  }

  report(problem: string | undefined): void {
    this.problem = problem;
    this.onChange?.();
  }

  async #placeOf(fragment: string): Promise<Place> {
    const link = readLink(fragment);
    const last = this.library.lastShown()?.game;
    const usual = this.games.find((name) => name === last) ?? this.games[0] ?? "";
    return placeOfLink(this.engine, this.library, { ...link, game: link.game ?? usual });
  }

  async #placeOfEntry({ screen, game, played, studied, path, wish }: Entry): Promise<Place> {
    return { screen, game: await this.engine.ask("game", { game }), played, studied, path, wish };
  }

  #arrive(place: Place, isNewEntry: boolean, mayAdd: (kept: KeptGame) => boolean): void {
    const { screen, played, studied } = place;
    this.#isFollowing = false;
    for (const copy of screen === "play" ? [played] : screen === "analysis" ? [studied] : []) {
      if (!this.library.get(copy.id) && !mayAdd(copy) && !isBlank(copy)) continue;
      const kept = this.library.current(copy);
      const shown = screen === "play" ? Date.now() : kept.shown;
      this.library.put({ ...kept, shown, revision: kept.revision + 1 });
    }
    this.#show(place, isNewEntry);
  }

  #show(wanted: Place, isNewEntry: boolean): void {
    const played = this.library.current(wanted.played);
    const place = { ...wanted, played, studied: this.library.current(wanted.studied) };
    this.#place = place;
    const unstored = this.library.atRisk().map(({ id }) => id);
    const entry: Entry = { ...place, version: ENTRY_VERSION, game: place.game.name, unstored };
    if (!this.#isFollowing) this.#address.write(entry, writeLink(linkTo(place)), isNewEntry);
    this.onChange?.();
  }
}
