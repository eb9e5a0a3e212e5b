import type { JSX } from "preact";
import { AnalysisScreen } from "./analysis/analysis_screen";
import { PlayScreen } from "./play/play_screen";
import { PuzzleScreen } from "./puzzles/puzzle_screen";
import { Header } from "./shell/header";
import { usePlace } from "./state/use_place";

const SCREEN_COMPONENTS = { play: PlayScreen, analysis: AnalysisScreen, puzzles: PuzzleScreen };

export function App(): JSX.Element {
  const { games, place, problem, change, dismissProblem } = usePlace();
  const Screen = SCREEN_COMPONENTS[place?.screen ?? "play"];
  return (
    <>
      {place && <Header games={games} place={place} change={change} />}
      {problem && (
        <div class="notice" role="alert">
          <p>{problem}</p>
          <button type="button" onClick={dismissProblem}>
            Dismiss
          </button>
        </div>
      )}
      {place && <Screen key={place.game.name} place={place} change={change} />}
    </>
  );
}
