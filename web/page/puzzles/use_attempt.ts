import { useState } from "preact/hooks";
import type { Scene } from "../board/scene";
import type { Attempt, Game, Puzzle, Step } from "../engine/protocol";
import { useEngine, useSignalFor } from "../engine/use_answer";
import { lineText } from "../shell/words";
import { historyText, namesOf } from "../state/match";

interface Progress extends Scene {
  puzzle: Puzzle;
  stage: "open" | "checking" | "ended";
  /** From where the attempt stands. */
  solution: Step[];
  news: string;
  isUnaided: boolean;
}

interface AttemptControls {
  progress?: Progress;
  play: (step: Step) => void;
  hint: () => void;
  giveUp: () => void;
}

function newsOf({ result, value, view, refutation }: Attempt, { name }: Step): string {
  if (result === "solved") return view.result ? "Solved!" : `Solved! That is a proved ${value}.`;
  if (result === "right") return `Right. The reply is ${view.steps.at(-1)?.name}. Go on.`;
  if (result === "unproved") return `${name} is not proved right or wrong. Try another.`;
  if (value === "draw") return `${name} only draws. Try another.`;
  return `${name} loses${refutation.length > 0 ? ", as shown" : ""}. Try another.`;
}

/** Someone's try at a puzzle. `onEnd` hears whether they solved it with no help and no slip. */
export function useAttempt(
  game: Game,
  puzzle: Puzzle | undefined,
  onEnd: (unaided: boolean) => void,
): AttemptControls {
  const engine = useEngine();
  const signal = useSignalFor(puzzle?.view.position ?? "");
  const [latest, setProgress] = useState<Progress>();
  if (!puzzle) return { play: () => {}, hint: () => {}, giveUp: () => {} };
  const progress: Progress =
    latest?.puzzle === puzzle
      ? latest
      : {
          puzzle,
          view: puzzle.view,
          solution: puzzle.solution,
          stage: "open",
          news: "",
          isUnaided: true,
        };
  const { view, solution } = progress;
  const plain = { ...progress, hint: undefined, sequence: undefined };

  const judge = (step: Step, attempt: Attempt): void => {
    const isUnaided = progress.isUnaided && attempt.result !== "wrong";
    if (attempt.result === "solved") onEnd(isUnaided);
    setProgress({
      ...plain,
      view: attempt.view,
      solution: attempt.solution,
      sequence: attempt.refutation.length > 0 ? [step, ...attempt.refutation] : undefined,
      stage: attempt.result === "solved" ? "ended" : "open",
      news: newsOf(attempt, step),
      isUnaided,
    });
  };

  return {
    progress,
    play: (step) => {
      setProgress({ ...plain, stage: "checking", hint: step, news: `Checking ${step.name}…` });
      const fields = {
        game: game.name,
        history: historyText({ start: view.start, moves: namesOf(view.steps) }),
        theme: puzzle.theme,
        value: puzzle.value,
        solution: namesOf(solution).join(" "),
        move: step.name,
      };
      engine.ask("attempt", fields, signal).then(
        (attempt) => judge(step, attempt),
        ({ message }: Error) => setProgress({ ...plain, news: `Sorry: ${message}.` }),
      );
    },
    hint: () =>
      setProgress({
        ...plain,
        hint: solution[0],
        news: `Hint: ${solution[0]?.name}.`,
        isUnaided: false,
      }),
    giveUp: () => {
      onEnd(false);
      const news = `Solution: ${lineText(namesOf(solution))}`;
      setProgress({ ...plain, sequence: solution, stage: "ended", news });
    },
  };
}
