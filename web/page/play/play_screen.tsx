import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/board";
import { Badge } from "../board/token";
import type { Game, View } from "../engine/protocol";
import { HelpTool } from "../help/help";
import { Toggle, Tool } from "../shell/controls";
import { Frame } from "../shell/frame";
import { ShareTool } from "../shell/share";
import { latestMoveText, resultText } from "../shell/words";
import { HUMAN, isWatched, other, type Players, playersOf } from "../state/match";
import { playFrom, setPaused, startMatch } from "../state/playing";
import { reviewMatch } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { BestScores } from "./best_scores";
import { Ending, scoreText } from "./ending";
import { Log } from "./log";
import { Seats } from "./seats";
import { type MatchControls, useMatch } from "./use_match";
import "./play.css";

function hintText(hint: MatchControls["hint"]): string | undefined {
  if (!hint) return undefined;
  if (hint === "coming") return "Looking for a hint…";
  const proof = hint.value === "unknown" ? "" : ` The position is a proved ${hint.value} for you.`;
  return `Hint: ${hint.step.name}.${proof}`;
}

function turnText(game: Game, players: Players, view: View, paused: boolean): string {
  const player = players[view.mover];
  if (player !== HUMAN)
    return paused
      ? "Paused. Choose Go on to watch the robots play."
      : `${playersOf(game).get(player)} is thinking…`;
  return players[other(view.mover)] === HUMAN ? "to move." : "Your move.";
}

export function PlayScreen({ tab, place }: ScreenProps): JSX.Element {
  const { game, played } = place;
  const { match } = played;
  const [showsThreats, setShowsThreats] = useState(false);
  const [quiet, setQuiet] = useState(tab.library.look.read().quiet ?? false);
  const controls = useMatch({ tab, place });
  const { report, hint, isPersonsTurn, problem } = controls;
  const view = report?.view;
  const watched = isWatched(match.players);
  const paused = watched && match.isPaused;

  const status = report?.view.result ? (
    <>
      <strong>{resultText(game, report.view)}</strong>{" "}
      {scoreText(report) && `Score: ${scoreText(report)}.`}
    </>
  ) : (
    view && (
      <>
        <Badge game={game} side={view.mover} />{" "}
        <strong>{hintText(hint) ?? turnText(game, match.players, view, paused)}</strong>{" "}
        {!hint && (latestMoveText(game, view) || game.rule)}
      </>
    )
  );
  const tools = (
    <>
      <Tool icon="new" label="New game" onClick={() => startMatch(tab, match.players)} />
      {watched ? (
        <Tool
          icon={paused ? "resume" : "pause"}
          label={paused ? "Go on" : "Pause"}
          onClick={() => setPaused(tab, !paused)}
        />
      ) : (
        <Tool
          icon="undo"
          label="Undo"
          disabled={!view?.steps.some((step) => match.players[step.side] === HUMAN)}
          onClick={controls.undo}
        />
      )}
      {view?.result ? (
        <Tool
          icon="solution"
          label="Review"
          isSuggested
          disabled={match.moves.length === 0}
          onClick={() => reviewMatch(tab)}
        />
      ) : (
        <Tool
          icon="hint"
          label="Hint"
          disabled={!isPersonsTurn || !!hint}
          onClick={controls.askForHint}
        />
      )}
      <ShareTool
        tab={tab}
        place={place}
        view={view}
        onPaste={(moves) => playFrom(tab, moves, match.players)}
      />
      <HelpTool game={game} />
    </>
  );
  const board = view && (
    <Board
      game={game}
      scene={{ view, showsThreats, hint: hint === "coming" ? undefined : hint?.step }}
      onMove={isPersonsTurn ? controls.move : undefined}
    />
  );
  const setRemarks = (on: boolean): void => {
    tab.library.look.update({ quiet: !on });
    setQuiet(!on);
  };

  return (
    <Frame status={problem ? `Sorry: ${problem}.` : status} board={board} tools={tools}>
      {report?.view.result && (
        <Ending tab={tab} place={place} report={report} isNewBest={controls.isNewBest} />
      )}
      <Seats tab={tab} place={place} />
      {report && <Log game={game} report={report} hasRemarks={!quiet && !watched} />}
      <section class="toggles">
        <Toggle label="Show threats" on={showsThreats} onChange={setShowsThreats} />
        <Toggle label="Robot's remarks" on={!quiet} onChange={setRemarks} />
      </section>
      <BestScores tab={tab} place={place} />
    </Frame>
  );
}
