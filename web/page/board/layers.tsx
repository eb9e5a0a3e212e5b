import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Game } from "../engine/protocol";
import { CellFace } from "./cell_face";
import { classesOf, layerTitle, type PictureProps, type Stroke, spoken } from "./scene";
import "./layers.css";

const MOST_ROWS_IN_A_PILE = { wide: 16, narrow: 25, low: 8 };

/** In pixels. Only large boards have smaller cells. */
const SMALLEST_SURE_TARGET = 25;

const count = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Cells are numbered along the rows, from the bottom layer, which is drawn lowest. */
const cellAt = (game: Game, layer: number, row: number, column: number): number =>
  (layer * game.rows + row) * game.columns + column;

function neighbour(game: Game, cell: number, { key, ctrlKey }: KeyboardEvent): number | undefined {
  const [layer = 0, row = 0, column = 0] = game.cells[cell]?.at ?? [];
  const lastRow = game.rows - 1;
  const targets: Record<string, number> = {
    ArrowLeft: cellAt(game, layer, row, Math.max(column - 1, 0)),
    ArrowRight: cellAt(game, layer, row, Math.min(column + 1, game.columns - 1)),
    ArrowUp: row > 0 ? cell - game.columns : cellAt(game, layer + 1, lastRow, column),
    ArrowDown: row < lastRow ? cell + game.columns : cellAt(game, layer - 1, 0, column),
    Home: cellAt(game, layer, ctrlKey ? 0 : row, 0),
    End: cellAt(game, layer, ctrlKey ? lastRow : row, game.columns - 1),
    PageUp: cellAt(game, layer + 1, row, column),
    PageDown: cellAt(game, layer - 1, row, column),
  };
  return targets[key];
}

/** The strokes that lie within one layer. */
function Strokes(props: { game: Game; layer: number; strokes: Stroke[] }): JSX.Element {
  const { game, layer, strokes } = props;
  return (
    <svg class="strokes" viewBox={`-0.5 -0.5 ${game.columns} ${game.rows}`} aria-hidden="true">
      {strokes.map(({ kind, cells }) => {
        const places = cells.map((cell) => game.cells[cell]?.at ?? []);
        if (kind === "pointed" || places.some((at) => at[0] !== layer)) return null;
        const points = places.map(([, row, column]) => `${column},${row}`).join(" ");
        return <polyline key={`${kind}${cells}`} class={`stroke ${kind}`} points={points} />;
      })}
    </svg>
  );
}

/** The board as flat grids, the top layer first. All of them are one stop for the Tab key. */
export function Layers({ game, picture, onPoint, onPick }: PictureProps): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [tabStop, setTabStop] = useState(cellAt(game, game.layers - 1, 0, 0));
  const isTouched = useRef(false);
  // In four dimensions, each cube is a pile.
  const pileOf = (rows: number): number =>
    game.cubes > 1 ? game.layers : Math.min(game.layers, Math.floor(rows / game.rows) || 1);
  const topFirst = count(game.cubes).flatMap((cube) =>
    count(game.layers).map((fromTop) => (cube + 1) * game.layers - 1 - fromTop),
  );

  const moveFocus = (cell: number, event: KeyboardEvent): void => {
    const next = neighbour(game, cell, event);
    if (next === undefined || event.shiftKey || event.altKey) return;
    event.preventDefault();
    root.current?.querySelector<HTMLElement>(`[data-cell="${next}"]`)?.focus();
  };

  const button = (cell: number): JSX.Element | undefined => {
    const look = picture.cells[cell];
    return (
      look && (
        <>
          <button
            type="button"
            class={classesOf(look)}
            data-cell={cell}
            tabIndex={cell === tabStop ? 0 : -1}
            aria-label={spoken(game, look)}
            onPointerEnter={() => onPoint(cell)}
            onPointerLeave={() => onPoint(null)}
            onFocus={() => {
              setTabStop(cell);
              onPoint(cell);
            }}
            onBlur={() => onPoint(null)}
            onKeyDown={(event) => moveFocus(cell, event)}
            // A click takes no focus, which would keep the arrow keys from stepping through the game.
            onMouseDown={(event) => event.preventDefault()}
            onPointerDown={({ pointerType }) => {
              isTouched.current = pointerType === "touch";
            }}
            onClick={({ currentTarget }) =>
              onPick(cell, isTouched.current && currentTarget.offsetWidth < SMALLEST_SURE_TARGET)
            }
          />
          <CellFace game={game} look={look} />
        </>
      )
    );
  };

  return (
    <div
      ref={root}
      class={`layers ${game.gravity ? "" : "numbered"}`}
      style={{
        "--rows": game.rows,
        "--columns": game.columns,
        "--layers": topFirst.length,
        "--wide-pile": pileOf(MOST_ROWS_IN_A_PILE.wide),
        "--narrow-pile": pileOf(MOST_ROWS_IN_A_PILE.narrow),
        "--low-pile": pileOf(MOST_ROWS_IN_A_PILE.low),
      }}
    >
      {topFirst.map((layer) => (
        <div
          key={layer}
          class={layer < topFirst.length - game.layers ? "layer" : "layer in-last-cube"}
          data-layer={(layer % game.layers) + 1}
          data-cube={Math.floor(layer / game.layers) + 1}
        >
          {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's own pattern */}
          <table role="grid" aria-label={game.layers > 1 ? layerTitle(game, layer) : "Board"}>
            <tbody>
              {count(game.rows).map((row) => (
                <tr key={row}>
                  {count(game.columns).map((column) => (
                    <td key={column} data-row={row + 1} data-column={game.column_names[column]}>
                      {button(cellAt(game, layer, row, column))}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <Strokes game={game} layer={layer} strokes={picture.strokes} />
        </div>
      ))}
    </div>
  );
}
