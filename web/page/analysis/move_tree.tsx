import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badge } from "../board/token";
import type { Game, Side } from "../engine/protocol";
import type { KeptReview } from "../state/kept_game";
import { other } from "../state/match";
import { along, type Branch, type Study, startsWith } from "../state/study";

export const VERDICT_SIGNS = { ok: "", mistake: "?", blunder: "??" };

interface MoveTreeProps {
  game: Game;
  study: Study;
  firstMover: Side;
  review: KeptReview | null;
  onChange: (study: Study) => void;
}

/** The main line, with each variation set in after the move that it replaces. */
export function MoveTree({
  game,
  study,
  firstMover,
  review,
  onChange,
}: MoveTreeProps): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const shown = study.path.join();
  useLayoutEffect(() => {
    const current = shown && scroller.current?.querySelector<HTMLElement>("[aria-current]");
    const top = current ? current.offsetTop - (scroller.current?.clientHeight ?? 0) / 2 : 0;
    scroller.current?.scrollTo({ top });
  }, [shown]);

  const button = (path: string[]): JSX.Element => {
    const ply = path.length - 1;
    const judged = review && startsWith(review.moves, path) ? review.found?.moves[ply] : undefined;
    const sign = VERDICT_SIGNS[judged?.verdict ?? "ok"];
    return (
      <button
        type="button"
        aria-current={path.join() === shown || undefined}
        tabIndex={path.join() === shown || (!shown && ply === 0) ? 0 : -1}
        onClick={() => onChange(along(study, path))}
      >
        <small>{ply + 1}</small>{" "}
        <Badge game={game} side={ply % 2 === 0 ? firstMover : other(firstMover)} /> {path[ply]}
        {sign && judged?.proved && <b title={`A proved ${judged.verdict}`}>{sign}</b>}
        {sign && !judged?.proved && (
          <span class="estimated" title={`A ${judged?.verdict}, by estimate`}>
            ({sign})
          </span>
        )}
      </button>
    );
  };
  const moves = ([main, ...variations]: Branch[], before: string[]): JSX.Element | undefined =>
    main && (
      <Fragment key={main.name}>
        {button([...before, main.name])}
        {variations.map((variation) => (
          <div key={variation.name} class="variation">
            {moves([variation], before)}
          </div>
        ))}
        {moves(main.next, [...before, main.name])}
      </Fragment>
    );

  return (
    <section ref={scroller} class="tree grows" aria-label="Moves">
      {moves(study.tree, []) ?? (
        <p class="aside">Play on the board, or paste a game under Share.</p>
      )}
    </section>
  );
}
