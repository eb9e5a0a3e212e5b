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
