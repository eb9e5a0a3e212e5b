import type { JSX } from "preact";
import type { Game, Review, Side, Standing } from "../engine/protocol";
import { other } from "../state/match";
import { sharesOf } from "./evaluation";
import { VERDICT_SIGNS } from "./move_tree";

const WIDTH = 320;
const HEIGHT = 84;
const MARGIN = 10;

interface ReviewGraphProps {
  review: Review;
  game: Game;
  /** How many plies are on show, unless a variation is. */
  plies: number | null;
  onPick: (plies: number) => void;
}

/** The first side's points after each ply. Where a value is proved, the line is solid. */
export function ReviewGraph({
  review: { moves },
  game: { first, titles },
  plies,
  onPick,
}: ReviewGraphProps): JSX.Element {
  const step = (WIDTH - 3 * MARGIN) / moves.length;
  const point = (standing: Standing, mover: Side, turn: number) => {
    const shares = sharesOf(standing, mover);
    const y = MARGIN + (HEIGHT - 2 * MARGIN) * (1 - shares[first] - shares.draw / 2);
    return { x: 2 * MARGIN + turn * step, y, isProved: standing.value !== "unknown", turn };
  };
  const points = [
    ...moves.slice(0, 1).map(({ before, player }) => point(before, player, 0)),
    ...moves.map(({ after, player }, ply) => point(after, player, ply + 1)),
  ];
  const middle = HEIGHT / 2;
  const area = `M${2 * MARGIN},${middle}${points.map(({ x, y }) => `L${x},${y}`).join("")}V${middle}Z`;
  const pick = ({ currentTarget, clientX }: JSX.TargetedPointerEvent<SVGSVGElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.round((((clientX - left) / width) * WIDTH - 2 * MARGIN) / step));
  };
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="Each side's chances through the game. The list of mistakes follows."
      onPointerUp={pick}
    >
      {[first, other(first)].map((side, half) => (
        <svg
          key={side}
          y={half * middle}
          height={middle}
          width={WIDTH}
          viewBox={`0 ${half * middle} ${WIDTH} ${middle}`}
          aria-hidden="true"
        >
          <path class={`area ${side}`} d={area} />
          <text x={MARGIN / 2} y={half === 0 ? MARGIN + 4 : HEIGHT - MARGIN + 4}>
            {titles[side].at(-1)}
          </text>
        </svg>
      ))}
      <path class="axis" d={`M${2 * MARGIN},${middle}H${WIDTH - MARGIN}`} />
      {plies !== null && <path class="cursor" d={`M${points[plies]?.x},0V${HEIGHT}`} />}
      {points.slice(1).map(({ x, y, isProved, turn }, ply) => (
        <path
          key={turn}
          class={isProved && points[ply]?.isProved ? "course" : "course estimated"}
          d={`M${points[ply]?.x},${points[ply]?.y}L${x},${y}`}
        />
      ))}
      {points.slice(1).map(({ x, y, turn }, ply) => {
        const sign = VERDICT_SIGNS[moves[ply]?.verdict ?? "ok"];
        return (
          sign && (
            <g
              key={turn}
              class={moves[ply]?.proved ? "slip" : "slip estimated"}
              transform={`translate(${x} ${y})`}
            >
              <circle r="6.5" />
              <text>{sign}</text>
            </g>
          )
        );
      })}
    </svg>
  );
}
