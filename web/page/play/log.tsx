import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badge } from "../board/token";
import type { MatchReport, Step } from "../engine/protocol";

export function timedSteps({ view, seconds }: MatchReport): (Step & { seconds?: number })[] {
  const untimed = view.steps.length - seconds.length;
  return view.steps.map((step, ply) => ({ ...step, seconds: seconds[ply - untimed] }));
}

export function Log({ report }: { report: MatchReport }): JSX.Element {
  const scroller = useRef<HTMLElement>(null);
  const steps = timedSteps(report);
  useLayoutEffect(() => {
    if (steps.length > 0) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [steps.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={scroller} class="log grows" aria-label="Moves" tabIndex={0}>
      {steps.length === 0 ? (
        <p class="aside">
          Pick any cell to begin. Level 1 suits a child, and level 8 plays to win. Two people can
          share the board, and two levels can be watched.
        </p>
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
              <tr key={cell}>
                <td>{ply + 1}</td>
                <td>
                  <Badge side={side} /> {name}
                </td>
                <td>{seconds?.toFixed(2)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
