import type { JSX } from "preact";
import type { Chances, Findings, Game, Side, Standing, Step, View } from "../engine/protocol";
import type { Asked } from "../engine/use_answer";
import { counted, lineText, percent, pointsOf, standingText } from "../shell/words";
import { namesOf, other } from "../state/match";

const LISTED_MOVES = 4;
const EXPECTED_PLIES = 6;

export const bestMoveOf = (findings: Findings): string => findings.proved_move ?? findings.move;

/** A forced sequence in full. The far end of an expected line is little better than a guess. */
export function lineWorthShowing(findings: Findings): Step[] {
  const { line, forced_sequence } = findings;
  if (forced_sequence.length > 0) return line;
  return line[0]?.name === bestMoveOf(findings) ? line.slice(0, EXPECTED_PLIES) : [];
}

/** The chances by result, where a proof overrules the search's estimate. */
export function sharesOf(standing: Standing, mover: Side): Record<Side | "draw", number> {
  const { value, chances } = standing;
  const { win, draw, loss }: Chances =
    value === "unknown" ? chances : { win: 0, draw: 0, loss: 0, [value]: 1 };
  return mover === "x" ? { x: win, draw, o: loss } : { x: loss, draw, o: win };
}

function bestFirst(findings: Findings): Findings["moves"] {
  const merit = ({ move, chances, value }: Findings["moves"][number]): number => {
    if (move === bestMoveOf(findings)) return 3;
    return { win: 2, draw: 0.5, loss: -1, unknown: chances ? pointsOf(chances) : 0 }[value];
  };
  return [...findings.moves].sort((one, two) => merit(two) - merit(one));
}

function verdictText(game: Game, findings: Findings, mover: Side): string {
  if (findings.value === "draw") return "Proved: a draw";
  if (findings.value !== "unknown")
    return `Proved: ${game.titles[findings.value === "win" ? mover : other(mover)]} wins`;
  const shares = sharesOf(findings, mover);
  const sides = [game.first, other(game.first)].map(
    (side) => `${game.titles[side]}\u00a0${percent(shares[side])}`,
  );
  return `Estimate: ${sides.join(`, draw\u00a0${percent(shares.draw)}, `)}`;
}

function progressText({ moves, simulations }: Findings, isBusy: boolean): string {
  const proved = moves.filter(({ value }) => value !== "unknown").length;
  if (proved === moves.length) return "Every move is proved.";
  const searched = simulations > 0 ? `, after ${counted(simulations, "simulation")}` : "";
  return `${proved} of ${counted(moves.length, "move")} proved${searched}. ${isBusy ? "Still thinking…" : "That is as far as it goes."}`;
}

interface EvaluationProps {
  game: Game;
  view: View;
  analysis: Asked<"analyze">;
  onMove: (move: string) => void;
}

export function Evaluation({ game, view, analysis, onMove }: EvaluationProps): JSX.Element {
  const findings = analysis.fresh ? analysis.answer : undefined;
  const shares = view.result
    ? { x: 0, draw: 0, o: 0, [view.result]: 1 }
    : analysis.answer &&
      sharesOf(analysis.answer, analysis.answer.position.endsWith("x") ? "x" : "o");
  const moves = findings ? bestFirst(findings) : [];
  const line = findings ? namesOf(lineWorthShowing(findings)) : [];
  const waiting = view.result ? "The game is over" : (analysis.error ?? "Thinking…");
  return (
    <section class="evaluation" aria-label="Evaluation" aria-busy={analysis.busy}>
      <h2>{findings ? verdictText(game, findings, view.mover) : waiting}</h2>
      <div class={!view.result && analysis.answer?.value === "unknown" ? "bar estimated" : "bar"}>
        {([game.first, "draw", other(game.first)] as const).map((part) => (
          <span key={part} class={part} style={{ flexGrow: shares?.[part] ?? 0 }} />
        ))}
      </div>
      <div class="candidates">
        {moves.slice(0, LISTED_MOVES).map(({ move, chances, value }) => (
          <button key={move} type="button" onClick={() => onMove(move)}>
            <strong>{move}</strong>{" "}
            <span class={value === "unknown" ? "estimated" : "proved"}>
              {chances && standingText({ chances, value })}
            </span>
          </button>
        ))}
      </div>
      <p class="aside">
        {line.length > 0 &&
          `${findings?.forced_sequence.length ? "Forced" : "Expected"}: ${lineText(line)}`}
      </p>
      <p class="aside progress">{findings && progressText(findings, analysis.busy)}</p>
    </section>
  );
}
