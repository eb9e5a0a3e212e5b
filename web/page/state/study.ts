/** A move and its continuations, the main one first. */
export interface Branch {
  name: string;
  next: Branch[];
}

/** A game's variations, and the moves to the position on show. */
export interface Study {
  tree: Branch[];
  path: string[];
}

export const treeOf = ([name, ...rest]: string[]): Branch[] =>
  name === undefined ? [] : [{ name, next: treeOf(rest) }];

/** Every line of both. The first tree's lines come first. */
export function joined(first: Branch[], second: Branch[]): Branch[] {
  return [
    ...first.map(({ name, next }) => ({ name, next: joined(next, branchesAfter(second, [name])) })),
    ...second.filter(({ name }) => !first.some((branch) => branch.name === name)),
  ];
}

/** Each line of the tree, to its end. */
export const linesOf = (tree: Branch[]): string[][] =>
  tree.flatMap(({ name, next }) =>
    next.length === 0 ? [[name]] : linesOf(next).map((line) => [name, ...line]),
  );

function branchesAfter(tree: Branch[], path: string[]): Branch[] {
  return path.reduce((next, name) => next.find((each) => each.name === name)?.next ?? [], tree);
}

export function mainLine([first]: Branch[]): string[] {
  return first ? [first.name, ...mainLine(first.next)] : [];
}

/** Adds the line where it is new, and shows it after so many plies. */
export function along(study: Study, line: string[], plies = line.length): Study {
  return { tree: joined(study.tree, treeOf(line)), path: line.slice(0, Math.max(plies, 0)) };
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

export const sameLine = (one: string[], two: string[]): boolean => one.join() === two.join();
