import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Game, Side, Step } from "../engine/protocol";
import { Cube } from "./cube";
import { Layers } from "./layers";
import { pictureOf, type Scene } from "./scene";
import { MarkBadge } from "./token";
import "./board.css";
import "./stones.css";

/** A second press on a cell within this time is the rest of a double tap. */
const DOUBLE_TAP_MILLISECONDS = 300;

interface BoardProps {
  game: Game;
  scene: Scene;
  /** Absent while no move is taken. */
  onMove?: (step: Step) => void;
}

function MarkChoice(props: { mark: Side; onChange: (mark: Side) => void }): JSX.Element {
  return (
    <fieldset class="mark-choice">
      <legend>Place</legend>
      {(["x", "o"] as const).map((mark) => (
        <label key={mark} class="toggle">
          <input
            type="radio"
            name="mark"
            checked={mark === props.mark}
            onChange={() => props.onChange(mark)}
          />
          <MarkBadge mark={mark} />
        </label>
      ))}
    </fieldset>
  );
}

function shapeOf(game: Game): string {
  if (game.layers > 1) return game.cubes > 1 ? "box cubes" : "box";
  return game.on_lines && !game.wild ? "flat on-lines" : "flat";
}

export function Board({ game, scene, onMove }: BoardProps): JSX.Element {
  const [pointed, setPointed] = useState<number | null>(null);
  const [wildMark, setWildMark] = useState<Side>("x");
  const [notice, setNotice] = useState<{ position: string; text: string; awaits?: number }>();
  const shown = notice?.position === scene.view.position ? notice : undefined;
  const latestPress = useRef({ cell: -1, at: 0 });
  const moves = scene.view.legal.filter((step) => !game.wild || step.mark === wildMark);
  const moveAt = (cell: number): Step | undefined =>
    moves.find((step) => game.cells[step.cell]?.stack === game.cells[cell]?.stack);
  // Under gravity an empty cell stands for the one on which a mark would land.
  const target =
    pointed === null || scene.view.marks[pointed] ? pointed : (moveAt(pointed)?.cell ?? pointed);
  const props = {
    game,
    picture: pictureOf(game, scene, moves, shown?.awaits ?? target),
    onPoint: setPointed,
    onPick: (cell: number, mayHaveMissed = false): void => {
      const earlier = latestPress.current;
      latestPress.current = { cell, at: performance.now() };
      const isRepeat =
        cell === earlier.cell && performance.now() - earlier.at < DOUBLE_TAP_MILLISECONDS;
      const move = moveAt(cell);
      const isConfirmed = move !== undefined && move.cell === shown?.awaits;
      if (!onMove || (isRepeat && !isConfirmed)) return;
      const { position } = scene.view;
      if (!move) {
        setNotice({
          position,
          text: game.gravity ? "That column is full." : "That cell is taken.",
        });
      } else if (mayHaveMissed && !isConfirmed) {
        setNotice({ position, text: `Tap again to play ${move.name}.`, awaits: move.cell });
      } else {
        setNotice(undefined);
        onMove(move);
      }
    },
  };
  return (
    <div class={`board ${shapeOf(game)} ${onMove ? "open" : ""}`}>
      {game.wild && <MarkChoice mark={wildMark} onChange={setWildMark} />}
      {game.layers > 1 && game.cubes === 1 && <Cube {...props} />}
      <Layers {...props} />
      <p class="refusal" aria-live="assertive">
        {shown?.text}
      </p>
    </div>
  );
}
