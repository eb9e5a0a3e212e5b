import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badge } from "../board/token";
import type { Game, MatchReport, Step } from "../engine/protocol";
import { Rules } from "../help/rules";

export function timedSteps({ view, seconds }: MatchReport): (Step & { seconds?: number })[] {
  const untimed = view.steps.length - seconds.length;
  return view.steps.map((step, ply) => ({ ...step, seconds: seconds[ply - untimed] }));
}

interface LogProps {
  game: Game;
  report: MatchReport;
  hasRemarks: boolean;
}

export function Log({ game, report, hasRemarks }: LogProps): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const steps = timedSteps(report);
  useLayoutEffect(() => {
    if (steps.length > 0) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [steps.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={scroller} class="log grows" aria-label="Moves" tabIndex={0}>
      {steps.length === 0 ? (
        <>
          <Rules game={game} />
          <p class="aside">
            Level 1 suits a child, and level 8 plays to win. Two people can share the board, and two
            levels can be watched.
          </p>
        </>
      ) : (
        <table class="figures">
          <thead>
            <tr>
              <th>Turn</th>
              <th>Move</th>
              <th>Seconds</th>
            </tr>
          </thead>
          <tbody>
            {steps.map(({ name, cell, side, seconds }, ply) => (
              <Fragment key={cell}>
                {hasRemarks && report.remarks[ply] && (
                  <tr class="remark">
                    <td colSpan={3}>Robot: “{report.remarks[ply]}”</td>
                  </tr>
                )}
                <tr>
                  <td>{ply + 1}</td>
                  <td>
                    <Badge game={game} side={side} /> {name}
                  </td>
                  <td>{seconds?.toFixed(2)}</td>
                </tr>
              </Fragment>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
