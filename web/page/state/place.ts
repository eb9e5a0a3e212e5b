// All that the page shows, and its way to and from a link.

import type { Asker, Game, View } from "../engine/protocol";
import { hasMatch, isBlank, type KeptGame, type KeptMatch, newMatch, newStudy } from "./kept_game";
import type { Library } from "./library";
import { type Link, oneOf, wholeNumber } from "./link";
import {
  historyText,
  type Moves,
  matchRequest,
  movesOf,
  newSeed,
  type Players,
  playersOf,
  samePlayers,
  usualPlayers,
} from "./match";
import { lineOnShow, linesOf, sameLine } from "./study";

export const SCREENS = ["play", "analysis", "puzzles", "games"] as const;
export type Screen = (typeof SCREENS)[number];

export interface PuzzleWish {
  theme: string;
  difficulty: string;
  seed: number;
}

export interface Place {
  screen: Screen;
  game: Game;
  /** The games on the Play and Analysis screens, which may be the same. */
  played: KeptMatch;
  studied: KeptGame;
  /** The moves to the position that Analysis shows. */
  path: string[];
  wish: PuzzleWish;
}

export function linkTo({ screen: view, game: { name: game }, ...place }: Place): Link {
  const { played, studied, path, wish } = place;
  if (view === "play")
    return { game, start: played.start, moves: played.match.moves.join(), ...played.match.players };
  if (view === "puzzles") return { view, game, ...wish, seed: String(wish.seed) };
  if (view === "games") return { view, game };
  const { start, title, tree } = studied;
  const moves = lineOnShow({ tree, path }).join();
  return { view, game, start, moves, ply: String(path.length), title };
}

/** The person's own match if they have just this one, and otherwise a new one beside the others. */
export function matchFor(library: Library, game: Game, players: Players, view: View): KeptMatch {
  const fresh = newMatch(game, players, view);
  const isTheSame = ({ game: name, start, match }: KeptMatch): boolean =>
    name === game.name &&
    start === fresh.start &&
    sameLine(match.moves, fresh.match.moves) &&
    samePlayers(match.players, players);
  return (!isBlank(fresh) && library.all().filter(hasMatch).find(isTheSame)) || fresh;
}

/** Likewise for a game to analyse. */
export function studyFor(library: Library, game: Game, linked: Moves, title = ""): KeptGame {
  const fresh = newStudy(game, linked, title);
  const isTheSame = (kept: KeptGame): boolean =>
    kept.game === game.name &&
    kept.start === linked.start &&
    kept.title === title &&
    (linked.moves.length === 0 || linesOf(kept.tree).some((line) => sameLine(line, linked.moves)));
  return (!isBlank(fresh) && library.all().find(isTheSame)) || fresh;
}

/** A blank match only passes on its players, so that two tabs do not find themselves in one game. */
function matchToGoOnWith(library: Library, game: Game): KeptMatch {
  const last = library.lastShown(game.name);
  if (last && !isBlank(last)) return last;
  const isOnThisPage = Object.values(last?.match.players ?? {}).every((player) =>
    playersOf(game).has(player),
  );
  return newMatch(game, last && isOnThisPage ? last.match.players : usualPlayers(game));
}

/** Rejects with the reason if the link is bad. It changes nothing in the library. */
export async function placeOfLink(
  engine: Asker,
  library: Library,
  link: Link & { game: string },
): Promise<Place> {
  const screen = oneOf("view", link.view, SCREENS);
  const game = await engine.ask("game", { game: link.game });
  const history = historyText({ start: link.start ?? "", moves: [link.moves ?? ""] });
  const view = await engine.ask("position", { game: game.name, history });
  const linked = movesOf(view);

  let played = matchToGoOnWith(library, game);
  if (screen === "play" && (history || link.x || link.o)) {
    const usual = usualPlayers(game);
    played = matchFor(library, game, { x: link.x ?? usual.x, o: link.o ?? usual.o }, view);
    await engine.ask("match", matchRequest(played, { action: "show" }));
  }
  const isAnalysis = screen === "analysis";
  const plies = link.ply ? wholeNumber("ply", link.ply) : undefined;
  return {
    screen,
    game,
    played,
    studied: isAnalysis
      ? studyFor(library, game, linked, link.title?.slice(0, 200))
      : newStudy(game),
    path: isAnalysis ? linked.moves.slice(0, plies) : [],
    wish: {
      theme: oneOf("theme", link.theme, ["any", ...game.themes]),
      difficulty: oneOf("difficulty", link.difficulty, ["any", ...game.difficulties]),
      seed: link.seed ? wholeNumber("seed", link.seed) : newSeed(),
    },
  };
}
