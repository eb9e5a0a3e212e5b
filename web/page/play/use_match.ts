import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MatchAction, MatchReport, Step } from "../engine/protocol";
import { useAnswer } from "../engine/use_answer";
import { HUMAN, isWatched, matchRequest } from "../state/match";
import { act, type Deed, replaceAbsentPlayers } from "../state/playing";
import type { ScreenProps } from "../state/tab";
import { timedSteps } from "./log";
import { useClock } from "./use_clock";

/** The least time before the robot moves, so that each move can be seen to land. */
const PAUSE_MILLISECONDS = { playing: 300, watching: 900 };

export interface MatchControls {
  report?: MatchReport;
  isPersonsTurn: boolean;
  isNewBest: boolean;
  hint?: MatchReport["hint"] | "coming";
  problem?: string;
  move: (step: Step) => void;
  undo: () => void;
  askForHint: () => void;
}

/** Conducts the match: passes on what people do, and lets the robot reply. */
export function useMatch({ tab, place: { played } }: ScreenProps): MatchControls {
  const { match } = played;
  const showing = matchRequest(played, { action: "show" });
  const { answer: report, fresh, error } = useAnswer("match", [showing]);
  const turn = played.id + JSON.stringify(showing);
  const [hint, setHint] = useState<{ turn: string; found: MatchControls["hint"] }>();
  const [problem, setProblem] = useState<{ turn: string; message: string }>();
  const [bestGame, setBestGame] = useState<string>();
  // What people do is carried out in order, and the robot waits until all of it is.
  const [pending, setPending] = useState(0);
  const deeds = useRef<Promise<unknown>>(Promise.resolve());
  const thinking = useRef<AbortController>();
  useLayoutEffect(() => replaceAbsentPlayers(tab));

  const watched = isWatched(match.players);
  const mover = fresh && report && !report.view.result ? match.players[report.view.mover] : null;
  const isRobotsTurn =
    mover !== null && mover !== HUMAN && !(watched && match.isPaused) && pending === 0;
  // Reading the rules costs nothing: the clock starts with a person's first move.
  const hasBegun =
    report &&
    timedSteps(report).some(
      ({ side, seconds }) => match.players[side] === HUMAN && seconds !== undefined,
    );
  const secondsSoFar = useClock(tab, mover === HUMAN && hasBegun ? turn : null);

  useLayoutEffect(() => {
    if (!isRobotsTurn) return;
    const own = new AbortController();
    thinking.current = own;
    const pause = PAUSE_MILLISECONDS[watched ? "watching" : "playing"];
    const delay = new Promise((resolve) => setTimeout(resolve, pause));
    act(tab, { action: "reply" }, own.signal, delay).catch(({ message }: Error) =>
      setProblem({ turn, message }),
    );
    return () => own.abort();
  }, [tab, turn, isRobotsTurn, watched]);

  const fail = ({ message }: Error): void => setProblem({ turn, message });
  const carryOut = (action: MatchAction, then?: (deed: Deed) => void): void => {
    thinking.current?.abort();
    setPending((count) => count + 1);
    deeds.current = deeds.current
      .then(() => act(tab, action))
      .then(then, fail)
      .finally(() => setPending((count) => count - 1));
  };

  return {
    report,
    isPersonsTurn: mover === HUMAN && pending === 0,
    isNewBest: bestGame === played.id,
    hint: hint?.turn === turn ? hint.found : undefined,
    problem: error ?? (problem?.turn === turn ? problem.message : undefined),
    move: ({ name }) =>
      carryOut({ action: "move", move: name, took: secondsSoFar() }, ({ isNewBest }) => {
        if (isNewBest) setBestGame(played.id);
      }),
    undo: () => carryOut({ action: "undo" }),
    askForHint: () => {
      setHint({ turn, found: "coming" });
      act(tab, { action: "hint" }).then((deed) => setHint({ turn, found: deed.report.hint }), fail);
    },
  };
}
