import type { JSX } from "preact";
import { Badge } from "../board/token";
import type { MatchReport, Side } from "../engine/protocol";
import { HUMAN, other } from "../state/match";
import { startMatch } from "../state/playing";
import { reviewMatch } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { timedSteps } from "./log";

function timesText(report: MatchReport, side: Side): string | null {
  const times = timedSteps(report).flatMap((step) => (step.side === side && step.seconds) || []);
  if (times.length === 0) return null;
  const [total, fastest, slowest] = [
    times.reduce((sum, time) => sum + time),
    Math.min(...times),
    Math.max(...times),
  ].map((seconds) => seconds.toFixed(2));
  return `${total} s, fastest ${fastest}, slowest ${slowest}`;
}

/** The winner's score, unless the game came without times. */
export function scoreText(report: MatchReport): string | null {
  const { result } = report.view;
  const isTimed = result && result !== "draw" && timesText(report, result);
  return isTimed ? (report.score?.toFixed(2) ?? null) : null;
}

export function Ending(
  props: ScreenProps & { report: MatchReport; isNewBest: boolean },
): JSX.Element {
  const { tab, place, report, isNewBest } = props;
  const {
    game,
    played: { match },
  } = place;
  const winner = report.view.result === "draw" ? null : report.view.result;
  const personWon = winner && match.players[winner] === HUMAN;
  const score = scoreText(report) ? `, and scores ${scoreText(report)}` : "";
  return (
    <section class="ending">
      <h2>{winner ? `${game.titles[winner]} wins${score}` : "A draw"}</h2>
      {isNewBest && <p>A personal best!</p>}
      {personWon && match.unranked && <p>This game is not ranked: {match.unranked}.</p>}
      {[game.first, other(game.first)]
        .filter((side) => timesText(report, side))
        .map((side) => (
          <p key={side} class="aside">
            <Badge game={game} side={side} /> {timesText(report, side)}
          </p>
        ))}
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={match.moves.length === 0}
          onClick={() => reviewMatch(tab)}
        >
          Review the game
        </button>
        <button type="button" onClick={() => startMatch(tab, match.players)}>
          Play again
        </button>
      </div>
    </section>
  );
}
