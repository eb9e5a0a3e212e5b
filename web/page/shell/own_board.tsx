import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { writeLink } from "../state/link";
import { nameOfBoard, type OwnBoard, SIZES, SWITCHES } from "../state/own_board";
import type { ScreenProps } from "../state/tab";
import { Toggle } from "./controls";

const LABELS: Record<keyof OwnBoard, string> = {
  columns: "Columns",
  rows: "Rows",
  layers: "Layers",
  cubes: "Cubes",
  line_length: "In a line",
  gravity: "Gravity: marks fall to the bottom",
  misere: "Misère: whoever completes a line loses",
  wild: "Wild: a player places either mark",
  wrap: "Wrap: lines go on across the edges",
};

export function OwnBoardForm({
  tab,
  place,
  close,
}: ScreenProps & { close: () => void }): JSX.Element {
  const [board, setBoard] = useState<OwnBoard>(place.game);
  const [problem, setProblem] = useState("");
  const change = (part: Partial<OwnBoard>): void => {
    setBoard((earlier) => ({ ...earlier, ...part }));
    setProblem("");
  };
  const play = (event: Event): void => {
    event.preventDefault();
    tab
      .open(writeLink({ game: nameOfBoard(board) }))
      .then(close, ({ message }: Error) => setProblem(`That board cannot be played: ${message}.`));
  };
  return (
    <form class="own-board" onSubmit={play}>
      <div class="field">
        {SIZES.map((size) => (
          <label key={size}>
            {LABELS[size]}
            <input
              type="number"
              min={1}
              required
              defaultValue={place.game[size]}
              onInput={(event) => change({ [size]: event.currentTarget.valueAsNumber })}
            />
          </label>
        ))}
      </div>
      <p class="aside">
        A flat board has one layer, and only a board in four dimensions has more than one cube. A
        board may have up to 256 cells.
      </p>
      {SWITCHES.map((each) => (
        <Toggle
          key={each}
          label={LABELS[each]}
          on={board[each]}
          onChange={(on) => change({ [each]: on })}
        />
      ))}
      <p class="problem" role="alert">
        {problem}
      </p>
      <div class="actions">
        <button type="submit" class="primary">
          Play
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </form>
  );
}
