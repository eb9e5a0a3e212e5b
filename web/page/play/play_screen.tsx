import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/board";
import { Badge } from "../board/token";
import type { Game, View } from "../engine/protocol";
import { Toggle, Tool } from "../shell/controls";
import { Frame } from "../shell/frame";
import { ShareTool } from "../shell/share";
import { latestMoveText, playersOf, resultText } from "../shell/words";
import { HUMAN, matchFrom, newMatch, other, type Players } from "../state/match";
import { type ScreenProps, toReview } from "../state/place";
import { storedLook } from "../state/storage";
import { BestScores } from "./best_scores";
import { Ending } from "./ending";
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
  if (player !== HUMAN) return paused ? "Paused." : `${playersOf(game).get(player)} is thinking…`;
  return players[other(view.mover)] === HUMAN ? "to move." : "Your move.";
}

export function PlayScreen({ place, change }: ScreenProps): JSX.Element {
  const { game, match } = place;
  const [paused, setPaused] = useState(false);
  const [showsThreats, setShowsThreats] = useState(false);
  const [quiet, setQuiet] = useState(storedLook.read().quiet ?? false);
  const controls = useMatch({ place, change }, paused);
  const { report, hint, isWatched, isPersonsTurn, problem } = controls;
  const view = report?.view;

  const status = view?.result ? (
    <strong>{resultText(view)}</strong>
  ) : (
    view && (
      <>
        <Badge side={view.mover} />{" "}
        <strong>
          {hintText(hint) ?? turnText(game, match.players, view, isWatched && paused)}
        </strong>{" "}
        {!hint && (latestMoveText(view) || game.rule)}
      </>
    )
  );
  const tools = (
    <>
      <Tool
        icon="new"
        label="New game"
        onClick={() => change({ match: newMatch(match.players) })}
      />
      {isWatched ? (
        <Tool
          icon={paused ? "resume" : "pause"}
          label={paused ? "Go on" : "Pause"}
          onClick={() => setPaused(!paused)}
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
          disabled={match.moves.length === 0}
          onClick={() => change(toReview(place))}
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
        game={game}
        view={view}
        onPaste={(moves) => change({ match: matchFrom(moves, match.players) })}
      />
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
    storedLook.update({ quiet: !on });
    setQuiet(!on);
  };

  return (
    <Frame status={problem ? `Sorry: ${problem}.` : status} board={board} tools={tools}>
      {report?.view.result && (
        <Ending place={place} change={change} report={report} isNewBest={controls.isNewBest} />
      )}
      <Seats place={place} change={change} view={view} />
      {!quiet && !isWatched && report?.remark && !view?.result && (
        <p class="remark">“{report.remark}”</p>
      )}
      {report && <Log report={report} />}
      <section class="toggles">
        <Toggle label="Show threats" on={showsThreats} onChange={setShowsThreats} />
        <Toggle label="Robot's remarks" on={!quiet} onChange={setRemarks} />
      </section>
      <BestScores game={game} />
    </Frame>
  );
}
