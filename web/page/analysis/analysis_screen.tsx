import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/board";
import type { MoveValue } from "../board/scene";
import { Badge } from "../board/token";
import type { Findings, Side } from "../engine/protocol";
import { useAnswer } from "../engine/use_answer";
import { Toggle, Tool } from "../shell/controls";
import { Frame } from "../shell/frame";
import { ShareTool } from "../shell/share";
import { latestMoveText, resultText } from "../shell/words";
import { defaultOpponent, HUMAN, historyText, matchFrom, personAgainst } from "../state/match";
import type { ScreenProps } from "../state/place";
import { along, lineOnShow, type Study, studyOf, toSibling } from "../state/study";
import { bestMoveOf, Evaluation, lineWorthShowing } from "./evaluation";
import { KeyHelp, useKeys } from "./keys";
import { MoveTree } from "./move_tree";
import { ReviewPanel } from "./review_panel";
import "./analysis.css";

/** A glance comes at once, and deeper looks replace it. */
const EFFORTS = [
  { simulations: 100, nodes: 0 },
  { simulations: 1500, nodes: 4000 },
  { simulations: 8000, nodes: 40000 },
];

function valuesOf(findings: Findings): Map<string, MoveValue> {
  const best = bestMoveOf(findings);
  return new Map(
    findings.moves.flatMap(({ move, chances, value }) =>
      chances ? [[move, { chances, value, isBest: move === best }]] : [],
    ),
  );
}

export function AnalysisScreen({ place, change }: ScreenProps): JSX.Element {
  const { game, match, study } = place;
  const { start, path, reviewed } = study;
  const [shown, setShown] = useState({ Values: true, Line: true, Threats: true });

  const here = { game: game.name, history: historyText({ start, moves: path }) };
  const { answer: view, fresh } = useAnswer("position", here);
  const isOpen = fresh && !view?.result;
  const efforts = isOpen ? EFFORTS.map((effort) => ({ ...here, ...effort, every_move: true })) : [];
  const analysis = useAnswer("analyze", ...efforts);
  const findings = analysis.fresh ? analysis.answer : undefined;
  const review = useAnswer(
    "review",
    ...(reviewed ? [{ game: game.name, history: historyText({ start, moves: reviewed }) }] : []),
  );

  const line = lineOnShow(study);
  const show = (next: Study): void => change({ study: next });
  const goTo = (plies: number) => (): void => show(along(study, line, plies));
  const play = (move: string): void => show(along(study, [...path, move]));
  const playOn = (moves: string[], person: Side): void => {
    const robot = Object.values(match.players).find((player) => player !== HUMAN);
    const next = matchFrom({ start, moves }, personAgainst(robot ?? defaultOpponent(game), person));
    change({ screen: "play", match: next, study: { ...study, matchSeed: next.seed } });
  };
  useKeys({
    Home: goTo(0),
    ArrowLeft: goTo(path.length - 1),
    ArrowRight: goTo(path.length + 1),
    End: goTo(line.length),
    ArrowUp: () => show(toSibling(study, -1)),
    ArrowDown: () => show(toSibling(study, 1)),
    "Shift+ArrowRight": () => findings && play(bestMoveOf(findings)),
  });

  const status = view?.result ? (
    <strong>{resultText(view)}</strong>
  ) : (
    view && (
      <>
        <Badge side={view.mover} /> <strong>to move.</strong>{" "}
        {latestMoveText(view) || "Try moves for both sides."}
      </>
    )
  );
  const [atStart, atEnd] = [path.length === 0, path.length === line.length];
  const tools = (
    <>
      <Tool icon="first" label="Start" disabled={atStart} onClick={goTo(0)} />
      <Tool icon="back" label="Back" disabled={atStart} onClick={goTo(path.length - 1)} />
      <Tool icon="forward" label="Next" disabled={atEnd} onClick={goTo(path.length + 1)} />
      <Tool icon="last" label="End" disabled={atEnd} onClick={goTo(line.length)} />
      <ShareTool game={game} view={view} onPaste={(moves) => show(studyOf(moves))} />
    </>
  );
  const board = view && (
    <Board
      game={game}
      scene={{
        view,
        values: findings && shown.Values ? valuesOf(findings) : undefined,
        sequence: findings && shown.Line ? lineWorthShowing(findings) : undefined,
        showsThreats: shown.Threats,
      }}
      onMove={isOpen ? ({ name }) => play(name) : undefined}
    />
  );

  return (
    <Frame status={status} board={board} tools={tools}>
      {study.title && <p class="study-title">{study.title}</p>}
      {view && <Evaluation game={game} view={view} analysis={analysis} onMove={play} />}
      <section class="toggles" aria-label="Drawn on the board">
        {Object.entries(shown).map(([label, on]) => (
          <Toggle
            key={label}
            label={label}
            on={on}
            onChange={(next) => setShown({ ...shown, [label]: next })}
          />
        ))}
      </section>
      {view && (
        <MoveTree
          study={study}
          firstMover={view.steps[0]?.side ?? view.mover}
          review={review.fresh ? review.answer : undefined}
          onChange={show}
        />
      )}
      <ReviewPanel game={game} study={study} review={review} onChange={show} onRetry={playOn} />
      <section class="actions">
        <button type="button" disabled={!isOpen} onClick={() => view && playOn(path, view.mover)}>
          Play from here
        </button>
        <button type="button" onClick={() => show(studyOf({ start: "", moves: [] }))}>
          Clear the board
        </button>
      </section>
      <KeyHelp />
    </Frame>
  );
}
