import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useEngine } from "../engine/use_answer";
import { readLink, writeLink } from "./link";
import { linkTo, openLink, type Place } from "./place";
import { storedMatches } from "./storage";
import { along, type Branch } from "./study";

/** Safari refuses an address that changes more often than this. */
const MILLISECONDS_BETWEEN_ADDRESSES = 120;

interface Navigation {
  games: string[];
  place?: Place;
  problem?: string;
  change: (part: Partial<Place>) => void;
  dismissProblem: () => void;
}

/** Keeps the place in step with the address, and its match in the browser's storage. */
export function usePlace(): Navigation {
  const engine = useEngine();
  const [games, setGames] = useState<string[]>([]);
  const [place, setPlace] = useState<Place>();
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    let following = new AbortController();
    const openAddress = async (address: string, signal: AbortSignal): Promise<void> => {
      const names = await engine.ask("games", {});
      setGames(names);
      const usual = names.find((name) => name === storedMatches.read().game) ?? names[0] ?? "";
      try {
        const link = readLink(new URL(address).hash);
        const opened = await openLink(engine, { ...link, game: link.game ?? usual });
        if (signal.aborted) return;
        // The history's entry keeps what a link does not: the variations.
        const tree: Branch[] = history.state?.tree ?? opened.study.tree;
        setPlace({ ...opened, study: along({ ...opened.study, tree }, opened.study.path) });
        setProblem(undefined);
      } catch (error) {
        const fallback = await openLink(engine, { game: usual });
        if (signal.aborted) return;
        setPlace((shown) => ({ ...(shown ?? fallback) }));
        setProblem(`This link could not be opened: ${(error as Error).message}.`);
      }
    };
    const follow = ({ newURL }: { newURL: string }): void => {
      following.abort();
      following = new AbortController();
      openAddress(newURL, following.signal).catch(({ message }: Error) =>
        setProblem(`Sorry: ${message}.`),
      );
    };
    follow({ newURL: location.href });
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [engine]);

  useLayoutEffect(() => {
    if (!place) return;
    const { screen, game, match } = place;
    const { matches } = storedMatches.read();
    const old = matches[game.name];
    // The browser's Back then undoes a slip on New game.
    if (
      screen === "play" &&
      match.moves.length === 0 &&
      old?.moves.length &&
      old.seed !== match.seed
    )
      history.pushState(null, "");
    if (screen === "play" || old?.seed === match.seed)
      storedMatches.update({ game: game.name, matches: { ...matches, [game.name]: match } });
    const show = (): void =>
      history.replaceState(
        screen === "analysis" ? { tree: place.study.tree } : null,
        "",
        writeLink(linkTo(place)),
      );
    if (screen !== "analysis") return show();
    const waiting = setTimeout(show, MILLISECONDS_BETWEEN_ADDRESSES);
    return () => clearTimeout(waiting);
  }, [place]);

  const change = useCallback(
    (part: Partial<Place>) => setPlace((shown) => shown && { ...shown, ...part }),
    [],
  );
  return { games, place, problem, change, dismissProblem: () => setProblem(undefined) };
}
