import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Tool } from "../shell/controls";
import { FIRST_ANGLE, type Point, project, turned } from "./projection";
import { type CellLook, classesOf, type PictureProps } from "./scene";
import { ghostOf, Piece } from "./token";
import "./cube.css";

const PIXELS_TO_START_A_DRAG = 5;
const RADIANS_A_PIXEL = 0.008;
const BUTTON_TURN = Math.PI / 8;
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
] as const;

const pointsText = (points: Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(" ");

/** The box, for the eye and the pointer. The layers beside it serve the keyboard. */
export function Cube({ game, picture, onPoint, onPick }: PictureProps): JSX.Element {
  const [angle, setAngle] = useState(FIRST_ANGLE);
  const grip = useRef<Point | null>(null);
  const { at, layerGap, viewBox } = project(game, angle);

  const placeOf = (cell: number): [number, number, number] => game.cells[cell]?.at ?? [0, 0, 0];
  const centre = (cell: number): Point => at(...placeOf(cell));
  const tile = (cell: number): Point[] => {
    const [layer, row, column] = placeOf(cell);
    return CORNERS.map(([down, right]) => at(layer, row + down - 0.5, column + right - 0.5));
  };
  const plate = (layer: number): Point[] =>
    CORNERS.map(([down, right]) => at(layer, down * game.rows - 0.5, right * game.columns - 0.5));
  const fallTo = ({ index }: CellLook): number =>
    game.gravity ? (game.layers - 0.6 - placeOf(index)[0]) * layerGap : 0;
  const farthestFirst = [...picture.cells].sort(
    (one, two) =>
      placeOf(one.index)[0] - placeOf(two.index)[0] || centre(one.index).y - centre(two.index).y,
  );

  const drag = (event: JSX.TargetedPointerEvent<SVGSVGElement>): void => {
    if (!grip.current || event.buttons === 0) return;
    const right = event.clientX - grip.current.x;
    const down = event.clientY - grip.current.y;
    const isTurning = event.currentTarget.hasPointerCapture(event.pointerId);
    if (!isTurning && Math.hypot(right, down) < PIXELS_TO_START_A_DRAG) return;
    // The capture also keeps the drag's end from being a click on a cell.
    event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = { x: event.clientX, y: event.clientY };
    setAngle((old) => turned(old, right * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL));
  };
  const turn = (right: number) => (): void => setAngle(turned(angle, right, 0));

  return (
    <div class="cube">
      <svg
        viewBox={viewBox}
        role="img"
        aria-label="The board as a cube. The layers that follow have the same cells."
        onPointerDown={({ clientX, clientY }) => {
          grip.current = { x: clientX, y: clientY };
        }}
        onPointerMove={drag}
      >
        {CORNERS.map((corner, index) => (
          <polyline
            key={corner}
            class="post"
            points={pointsText([0, game.layers - 1].flatMap((layer) => plate(layer)[index] ?? []))}
          />
        ))}
        {picture.cells.map((look) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: each has a button in the layers
          <polygon
            key={look.index}
            class={classesOf(look)}
            points={pointsText(tile(look.index))}
            onPointerEnter={() => onPoint(look.index)}
            onPointerLeave={() => onPoint(null)}
            onClick={() => onPick(look.index)}
          />
        ))}
        {Array.from({ length: game.layers }, (_, layer) => (
          <polygon key={layer} class="rim" points={pointsText(plate(layer))} />
        ))}
        {picture.strokes.map(({ kind, cells }) => (
          <polyline
            key={`${kind}${cells}`}
            class={`stroke ${kind}`}
            points={pointsText(cells.map(centre))}
          />
        ))}
        {farthestFirst.map((look) => {
          const { x, y } = centre(look.index);
          return (
            <g key={look.index} class="figure" transform={`translate(${x} ${y}) scale(0.85)`}>
              {look.mark ? (
                <Piece look={look} mark={look.mark} fall={fallTo(look)} />
              ) : (
                ghostOf(look)
              )}
            </g>
          );
        })}
      </svg>
      <div class="turners">
        <Tool icon="left" label="Turn the cube left" iconOnly onClick={turn(-BUTTON_TURN)} />
        <span>Drag to turn</span>
        <Tool icon="right" label="Turn the cube right" iconOnly onClick={turn(BUTTON_TURN)} />
      </div>
    </div>
  );
}
