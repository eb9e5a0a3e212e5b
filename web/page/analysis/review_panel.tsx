import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Badge } from "../board/token";
import type { ReviewedMove, Side } from "../engine/protocol";
import { capitalised, lineText, standingText } from "../shell/words";
import { along, lineOnShow, type Study, startsWith } from "../state/study";
import {
  askForReview,
  deepenReview,
  isReviewCurrent,
  REVIEW_SECONDS,
  wantsALook,
} from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { ReviewGraph } from "./review_graph";

interface ReviewPanelProps extends ScreenProps {
  study: Study;
  onChange: (study: Study) => void;
  onRetry: (moves: string[], person: Side) => void;
}

interface MistakeProps extends ReviewPanelProps {
  mistake: ReviewedMove;
  /** The moves before it. */
  before: string[];
  heading: string;
}

function Mistake({
  mistake,
  before,
  heading,
  place,
  study,
  onChange,
  onRetry,
}: MistakeProps): JSX.Element {
  const { move, player, proved, better_line, punishment } = mistake;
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
          <small>{played.length}</small> <Badge game={place.game} side={player} />{" "}
          <strong>{move}</strong> {heading}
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

/** Keeps the review of the game on show deepening, and gives the reason if it cannot. */
function useDeepening({ tab, place: { studied } }: ScreenProps): string | undefined {
  const { id, review } = studied;
  const look = wantsALook(studied) ? `${id} ${review?.moves} ${review?.looks}` : null;
  const [failure, setFailure] = useState<{ look: string; message: string }>();
  useLayoutEffect(() => {
    if (look === null) return;
    const looking = new AbortController();
    deepenReview(tab, looking.signal).catch(({ message }: Error) => setFailure({ look, message }));
    return () => looking.abort();
  }, [tab, look]);
  return failure?.look === look ? failure.message : undefined;
}

export function ReviewPanel(props: ReviewPanelProps): JSX.Element | null {
  const { tab, place, study, onChange } = props;
  const { game, studied } = place;
  const { moves: reviewed = [], found = null, looks = 0 } = studied.review ?? {};
  const line = lineOnShow(study);
  const error = useDeepening(props);
  const isBusy = wantsALook(studied) && !error;
  const section = useRef<HTMLElement>(null);
  // On a phone it lies below the board.
  const stage = studied.review && `${studied.id} ${reviewed} ${!found}`;
  useLayoutEffect(() => {
    if (stage) section.current?.scrollIntoView({ block: "nearest" });
  }, [stage]);
  if (line.length === 0) return null;
  const mistakes = found?.moves.flatMap((mistake, ply) =>
    mistake.verdict === "ok" ? [] : [{ mistake, ply }],
  );
  return (
    <section ref={section} class="review" aria-label="Review" aria-busy={isBusy}>
      {found && !isReviewCurrent(studied) && (
        <p class="aside">
          This review is of the moves {reviewed.join(" ")}, and not of the game as it stands.
        </p>
      )}
      {found?.defeat && (
        <p>
          <strong>{found.defeat}</strong>
        </p>
      )}
      {isBusy && (
        <p class="aside">
          {found
            ? `Looking for a proof, for up to ${REVIEW_SECONDS[looks]} seconds (look ${looks + 1} of ${REVIEW_SECONDS.length})…`
            : "Reviewing the game…"}
        </p>
      )}
      {error && <p>Sorry: {error}.</p>}
      {found && (
        <ReviewGraph
          review={found}
          game={game}
          plies={startsWith(reviewed, study.path) ? study.path.length : null}
          onPick={(plies) => onChange(along(study, reviewed, plies))}
        />
      )}
      {mistakes?.length === 0 && !found?.defeat && (
        <p>No move changed the likely result. Step back to see the threats.</p>
      )}
      <ul>
        {mistakes?.map(({ mistake, ply }) => (
          <Mistake
            key={ply}
            {...props}
            mistake={mistake}
            before={reviewed.slice(0, ply)}
            heading={
              found?.losing_turn === ply + 1
                ? `${found.losing_turn_proved ? "Lost" : "Probably lost"} the game`
                : capitalised(mistake.verdict)
            }
          />
        ))}
      </ul>
      {!startsWith(reviewed, line) && (
        <button type="button" onClick={() => askForReview(tab, studied, line)}>
          {studied.review ? "Review this line instead" : "Review the game"}
        </button>
      )}
    </section>
  );
}
