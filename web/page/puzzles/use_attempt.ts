import { useState } from "preact/hooks";
import type { Scene } from "../board/scene";
import type { Attempt, Game, Puzzle, Step } from "../engine/protocol";
import { useEngine, useSignalFor } from "../engine/use_answer";
import { lineText } from "../shell/words";
import { historyText, movesOf, namesOf } from "../state/match";

interface Progress extends Scene {
  puzzle: Puzzle;
  stage: "open" | "checking" | "ended";
  /** From where the attempt stands. */
  solution: Step[];
  news: string;
}

interface AttemptControls {
  progress?: Progress;
  play: (step: Step) => void;
  hint: () => void;
  giveUp: () => void;
}

/** Someone's try at a puzzle. `onTry` hears when they solve it, and when they slip or get help. */
export function useAttempt(
  game: Game,
  puzzle: Puzzle | undefined,
  onTry: (puzzle: Puzzle, isSolved: boolean) => void,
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
        };
  const { view, solution } = progress;
  const plain = { ...progress, hint: undefined, sequence: undefined };

  const judge = (step: Step, attempt: Attempt): void => {
    if (attempt.result !== "right") onTry(puzzle, attempt.result === "solved");
    const refuted = attempt.refutation.length > 0 ? [step, ...attempt.refutation] : undefined;
    setProgress({
      ...plain,
      view: attempt.view,
      solution: attempt.solution,
      sequence: attempt.result === "solved" ? attempt.solution : refuted,
      stage: attempt.result === "solved" ? "ended" : "open",
      news: attempt.text,
    });
  };

  return {
    progress,
    play: (step) => {
      setProgress({ ...plain, stage: "checking", hint: step, news: `Checking ${step.name}…` });
      const fields = {
        game: game.name,
        history: historyText(movesOf(view)),
        theme: puzzle.theme,
        right_moves: puzzle.right_moves,
        solution: namesOf(solution).join(" "),
        move: step.name,
      };
      engine.ask("attempt", fields, signal).then(
        (attempt) => judge(step, attempt),
        ({ message }: Error) => setProgress({ ...plain, news: `Sorry: ${message}.` }),
      );
    },
    hint: () => {
      onTry(puzzle, false);
      setProgress({ ...plain, hint: solution[0], news: `Hint: ${solution[0]?.name}.` });
    },
    giveUp: () => {
      onTry(puzzle, false);
      const news = `Solution: ${lineText(namesOf(solution))}`;
      setProgress({ ...plain, sequence: solution, stage: "ended", news });
    },
  };
}
