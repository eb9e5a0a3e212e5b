import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badge } from "../board/token";
import type { Game, ReviewedMove, Side } from "../engine/protocol";
import type { Asked } from "../engine/use_answer";
import { capitalised, lineText, standingText } from "../shell/words";
import { along, lineOnShow, type Study, startsWith } from "../state/study";
import { ReviewGraph } from "./review_graph";

interface ReviewPanelProps {
  game: Game;
  study: Study;
  review: Asked<"review">;
  onChange: (study: Study) => void;
  onRetry: (moves: string[], person: Side) => void;
}

interface MistakeProps extends Pick<ReviewPanelProps, "study" | "onChange" | "onRetry"> {
  mistake: ReviewedMove;
  /** The moves before it. */
  before: string[];
  lostTheGame: boolean;
}

function Mistake({
  mistake,
  before,
  lostTheGame,
  study,
  onChange,
  onRetry,
}: MistakeProps): JSX.Element {
  const { move, player, verdict, proved, better_line, punishment } = mistake;
  const played = [...before, move];
  const isOnShow = study.path.join() === played.join();
  const variation = (label: string, from: string[], line: string[]): JSX.Element | false =>
    line.length > 0 && (
      <button
        type="button"
        class="line"
        onClick={() => onChange(along(study, [...from, ...line], from.length + 1))}
      >
        {label}: {lineText(line)}
      </button>
    );
  return (
    <li>
      <button
        type="button"
        class="summary"
        aria-expanded={isOnShow}
        onClick={() => onChange(along(study, played))}
      >
        <span>
          <small>{played.length}</small> <Badge side={player} /> <strong>{move}</strong>{" "}
          {lostTheGame ? `${proved ? "Lost" : "Likely lost"} the game` : capitalised(verdict)}
        </span>
        <small>
          {standingText(mistake.before)} → {standingText(mistake.after)},{" "}
          {proved ? "proved" : "estimated"}
        </small>
      </button>
      <button type="button" onClick={() => onRetry(before, player)}>
        Retry<span class="unseen"> turn {played.length}</span>
      </button>
      {isOnShow && variation("Better", before, better_line)}
      {isOnShow && variation("Punished by", played, punishment)}
    </li>
  );
}

export function ReviewPanel(props: ReviewPanelProps): JSX.Element | null {
  const { game, study, review, onChange } = props;
  const line = lineOnShow(study);
  const reviewed = study.reviewed ?? [];
  const found = review.fresh ? review.answer : undefined;
  const section = useRef<HTMLElement>(null);
  // On a phone it lies below the board.
  useLayoutEffect(() => {
    if (found || review.busy) section.current?.scrollIntoView({ block: "nearest" });
  }, [found, review.busy]);
  if (line.length === 0) return null;
  const mistakes = found?.moves.flatMap((mistake, ply) =>
    mistake.verdict === "ok" ? [] : [{ mistake, ply }],
  );
  return (
    <section ref={section} class="review" aria-label="Review" aria-busy={review.busy}>
      {review.busy && <p>Reviewing the game…</p>}
      {review.error && <p>Sorry: {review.error}.</p>}
      {found && (
        <ReviewGraph
          review={found}
          first={game.first}
          plies={startsWith(reviewed, study.path) ? study.path.length : null}
          onPick={(plies) => onChange(along(study, reviewed, plies))}
        />
      )}
      {mistakes?.length === 0 && (
        <p>No move changed the likely result. Step back to see the threats.</p>
      )}
      <ul>
        {mistakes?.map(({ mistake, ply }) => (
          <Mistake
            key={ply}
            {...props}
            mistake={mistake}
            before={reviewed.slice(0, ply)}
            lostTheGame={found?.losing_turn === ply + 1}
          />
        ))}
      </ul>
      {!startsWith(reviewed, line) && (
        <button type="button" onClick={() => onChange({ ...study, reviewed: line })}>
          {study.reviewed ? "Review this line instead" : "Review the game"}
        </button>
      )}
    </section>
  );
}
