// What people do in their list of games.

import type { Cast, Game, Side } from "../engine/protocol";
import { hasMatch, isBlank, type KeptGame, newMatch, newStudy } from "./kept_game";
import { castOf, HUMAN, historyText, playersOf } from "./match";
import { placeOfLink } from "./place";
import { sameLine } from "./study";
import { askForReview, lineOf } from "./studying";
import type { Tab } from "./tab";

const total = (seconds: number[]): number => seconds.reduce((sum, each) => sum + each, 0);

/** Brings a game to Play if it is a match and that is asked for, and otherwise to Analysis. */
export async function openGame(
  tab: Tab,
  kept: KeptGame,
  purpose: "play" | "analysis" | "review",
): Promise<void> {
  const place = await placeOfLink(tab.engine, tab.library, { game: kept.game });
  if (purpose === "review") askForReview(tab, kept, lineOf(kept));
  tab.go({
    ...place,
    ...(hasMatch(kept) && { played: kept }),
    screen: purpose === "play" && kept.match ? "play" : "analysis",
    studied: kept,
    path: lineOf(kept),
  });
}

export function deleteGame(tab: Tab, copy: KeptGame): void {
  const { game, played, studied } = tab.place;
  tab.deleted.push(tab.library.current(copy));
  tab.library.remove(copy.id);
  tab.stay({
    ...(played.id === copy.id && { played: newMatch(game, played.match.players) }),
    ...(studied.id === copy.id && { studied: newStudy(game), path: [] }),
  });
}

export function undoDeletion(tab: Tab): void {
  const kept = tab.deleted.pop();
  if (kept) tab.library.put(tab.library.current(kept));
  tab.stay();
}

/** The text of a file that `qubic play --load` reads. It has the main line, and no variations. */
export async function exportGame(tab: Tab, kept: KeptGame): Promise<string> {
  const person = { spec: HUMAN, name: "Person" };
  return tab.engine.ask("export", {
    game: kept.game,
    history: historyText({ start: kept.start, moves: lineOf(kept) }),
    seconds: kept.match?.seconds ?? [],
    cast: kept.match?.cast ?? { x: person, o: person },
  });
}

/** The top level stands in for an agent that the page lacks. */
function playerFor(game: Game, { spec, name }: Cast[Side]): string {
  if (spec === HUMAN) return HUMAN;
  const namesake = [...playersOf(game)].find(
    ([player, known]) => known === name && player !== HUMAN,
  );
  return namesake?.[0] ?? String(game.level_specs.indexOf(spec) + 1 || game.level_specs.length);
}

/** Adds a saved game, and returns whether it was new. Rejects with the file, line and cause. */
export async function importGame(tab: Tab, fileName: string, text: string): Promise<boolean> {
  const saved = await tab.engine.ask("import", { file_name: fileName, text });
  const game = await tab.engine.ask("game", { game: saved.game });
  const players = { x: playerFor(game, saved.cast.x), o: playerFor(game, saved.cast.o) };
  const kept = newMatch(game, players, saved.view);
  if (isBlank(kept)) throw new Error(`${fileName}: the game has no moves`);
  // The console names an agent by its spec, where the page has a plainer name for it.
  const seat = (side: Side): Cast[Side] => {
    const own = castOf(game, players)[side];
    return players[side] !== HUMAN && own.spec === saved.cast[side].name ? own : saved.cast[side];
  };
  const match = {
    ...kept.match,
    cast: { x: seat("x"), o: seat("o") },
    seconds: saved.seconds,
    unranked: "it was continued from a file",
  };
  const isTheSame = (own: KeptGame): boolean =>
    own.game === kept.game &&
    own.start === kept.start &&
    sameLine(lineOf(own), match.moves) &&
    own.match?.cast.x.name === match.cast.x.name &&
    own.match.cast.o.name === match.cast.o.name &&
    Math.abs(total(own.match.seconds) - total(match.seconds)) < 0.1;
  const isNew = !tab.library.all().some(isTheSame);
  if (isNew) tab.library.put({ ...kept, match });
  tab.stay();
  return isNew;
}
