// Marks, each drawn around the origin with a radius of 10.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game, Side } from "../engine/protocol";
import type { CellLook } from "./scene";

export function Token({ mark }: { mark: Side }): JSX.Element {
  return (
    <g class={`token ${mark}`}>
      <circle class="disc" r="10" />
      {mark === "x" ? (
        <path class="glyph" d="M-4-4l8 8M4-4l-8 8" />
      ) : (
        <circle class="glyph" r="4.6" />
      )}
    </g>
  );
}

/** A mark within text. */
export function MarkBadge({ mark }: { mark: Side }): JSX.Element {
  return (
    <svg class="badge" viewBox="-10 -10 20 20" role="img" aria-label={mark.toUpperCase()}>
      <Token mark={mark} />
    </svg>
  );
}

/** A side within text: its mark or, where both sides place both marks, its number. */
export function Badge({ game, side }: { game: Game; side: Side }): JSX.Element {
  if (!game.wild) return <MarkBadge mark={side} />;
  return (
    <svg
      class="badge numbered-side"
      viewBox="-10 -10 20 20"
      role="img"
      aria-label={game.titles[side]}
    >
      <rect x="-9" y="-9" width="18" height="18" rx="4" />
      <text>{side === game.first ? 1 : 2}</text>
    </svg>
  );
}

/** A mark on the board. It arrives from `fall` above, or else grows in place. */
export function Piece(props: { look: CellLook; mark: Side; fall: number }): JSX.Element {
  const { look, mark } = props;
  const group = useRef<SVGGElement>(null);
  const arrival = useRef(look.isLast ? props.fall : null);
  useLayoutEffect(() => {
    const fall = arrival.current;
    if (fall === null || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    group.current?.animate(
      { transform: [fall > 0 ? `translateY(${-fall}px)` : "scale(0.5)", "none"] },
      fall > 0
        ? { duration: 28 * Math.sqrt(fall), easing: "cubic-bezier(0.4, 0, 1, 0.7)" }
        : { duration: 130, easing: "ease-out" },
    );
  }, []);
  return (
    <g ref={group}>
      <Token mark={mark} />
      {look.isFinished && <circle class="ring finished" r="11" />}
      {look.isLast && <path class="ring last" d="M-12-7v-5h5M7-12h5v5M12 7v5h-5M-7 12h-5v-5" />}
    </g>
  );
}

/** A move to come: a square for X and a circle for O, with its number or a sign. */
export function Ghost({ mark, sign }: { mark: Side; sign: string | number }): JSX.Element {
  return (
    <g class={`ghost ${mark}`}>
      <rect x="-8.5" y="-8.5" width="17" height="17" rx={mark === "x" ? 3 : 8.5} />
      <text>{sign}</text>
    </g>
  );
}

export function ghostOf({ hint, coming, threats: [threat] }: CellLook): JSX.Element | undefined {
  if (hint) return <Ghost mark={hint} sign="?" />;
  if (coming) return <Ghost mark={coming.mark} sign={coming.number} />;
  return threat && <Ghost mark={threat} sign="!" />;
}
