// All that the page shows, and its way to and from a link.

import type { Engine } from "../engine/engine";
import type { Game } from "../engine/protocol";
import { type Link, oneOf, wholeNumber } from "./link";
import {
  defaultOpponent,
  historyText,
  type Match,
  matchFrom,
  matchRequest,
  namesOf,
  newMatch,
  newSeed,
  personAgainst,
} from "./match";
import { storedMatches } from "./storage";
import { along, lineOnShow, type Study, studyOf } from "./study";

export const SCREENS = ["play", "analysis", "puzzles"] as const;
export type Screen = (typeof SCREENS)[number];

export interface PuzzleWish {
  theme: string;
  difficulty: string;
  seed: number;
}

export interface Place {
  screen: Screen;
  game: Game;
  match: Match;
  study: Study;
  wish: PuzzleWish;
}

export interface ScreenProps {
  place: Place;
  change: (part: Partial<Place>) => void;
}

export function linkTo({ screen: view, game: { name: game }, match, study, wish }: Place): Link {
  if (view === "play")
    return { game, start: match.start, moves: match.moves.join(), ...match.players };
  if (view === "puzzles") return { view, game, ...wish, seed: String(wish.seed) };
  const { start, title, path } = study;
  return { view, game, start, moves: lineOnShow(study).join(), ply: String(path.length), title };
}

async function storedMatch(engine: Engine, game: Game): Promise<Match | undefined> {
  try {
    const match = storedMatches.read().matches[game.name];
    if (match) await engine.ask("match", matchRequest(game, match, { action: "show" }));
    return match;
  } catch {
    return undefined; // The file was replaced by a page with other opponents.
  }
}

/** Rejects with the reason if the link is bad. */
export async function openLink(engine: Engine, link: Link & { game: string }): Promise<Place> {
  const screen = oneOf("view", link.view, SCREENS);
  const game = await engine.ask("game", { game: link.game });
  const history = historyText({ start: link.start ?? "", moves: [link.moves ?? ""] });
  const { start, steps } = await engine.ask("position", { game: game.name, history });
  const linked = { start, moves: namesOf(steps) };

  const usual = personAgainst(defaultOpponent(game), game.first);
  let match = (await storedMatch(engine, game)) ?? newMatch(usual);
  if (screen === "play" && (history || link.x || link.o)) {
    const players = { x: link.x ?? usual.x, o: link.o ?? usual.o };
    const sameSeats = players.x === match.players.x && players.o === match.players.o;
    if (!sameSeats || historyText(linked) !== historyText(match))
      match = matchFrom(linked, players);
    await engine.ask("match", matchRequest(game, match, { action: "show" }));
  }

  const plies = link.ply ? wholeNumber("ply", link.ply) : undefined;
  const study = along(studyOf(linked, link.title?.slice(0, 200)), linked.moves, plies);
  const wish = {
    theme: oneOf("theme", link.theme, ["any", ...game.themes]),
    difficulty: oneOf("difficulty", link.difficulty, ["any", ...game.difficulties]),
    seed: link.seed ? wholeNumber("seed", link.seed) : newSeed(),
  };
  return { screen, game, match, study, wish };
}

/** Takes the match to the analysis board. One that is there already keeps its variations. */
export function toAnalysis({ match, study }: Place): Partial<Place> {
  if (historyText(match) === "") return { screen: "analysis" };
  return {
    screen: "analysis",
    study:
      study.matchSeed === match.seed
        ? along(study, match.moves)
        : { ...studyOf(match), matchSeed: match.seed },
    match: { ...match, unranked: match.unranked ?? "it was analysed" },
  };
}

export function toReview(place: Place): Partial<Place> {
  const { study = place.study, ...rest } = toAnalysis(place);
  return { ...rest, study: { ...study, reviewed: place.match.moves } };
}
