import type { JSX } from "preact";
import { Badge } from "../board/token";
import type { MatchReport, Side } from "../engine/protocol";
import { HUMAN, newMatch, other } from "../state/match";
import { type ScreenProps, toReview } from "../state/place";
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

export function Ending(
  props: ScreenProps & { report: MatchReport; isNewBest: boolean },
): JSX.Element {
  const { place, change, report, isNewBest } = props;
  const { game, match } = place;
  const winner = report.view.result === "draw" ? null : report.view.result;
  const personWon = winner && match.players[winner] === HUMAN;
  const score =
    winner && timesText(report, winner) ? `, and scores ${report.score?.toFixed(2)}` : "";
  return (
    <section class="ending">
      <h2>{winner ? `${winner.toUpperCase()} wins${score}` : "A draw"}</h2>
      {isNewBest && <p>A personal best!</p>}
      {personWon && match.unranked && <p>This game is not ranked: {match.unranked}.</p>}
      {[game.first, other(game.first)]
        .filter((side) => timesText(report, side))
        .map((side) => (
          <p key={side} class="aside">
            <Badge side={side} /> {timesText(report, side)}
          </p>
        ))}
      <div class="actions">
        <button
          type="button"
          class="primary"
          disabled={match.moves.length === 0}
          onClick={() => change(toReview(place))}
        >
          Review the game
        </button>
        <button type="button" onClick={() => change({ match: newMatch(match.players) })}>
          Play again
        </button>
      </div>
    </section>
  );
}
