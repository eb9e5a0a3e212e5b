// The address's fragment. docs/web.md has the format.

const VERSION = "2";
/** It closes every link since version 2, so that one that was cut short does not pass for whole. */
const END = "end";
/** What a sentence or a chat program puts after an address. */
const TRAILING_PUNCTUATION = /(?:[.,;:!?)\]>'"*_]|%22|%27|%29|%3E){1,9}$/i;
const FIELDS = [
  "view",
  "game",
  "start",
  "moves",
  "x",
  "o",
  "ply",
  "title",
  "theme",
  "difficulty",
  "seed",
] as const;

export type Link = Partial<Record<(typeof FIELDS)[number], string>>;

/** Throws if the fragment is not one of ours. */
export function readLink(fragment: string): Link {
  const text = fragment.replace(/^#/, "").replace(/&(?:amp(?:;|%3B))+/gi, "&");
  const endsInTitle = /(?:^|&)title=[^&]*$/.test(text);
  const fields = new URLSearchParams(endsInTitle ? text : text.replace(TRAILING_PUNCTUATION, ""));
  const version = fields.get("v") ?? "1";
  const isClosed = [...fields.keys()].some((field) => field.split(/\W/)[0] === END);
  if (version === "" || (version === VERSION && !isClosed))
    throw new Error("it was cut short, so ask for the whole of it");
  if (version !== "1" && version !== VERSION) throw new Error("it is for a newer page");
  if (fields.size > 0 && !fields.has("game")) throw new Error("it names no game");
  return Object.fromEntries(FIELDS.map((field) => [field, fields.get(field) || undefined]));
}

export function writeLink(link: Link): string {
  const fields = new URLSearchParams({ v: VERSION });
  for (const field of FIELDS) {
    const value = link[field];
    if (value) fields.set(field, value);
  }
  return `#${fields.toString().replaceAll("%2C", ",")}&${END}`;
}

export function wholeNumber(field: string, text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new Error(`its ${field} is not a whole number`);
  return Number(text);
}

/** A missing field has the first of its choices. */
export function oneOf<Name extends string>(
  field: string,
  text: string | undefined,
  names: readonly Name[],
): Name {
  const found = names.find((name) => text === undefined || name === text.toLowerCase());
  if (!found) throw new Error(`its ${field} is none of ${names.join(", ")}`);
  return found;
}

/** The fragment of a link within some text, as it comes in a message. */
export function fragmentIn(text: string): string | undefined {
  const fields = /[^\s<>"#]*game=[^\s<>"]*/.exec(text)?.[0];
  return fields && `#${fields}`;
}
