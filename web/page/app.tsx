import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { AnalysisScreen } from "./analysis/analysis_screen";
import { GamesScreen } from "./games/games_screen";
import { StorageNotice } from "./games/storage_notice";
import { PlayScreen } from "./play/play_screen";
import { PuzzleScreen } from "./puzzles/puzzle_screen";
import { Header } from "./shell/header";
import type { Tab } from "./state/tab";

const SCREEN_COMPONENTS = {
  play: PlayScreen,
  analysis: AnalysisScreen,
  puzzles: PuzzleScreen,
  games: GamesScreen,
};

export function App({ tab }: { tab: Tab }): JSX.Element {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    tab.onChange = () => setChanges((count) => count + 1);
  }, [tab]);
  const place = tab.isOpen ? tab.place : undefined;
  const Screen = SCREEN_COMPONENTS[place?.screen ?? "play"];
  return (
    <>
      {place && <Header tab={tab} place={place} />}
      {tab.problem && (
        <div class="notice" role="alert">
          <p>{tab.problem}</p>
          <button type="button" onClick={() => tab.report(undefined)}>
            Dismiss
          </button>
        </div>
      )}
      {place && <StorageNotice tab={tab} place={place} />}
      {place && <Screen key={place.game.name} tab={tab} place={place} />}
    </>
  );
}
