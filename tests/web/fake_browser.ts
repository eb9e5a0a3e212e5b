// The page's state outside a browser: its own code, over a storage and a history that are faked.

import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { askNatively } from "./native.ts";
import { scratch, source } from "./programs.ts";

const MODULES = ["address", "keeping", "library", "link", "playing", "study", "studying", "tab"];
const bundle = scratch("state.mjs");
execFileSync(
  join(dirname(process.execPath), "esbuild"),
  ["--bundle", "--format=esm", `--outfile=${bundle}`],
  {
    cwd: source("web/page/state"),
    input: MODULES.map((name) => `export * from "./${name}";`).join("\n"),
    stdio: "pipe",
  },
);
export const state = await import(bundle);

const engine = { ask: (topic: string, fields: object) => askNatively({ topic, ...fields }) };

export class FakeStorage {
  readonly items = new Map<string, string>();
  get length() {
    return this.items.size;
  }
  key = (index: number) => [...this.items.keys()][index] ?? null;
  getItem = (key: string) => this.items.get(key) ?? null;
  setItem = (key: string, value: string) => this.items.set(key, value);
  removeItem = (key: string) => this.items.delete(key);
}

export class FakeWindow {
  entries = [{ state: null, fragment: "" }];
  index = 0;
  storage: FakeStorage;
  tab;

  constructor(storage: FakeStorage) {
    this.storage = storage;
  }

  get state() {
    return structuredClone(this.entries[this.index].state);
  }

  pushState(entry, _title: string, fragment: string): void {
    this.entries.splice(++this.index, Infinity, { state: structuredClone(entry), fragment });
  }

  replaceState(entry, _title: string, fragment: string): void {
    this.entries[this.index] = { state: structuredClone(entry), fragment };
  }

  reload(): Promise<void> {
    this.tab = new state.Tab(engine, new state.Library(() => this.storage, "/play.html"), this);
    return this.move(0);
  }

  /** Back, for a negative step, or Forward. */
  move(step: number): Promise<void> {
    this.index = Math.min(Math.max(this.index + step, 0), this.entries.length - 1);
    return this.tab.follow(this.entries[this.index].fragment);
  }

  followLink(fragment: string): Promise<void> {
    this.pushState(null, "", fragment);
    return this.move(0);
  }
}
