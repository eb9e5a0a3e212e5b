import type { JSX } from "preact";
import { Token } from "../board/token";
import type { Game } from "../engine/protocol";
import "./help.css";

const CELL = 24;
const GAP = 14;

/** One of the lines that slant in the most directions, since those are the hardest to see. */
function sampleLine({ lines, cells }: Game): number[] {
  const slants = ([one = 0, two = 0]: number[]): number =>
    cells[one]?.at.filter((at, axis) => at !== cells[two]?.at[axis]).length ?? 0;
  const most = Math.max(...lines.map(slants));
  const slanted = lines.filter((line) => slants(line) === most);
  return slanted[Math.floor(slanted.length / 2)] ?? [];
}

function LinePicture({ game }: { game: Game }): JSX.Element {
  const line = sampleLine(game);
  const layerWidth = game.columns * CELL + GAP;
  const cubeHeight = game.rows * CELL + GAP;
  const [width, height] = [game.layers * layerWidth - GAP + 2, game.cubes * cubeHeight - GAP + 2];
  return (
    <svg viewBox={`-1 -1 ${width} ${height}`} aria-hidden="true">
      {game.cells.map(({ name, at: [layer, row, column] }, index) => (
        <g
          key={`${name} ${layer} ${row}`}
          transform={`translate(${(layer % game.layers) * layerWidth + (column + 0.5) * CELL} ${Math.floor(layer / game.layers) * cubeHeight + (row + 0.5) * CELL})`}
        >
          <rect x={-CELL / 2} y={-CELL / 2} width={CELL} height={CELL} />
          {line.includes(index) && <Token mark={game.first} />}
        </g>
      ))}
    </svg>
  );
}

function captionOf(game: Game): string {
  if (game.cubes > 1)
    return "A line runs straight or diagonally, within a cube or, like this one, from cube to cube. Each row of this picture is a cube, with its bottom layer on the left.";
  if (game.layers > 1)
    return "A line runs straight or diagonally, within a layer or, like this one, through the layers. The bottom layer is on the left.";
  return "A line runs along a row, down a column or diagonally.";
}

export function Rules({ game }: { game: Game }): JSX.Element {
  return (
    <div class="rules">
      <p>
        {game.turn_rule} {game.rule}
      </p>
      <figure>
        <LinePicture game={game} />
        <figcaption class="aside">{captionOf(game)}</figcaption>
      </figure>
    </div>
  );
}
