/**
 * Safari throws once a page changes its address 100 times in 30 seconds. A burst and then a steady
 * rate stay below that.
 */
const BURST = 20;
const MILLISECONDS_FOR_ONE = 400;

export type SessionHistory = Pick<History, "state" | "pushState" | "replaceState">;

/** Writes the address and its entry in the browser's history, as soon as that is allowed. */
export class Address {
  #waiting?: { entry: object; fragment: string; isNewEntry: boolean };
  #allowance = BURST;
  #countedAt = Date.now();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly history: SessionHistory) {}

  write(entry: object, fragment: string, isNewEntry: boolean): void {
    this.#waiting = { entry, fragment, isNewEntry: isNewEntry || !!this.#waiting?.isNewEntry };
    this.#writeIfAllowed();
  }

  /** For when the browser has gone to another entry. */
  dropWhatWaits(): void {
    this.#waiting = undefined;
  }

  #writeIfAllowed(): void {
    clearTimeout(this.#timer);
    if (!this.#waiting) return;
    const earned = Math.max(Date.now() - this.#countedAt, 0) / MILLISECONDS_FOR_ONE;
    this.#allowance = Math.min(this.#allowance + earned, BURST);
    this.#countedAt = Date.now();
    if (this.#allowance < 1) {
      this.#timer = setTimeout(() => this.#writeIfAllowed(), MILLISECONDS_FOR_ONE);
      return;
    }
    this.#allowance -= 1;
    const { entry, fragment, isNewEntry } = this.#waiting;
    this.#waiting = undefined;
    this.history[isNewEntry ? "pushState" : "replaceState"](entry, "", fragment);
  }
}
