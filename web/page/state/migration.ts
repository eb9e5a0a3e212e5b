// Version 1 of the page's storage had one match of each game, all under one key.

import type { Asker } from "../engine/protocol";
import { newMatch } from "./kept_game";
import type { Library } from "./library";
import { historyText, type Match, type Moves } from "./match";
import { Stored } from "./storage";

type OldMatch = Moves & Pick<Match, "players" | "seconds" | "seed" | "unranked">;

/** Makes each of them a game of the library. The old key goes once all are safely stored. */
export async function adoptOldMatches(engine: Asker, library: Library): Promise<void> {
  const key = `qubic-matches:${library.page}`;
  const { game: latest, matches } = new Stored<{
    game?: string;
    matches: Record<string, OldMatch>;
  }>(library.storage, key, { matches: {} }).read();
  const adopt = async ([name, old]: [string, OldMatch]): Promise<void> => {
    const { players, seconds, seed, unranked } = old;
    const game = await engine.ask("game", { game: name });
    const view = await engine.ask("position", { game: name, history: historyText(old) });
    // Two tabs that both adopt it make one game.
    const id = `${name}-${seed}-${old.moves.join("-")}`;
    if (library.get(id)) return;
    const kept = newMatch(game, players, view);
    const match = { ...kept.match, seconds, seed, unranked };
    library.put({ ...kept, id, match, shown: kept.began - (name === latest ? 0 : 60_000) });
  };
  let isWhole = Object.keys(matches).length > 0;
  for (const entry of Object.entries(matches)) {
    await adopt(entry).catch(() => {
      isWhole = false;
    });
  }
  if (isWhole && library.atRisk().length === 0) library.storage().removeItem(key);
}
