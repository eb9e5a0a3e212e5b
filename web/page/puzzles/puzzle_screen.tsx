import type { JSX } from "preact";
import { Board } from "../board/board";
import { Badge } from "../board/token";
import { useAnswer } from "../engine/use_answer";
import { HelpTool } from "../help/help";
import { Choice, Tool } from "../shell/controls";
import { Frame } from "../shell/frame";
import { ShareTool } from "../shell/share";
import { capitalised } from "../shell/words";
import { namesOf, newSeed } from "../state/match";
import type { PuzzleWish } from "../state/place";
import { analyse } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { useAttempt } from "./use_attempt";
import "./puzzles.css";

const withAny = (names: string[]): [string, string][] =>
  ["any", ...names].map((name) => [name, capitalised(name)]);

export function PuzzleScreen({ tab, place }: ScreenProps): JSX.Element {
  const { game, wish } = place;
  const found = useAnswer("puzzle", [{ game: game.name, ...wish }]);
  const puzzle = found.fresh ? found.answer : undefined;
  const { progress, play, hint, giveUp } = useAttempt(game, found.answer, (tried, isSolved) => {
    const key = `${game.name} ${tried.view.position}`;
    if (!tab.firstTries.has(key)) tab.firstTries.set(key, isSolved);
  });
  const unaided = [...tab.firstTries.values()];
  const view = progress?.view;
  const isOpen = !!puzzle && progress?.stage === "open";

  const next = (part: Partial<PuzzleWish> = {}): void =>
    tab.go({ wish: { ...wish, seed: newSeed(), ...part } });

  const status = found.error ? (
    `Sorry: ${found.error}.`
  ) : puzzle ? (
    <>
      <Badge game={game} side={puzzle.view.mover} />{" "}
      <strong>{progress?.news || puzzle.task}</strong> {!progress?.news && puzzle.misfit}
    </>
  ) : (
    "Looking for a puzzle…"
  );
  const tools = (
    <>
      <Tool icon="hint" label="Hint" disabled={!isOpen} onClick={hint} />
      <Tool icon="solution" label="Solution" disabled={!isOpen} onClick={giveUp} />
      <Tool icon="last" label="Next" onClick={() => next()} />
      <ShareTool tab={tab} place={place} view={view} onPaste={(moves) => analyse(tab, moves)} />
      <HelpTool game={game} />
    </>
  );
  const board = progress && (
    <Board game={game} scene={progress} onMove={isOpen ? play : undefined} />
  );

  return (
    <Frame status={status} board={board} tools={tools}>
      {puzzle && (
        <section>
          <h2>
            {capitalised(puzzle.theme)}, {puzzle.difficulty}
          </h2>
          <p>{puzzle.task}</p>
          <p class="aside">{game.rule}</p>
          {progress?.stage === "ended" && view && (
            <div class="actions">
              <button type="button" class="primary" onClick={() => next()}>
                Next puzzle
              </button>
              <button
                type="button"
                onClick={() =>
                  analyse(
                    tab,
                    { start: view.start, moves: namesOf([...view.steps, ...progress.solution]) },
                    0,
                  )
                }
              >
                Analyse it
              </button>
            </div>
          )}
        </section>
      )}
      <section class="wishes">
        <Choice
          label="Theme"
          value={wish.theme}
          options={withAny(game.themes)}
          onChange={(theme) => next({ theme })}
        />
        <Choice
          label="Difficulty"
          value={wish.difficulty}
          options={withAny(game.difficulties)}
          onChange={(difficulty) => next({ difficulty })}
        />
      </section>
      <section class="aside grows">
        <p>A threat is a move that leaves a line one mark short, and so forces a block.</p>
        {unaided.length > 0 && (
          <p>
            You solved {unaided.filter(Boolean).length} of {unaided.length} at the first try.
          </p>
        )}
      </section>
    </Frame>
  );
}
