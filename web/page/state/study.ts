import type { Moves } from "./match";

/** A move and its continuations, the main one first. */
export interface Branch {
  name: string;
  next: Branch[];
}

/** A game under analysis, with its variations. */
export interface Study {
  title: string;
  start: string;
  tree: Branch[];
  /** The moves to the position on show. */
  path: string[];
  /** The moves that the review is of, if one was asked for. */
  reviewed: string[] | null;
  /** The seed of the match that it came from, or was continued in. */
  matchSeed: number | null;
}

function withLine(tree: Branch[], [name, ...rest]: string[]): Branch[] {
  if (name === undefined) return tree;
  if (!tree.some((branch) => branch.name === name))
    return [...tree, { name, next: withLine([], rest) }];
  return tree.map((branch) =>
    branch.name === name ? { name, next: withLine(branch.next, rest) } : branch,
  );
}

function branchesAfter(tree: Branch[], path: string[]): Branch[] {
  return path.reduce((next, name) => next.find((each) => each.name === name)?.next ?? [], tree);
}

export function mainLine([first]: Branch[]): string[] {
  return first ? [first.name, ...mainLine(first.next)] : [];
}

export function studyOf({ start, moves }: Moves, title = ""): Study {
  return { title, start, tree: withLine([], moves), path: moves, reviewed: null, matchSeed: null };
}

/** Adds the line where it is new, and shows it after so many plies. */
export function along(study: Study, line: string[], plies = line.length): Study {
  return { ...study, tree: withLine(study.tree, line), path: line.slice(0, Math.max(plies, 0)) };
}

/** The path, and then its main continuation. */
export function lineOnShow({ tree, path }: Study): string[] {
  return [...path, ...mainLine(branchesAfter(tree, path))];
}

/** Goes to the previous or next alternative to the latest move. */
export function toSibling(study: Study, step: number): Study {
  const before = study.path.slice(0, -1);
  const siblings = branchesAfter(study.tree, before);
  const index = siblings.findIndex((branch) => branch.name === study.path.at(-1));
  const sibling = index < 0 ? undefined : siblings[index + step];
  return sibling ? along(study, [...before, sibling.name]) : study;
}

export const startsWith = (line: string[], path: string[]): boolean =>
  path.every((name, ply) => line[ply] === name);
