import type { JSX } from "preact";
import type { Game } from "../engine/protocol";
import { pointsOf } from "../shell/words";
import type { CellLook, MoveValue } from "./scene";
import { ghostOf, Piece } from "./token";

const SIDE = 26;

/** The mover's points in percent, or the initial of a proved value. */
function ValueFace(props: { value: MoveValue; isShifted: boolean }): JSX.Element {
  const {
    value: { value, chances },
    isShifted,
  } = props;
  const points = pointsOf(chances);
  const isProved = value !== "unknown";
  return (
    <g class={`value ${value}`}>
      <rect x="-13" y="-13" width={SIDE} height={SIDE} opacity={isProved ? 1 : points ** 2} />
      <text y={isShifted ? 3 : 0}>
        {isProved ? value[0]?.toUpperCase() : `${Math.min(Math.round(100 * points), 99)}%`}
      </text>
    </g>
  );
}

/** What a cell of the flat board holds. */
export function CellFace({ game, look }: { game: Game; look: CellLook }): JSX.Element {
  const { mark, move, value } = look;
  const row = game.cells[look.index]?.at[1] ?? 0;
  const fall = game.gravity && game.layers === 1 ? (row + 0.5) * SIDE : 0;
  const ghost = ghostOf(look);
  return (
    <svg class="face" viewBox={`-13 -13 ${SIDE} ${SIDE}`} aria-hidden="true">
      {mark && <Piece look={look} mark={mark} fall={fall} />}
      {value && <ValueFace value={value} isShifted={!!ghost} />}
      {move && game.gravity && (
        <text class="move-name" transform={value && "translate(-8 -9) scale(0.7)"}>
          {game.wild ? move.name.slice(0, -1) : move.name}
        </text>
      )}
      {ghost && <g transform={value && "translate(8 -8) scale(0.5)"}>{ghost}</g>}
    </svg>
  );
}
