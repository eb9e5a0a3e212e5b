import { useLayoutEffect, useRef } from "preact/hooks";
import { addThought } from "../state/playing";
import type { Tab } from "../state/tab";

/**
 * Times a person's turn while the page is in view, and stores that time whenever it leaves.
 * `turn` names the turn, or is null while no clock runs. The result gives the seconds so far.
 */
export function useClock(tab: Tab, turn: string | null): () => number {
  const since = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (turn === null) return;
    const { played } = tab.place;
    const stop = (): void => {
      const began = since.current;
      since.current = null;
      if (began !== null) addThought(tab, played, (performance.now() - began) / 1000);
    };
    const runIfInView = (): void => {
      stop();
      if (!document.hidden) since.current = performance.now();
    };
    runIfInView();
    const listening = new AbortController();
    document.addEventListener("visibilitychange", runIfInView, { signal: listening.signal });
    addEventListener("pagehide", stop, { signal: listening.signal });
    return () => {
      listening.abort();
      stop();
    };
  }, [tab, turn]);
  return () =>
    tab.place.played.match.thought +
    (since.current === null ? 0 : (performance.now() - since.current) / 1000);
}
