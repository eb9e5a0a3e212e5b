import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/board";
import type { MoveValue } from "../board/scene";
import { Badge } from "../board/token";
import type { Findings, Side } from "../engine/protocol";
import { useAnswer } from "../engine/use_answer";
import { HelpTool } from "../help/help";
import { Toggle, Tool } from "../shell/controls";
import { Frame } from "../shell/frame";
import { ShareTool } from "../shell/share";
import { latestMoveText, resultText } from "../shell/words";
import { hasMatch, NO_MOVES } from "../state/kept_game";
import { defaultOpponent, HUMAN, historyText, personAgainst } from "../state/match";
import { giveUpRanking, isRankingAtStake, playFrom } from "../state/playing";
import { along, lineOnShow, type Study, sameLine, toSibling } from "../state/study";
import { analyse, showStudy } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { bestMoveOf, Evaluation, lineWorthShowing } from "./evaluation";
import { MoveTree } from "./move_tree";
import { ReviewPanel } from "./review_panel";
import { useKeys } from "./use_keys";
import "./analysis.css";

/** A glance comes at once, and ever deeper looks replace it. The last takes many minutes. */
const EFFORTS = [
  { simulations: 100, nodes: 0 },
  { simulations: 1500, nodes: 4000 },
  { simulations: 8000, nodes: 40_000 },
  { simulations: 25_000, nodes: 400_000 },
  { simulations: 60_000, nodes: 3_000_000 },
  { simulations: 120_000, nodes: 20_000_000 },
  { simulations: 200_000, nodes: 150_000_000 },
];

const provesEveryMove = ({ moves }: Findings): boolean =>
  moves.every(({ value }) => value !== "unknown");

function valuesOf(findings: Findings): Map<string, MoveValue> {
  const best = bestMoveOf(findings);
  return new Map(
    findings.moves.flatMap(({ move, chances, value }) =>
      chances ? [[move, { chances, value, isBest: move === best }]] : [],
    ),
  );
}

export function AnalysisScreen({ tab, place }: ScreenProps): JSX.Element {
  const { game, played, studied, path } = place;
  const { start, title } = studied;
  const study: Study = { tree: studied.tree, path };
  const [shown, setShown] = useState({ Values: true, Line: true, Threats: true });
  const ranked = hasMatch(studied) && isRankingAtStake(studied.match) ? studied : undefined;

  const here = { game: game.name, history: historyText({ start, moves: path }) };
  const { answer: view, fresh } = useAnswer("position", [here]);
  const isOpen = fresh && !view?.result;
  const efforts = isOpen && !ranked ? EFFORTS : [];
  const analysis = useAnswer(
    "analyze",
    efforts.map((effort) => ({ ...here, ...effort, every_move: true })),
    provesEveryMove,
  );
  const findings = analysis.fresh ? analysis.answer : undefined;

  const line = lineOnShow(study);
  const show = (next: Study): void => showStudy(tab, next);
  const goTo = (plies: number) => (): void => show(along(study, line, plies));
  const play = (move: string): void => show(along(study, [...path, move]));
  const playOn = (moves: string[], person: Side): void => {
    if (hasMatch(studied) && sameLine(studied.match.moves, moves)) {
      tab.go({ screen: "play", played: studied });
      return;
    }
    const robot = Object.values(played.match.players).find((player) => player !== HUMAN);
    playFrom(tab, { start, moves }, personAgainst(robot ?? defaultOpponent(game), person)).catch(
      ({ message }: Error) => tab.report(`Sorry: ${message}.`),
    );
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
    <strong>{resultText(game, view)}</strong>
  ) : (
    view && (
      <>
        <Badge game={game} side={view.mover} /> <strong>to move.</strong>{" "}
        {latestMoveText(game, view) || "Try moves for both sides."}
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
      <ShareTool tab={tab} place={place} view={view} onPaste={(moves) => analyse(tab, moves)} />
      <HelpTool game={game} />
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
      {title && <p class="study-title">{title}</p>}
      {ranked && (
        <section>
          <p>You are still playing this game. With the engine's help, a win is not ranked.</p>
          <div class="actions">
            <button type="button" class="primary" onClick={() => giveUpRanking(tab, ranked)}>
              Analyse it anyway
            </button>
          </div>
        </section>
      )}
      {view && !ranked && <Evaluation game={game} view={view} analysis={analysis} onMove={play} />}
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
          game={game}
          study={study}
          firstMover={view.steps[0]?.side ?? view.mover}
          review={studied.review}
          onChange={show}
        />
      )}
      {!ranked && (
        <ReviewPanel tab={tab} place={place} study={study} onChange={show} onRetry={playOn} />
      )}
      <section class="actions">
        <button
          type="button"
          aria-disabled={!isOpen}
          onClick={() => isOpen && view && playOn(path, view.mover)}
        >
          Play from here
        </button>
        <button type="button" onClick={() => analyse(tab, NO_MOVES)}>
          Clear the board
        </button>
      </section>
    </Frame>
  );
}
