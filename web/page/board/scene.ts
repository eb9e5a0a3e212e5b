// What is drawn on each cell, worked out once for the cube and the layers.

import type { Game, Side, Standing, Step, View } from "../engine/protocol";
import { pointsOf, standingText } from "../shell/words";

const MOST_VALUES_AMONG_STONES = 12;

export interface MoveValue extends Standing {
  isBest: boolean;
}

/** What a screen wants shown. */
export interface Scene {
  view: View;
  /** By the move's name. */
  values?: Map<string, MoveValue>;
  /** Moves still to come, drawn with their numbers. */
  sequence?: Step[];
  hint?: Step;
  showsThreats?: boolean;
}

export interface CellLook {
  index: number;
  mark: Side | null;
  /** The move that lands here. */
  move?: Step;
  value?: MoveValue;
  coming?: { number: number; mark: Side };
  hint?: Side;
  threats: Side[];
  isLast: boolean;
  isFinished: boolean;
  isPointed: boolean;
  isInLine: boolean;
}

/** A line of the board, drawn from its first cell to its last. */
export interface Stroke {
  kind: "finished" | "pointed" | `threat ${Side}`;
  cells: number[];
}

export interface Picture {
  cells: CellLook[];
  strokes: Stroke[];
}

/** What the cube and the layers both take. */
export interface PictureProps {
  game: Game;
  picture: Picture;
  onPoint: (cell: number | null) => void;
  /** A finger may have missed a cell that is smaller than its tip. */
  onPick: (cell: number, mayHaveMissed?: boolean) => void;
}

/** "Layer 2", or "Cube 1, layer 2", for a layer as cells count it. */
export const layerTitle = ({ cubes, layers }: Game, layer: number): string =>
  cubes > 1
    ? `Cube ${Math.floor(layer / layers) + 1}, layer ${(layer % layers) + 1}`
    : `Layer ${layer + 1}`;

/** A line that goes on across an edge is shown by its cells alone. */
function isUnbroken(game: Game, { cells }: Stroke): boolean {
  const places = cells.map((cell) => game.cells[cell]?.at ?? []);
  const steps = places.slice(1).map((at, i) => at.map((to, axis) => to - (places[i]?.[axis] ?? 0)));
  return steps.every((step) => `${step}` === `${steps[0]}` && step.every((by) => by * by <= 1));
}

/** A value on every crossing would hide the stones, so such a board shows the best few. */
function movesWithValues(game: Game, values: Scene["values"]): Set<string> {
  const ranked = [...(values ?? [])].sort(
    ([, one], [, two]) =>
      Number(two.isBest) - Number(one.isBest) || pointsOf(two.chances) - pointsOf(one.chances),
  );
  const shown = game.on_lines ? ranked.slice(0, MOST_VALUES_AMONG_STONES) : ranked;
  return new Set(shown.map(([name]) => name));
}

export function pictureOf(
  game: Game,
  scene: Scene,
  moves: Step[],
  pointed: number | null,
): Picture {
  const { view, values, sequence = [], hint } = scene;
  const threats = scene.showsThreats ? view.threats : [];
  const pointedLines = game.lines.filter(
    (line) => pointed !== null && !view.result && line.includes(pointed),
  );
  const valued = movesWithValues(game, values);
  const cells = view.marks.map((mark, index): CellLook => {
    const move = moves.find((step) => step.cell === index);
    const turn = sequence.findIndex((step) => step.cell === index);
    const coming = sequence[turn];
    return {
      index,
      mark,
      move,
      value:
        move && (valued.has(move.name) || index === pointed) ? values?.get(move.name) : undefined,
      coming: coming && { number: turn + 1, mark: coming.mark },
      hint: hint?.cell === index ? hint.mark : undefined,
      threats: [...new Set(threats.filter(({ gap }) => gap === index).map(({ side }) => side))],
      isLast: view.steps.at(-1)?.cell === index,
      isFinished: view.finished.some((line) => line.cells.includes(index)),
      isPointed: index === pointed,
      isInLine: pointedLines.some((line) => line.includes(index)),
    };
  });
  const strokes: Stroke[] = [
    ...pointedLines.map((line) => ({ kind: "pointed" as const, cells: line })),
    ...threats.map((line) => ({ kind: `threat ${line.side}` as const, cells: line.cells })),
    ...view.finished.map((line) => ({ kind: "finished" as const, cells: line.cells })),
  ];
  return { cells, strokes: strokes.filter((stroke) => isUnbroken(game, stroke)) };
}

export function classesOf(look: CellLook): string {
  const states = {
    cell: true,
    last: look.isLast,
    finished: look.isFinished,
    pointed: look.isPointed,
    "in-line": look.isInLine,
    hinted: look.hint,
    best: look.value?.isBest,
  };
  return Object.entries(states)
    .flatMap(([name, holds]) => (holds ? [name] : []))
    .join(" ");
}

/** All that the cell shows, for a screen reader. */
export function spoken(game: Game, look: CellLook): string {
  const [layer = 0, row = 0, column = 0] = game.cells[look.index]?.at ?? [];
  const { value, coming } = look;
  return [
    game.layers > 1 && layerTitle(game, layer).toLowerCase(),
    `row ${row + 1}`,
    `column ${game.column_names[column]}`,
    look.mark
      ? game.on_lines && !game.wild
        ? game.titles[look.mark]
        : look.mark.toUpperCase()
      : "empty",
    game.gravity && look.move && `move ${look.move.name}`,
    look.isLast && "last move",
    look.isFinished && "in the finished line",
    look.hint && "hint",
    value && `${value.value === "unknown" ? "estimated" : "proved"} ${standingText(value)}`,
    value?.isBest && "best move",
    coming && `${coming.mark.toUpperCase()} at step ${coming.number}`,
    ...look.threats.map((side) => `completes a line of ${side.toUpperCase()}`),
  ]
    .filter(Boolean)
    .join(", ");
}
