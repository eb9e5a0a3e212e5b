// The address's fragment. docs/web.md has the format.

const VERSION = "1";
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
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Error("it is for a newer page");
  if (fields.size > 0 && !fields.has("game")) throw new Error("it names no game");
  return Object.fromEntries(FIELDS.map((field) => [field, fields.get(field) || undefined]));
}

export function writeLink(link: Link): string {
  const fields = new URLSearchParams({ v: VERSION });
  for (const field of FIELDS) {
    const value = link[field];
    if (value) fields.set(field, value);
  }
  return `#${fields.toString().replaceAll("%2C", ",")}`;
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
  return fields && `#${fields.replace(/[.,;!?)]+$/, "")}`;
}
