import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { MatchAction, MatchReport, Step } from "../engine/protocol";
import { useAnswer, useEngine, useSignalFor } from "../engine/use_answer";
import { playersOf } from "../shell/words";
import { afterReport, HUMAN, matchRequest, other } from "../state/match";
import type { ScreenProps } from "../state/place";
import { recordScore } from "../state/storage";

/** The least time before the robot moves, so that each move can be seen to land. */
const PAUSE_MILLISECONDS = { playing: 300, watching: 900 };

export interface MatchControls {
  report?: MatchReport;
  isWatched: boolean;
  isPersonsTurn: boolean;
  isNewBest: boolean;
  hint?: MatchReport["hint"] | "coming";
  problem?: string;
  move: (step: Step) => void;
  undo: () => void;
  askForHint: () => void;
}

/** Conducts the match: passes on what people do, and lets the robot reply. */
export function useMatch({ place, change }: ScreenProps, paused: boolean): MatchControls {
  const { game, match } = place;
  const engine = useEngine();
  const showing = matchRequest(game, match, { action: "show" });
  const { answer: report, fresh, error } = useAnswer("match", showing);
  const turn = JSON.stringify(showing);
  const signal = useSignalFor(turn);
  const { since } = useMemo(() => ({ turn, since: performance.now() }), [turn]);
  const [hint, setHint] = useState<{ turn: string; found: MatchControls["hint"] }>();
  const [problem, setProblem] = useState<{ turn: string; message: string }>();
  const [bestSeed, setBestSeed] = useState<number>();

  const isWatched = !Object.values(match.players).includes(HUMAN);
  const mover = fresh && report && !report.view.result ? match.players[report.view.mover] : null;
  const isRobotsTurn = mover !== null && mover !== HUMAN && !(isWatched && paused);

  useLayoutEffect(() => {
    if (!isRobotsTurn) return;
    const thinking = new AbortController();
    const pause = PAUSE_MILLISECONDS[isWatched ? "watching" : "playing"];
    Promise.all([
      engine.ask("match", matchRequest(game, match, { action: "reply" }), thinking.signal),
      new Promise((resolve) => setTimeout(resolve, pause)),
    ]).then(
      ([reply]) => thinking.signal.aborted || change({ match: afterReport(match, reply) }),
      ({ message }: Error) => setProblem({ turn, message }),
    );
    return () => thinking.abort();
  }, [engine, game, match, turn, change, isRobotsTurn, isWatched]);

  const act = (action: MatchAction, then?: (reply: MatchReport) => void): void => {
    engine.ask("match", matchRequest(game, match, action), signal).then(
      (reply) => {
        change({ match: afterReport(match, reply) });
        then?.(reply);
      },
      ({ message }: Error) => setProblem({ turn, message }),
    );
  };

  const rank = ({ view: { result, steps }, score }: MatchReport): void => {
    if (!result || result === "draw" || score === null || match.unranked) return;
    const loser = match.players[other(result)];
    if (match.players[result] !== HUMAN || loser === HUMAN) return;
    const opponent = playersOf(game).get(loser) ?? loser;
    const turns = steps.filter((step) => step.side === result).length;
    const date = new Date().toISOString();
    if (recordScore({ game: game.name, opponent, score, turns, date })) setBestSeed(match.seed);
  };

  return {
    report,
    isWatched,
    isPersonsTurn: mover === HUMAN,
    isNewBest: bestSeed === match.seed && !match.unranked,
    hint: hint?.turn === turn ? hint.found : undefined,
    problem: error ?? (problem?.turn === turn ? problem.message : undefined),
    move: ({ name }) =>
      act({ action: "move", move: name, took: (performance.now() - since) / 1000 }, rank),
    undo: () => act({ action: "undo" }),
    askForHint: () => {
      setHint({ turn, found: "coming" });
      act({ action: "hint" }, (reply) => setHint({ turn, found: reply.hint }));
    },
  };
}
