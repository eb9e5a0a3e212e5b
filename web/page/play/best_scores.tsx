import type { JSX } from "preact";
import type { ScreenProps } from "../state/tab";

export function BestScores({ tab, place: { game } }: ScreenProps): JSX.Element | null {
  const scores = tab.library.scores.read().scores.filter((entry) => entry.game === game.name);
  if (scores.length === 0) return null;
  return (
    <details>
      <summary>Your best scores</summary>
      <table class="figures">
        <thead>
          <tr>
            <th>Against</th>
            <th>Date</th>
            <th>Turns</th>
            <th>Score</th>
          </tr>
        </thead>
        <tbody>
          {scores
            .sort((one, two) => two.score - one.score)
            .map(({ opponent, date, turns, score }) => (
              <tr key={opponent}>
                <td>{opponent}</td>
                <td>{new Date(date).toLocaleDateString()}</td>
                <td>{turns}</td>
                <td>{score.toFixed(2)}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </details>
  );
}
