import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../engine/protocol";
import { Dialog, Tool } from "../shell/controls";
import { gameTitle } from "../shell/words";
import { Rules } from "./rules";

const SIGNS = [
  ["132", "A move names its cell's layer, row and column. Where marks fall, it names the column."],
  ["Blue cells", "The lines through the cell that you point at."],
  ["Yellow cell", "The last move. A finished line is red."],
  ["!", "A threat: a mark there completes the dashed line."],
  ["? on the board", "A hint."],
  ["① ②", "The moves to come, in order. Squares are X's, and circles O's."],
  ["W D L", "In analysis, a move that is proved to win, draw or lose."],
  ["62%", "An estimate: the move should earn 62% of the points, where a draw is half."],
  ["? and ??", "After a move, a mistake and a blunder. In brackets, they are estimates."],
];

const KEYS = [
  ["Tab", "Reach the board. Arrows then choose a cell, and Enter plays it."],
  ["Home, End", "On the board, go to the row's ends, or with Ctrl to the layer's corners."],
  ["Page Up, Down", "On the board, change the layer."],
  ["← →", "In analysis, step through the game. Home and End jump to its ends."],
  ["↑ ↓", "In analysis, switch between variations."],
  ["Shift →", "In analysis, play the best move."],
];

function Terms({ heading, terms }: { heading: string; terms: string[][] }): JSX.Element {
  return (
    <section>
      <h3>{heading}</h3>
      <dl>
        {terms.map(([term, meaning]) => (
          <Fragment key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

export function HelpTool({ game }: { game: Game }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Tool icon="help" label="Help" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog heading={`How to play ${gameTitle(game.name)}`} onClose={() => setOpen(false)}>
          {(close) => (
            <>
              <button type="button" class="corner" onClick={close}>
                Close
              </button>
              <Rules game={game} />
              <Terms heading="Signs" terms={SIGNS} />
              <Terms heading="Keys" terms={KEYS} />
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
