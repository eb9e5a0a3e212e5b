import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Obeys keys that no field, dialog or cell of the board has a use for. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const obey = (event: KeyboardEvent): void => {
      const action = actions[`${event.shiftKey ? "Shift+" : ""}${event.key}`];
      const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      const inField = (event.target as Element).closest("select, dialog, [type=radio]");
      if (!action || isTaken || inField) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", obey);
    return () => removeEventListener("keydown", obey);
  }, [actions]);
}

export function KeyHelp(): JSX.Element {
  return (
    <details>
      <summary>Signs and keys</summary>
      <dl>
        <dt>62</dt>
        <dd>The mover's points from a move, in percent: an estimate</dd>
        <dt>W D L</dt>
        <dd>A proved win, draw or loss</dd>
        <dt>① ②</dt>
        <dd>The line to come: squares are X's, circles O's</dd>
        <dt>!</dt>
        <dd>Completes the dashed line</dd>
        <dt>← →</dt>
        <dd>Step through the game; Home and End jump</dd>
        <dt>↑ ↓</dt>
        <dd>Switch between variations</dd>
        <dt>Shift →</dt>
        <dd>Play the best move</dd>
        <dt>Tab</dt>
        <dd>Reach the board, where arrows choose a cell and Enter plays it</dd>
      </dl>
    </details>
  );
}
