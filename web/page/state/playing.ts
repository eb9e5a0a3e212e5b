// What people and robots do to the match on show.

import type { MatchAction, MatchReport, Side } from "../engine/protocol";
import { type KeptMatch, newId, newMatch } from "./kept_game";
import {
  castOf,
  defaultOpponent,
  historyText,
  isWatched,
  type Match,
  type Moves,
  matchRequest,
  namesOf,
  type Players,
  playersOf,
  samePlayers,
} from "./match";
import { recordScore } from "./storage";
import { joined, sameLine, treeOf } from "./study";
import type { Tab } from "./tab";

function editMatch(tab: Tab, copy: KeptMatch, change: (match: Match) => Partial<Match>): void {
  tab.edit(copy, (kept) => ({ ...kept, match: { ...kept.match, ...change(kept.match) } }));
}

/** A finished game keeps its ranking, whatever is done with it afterwards. */
const unrankedBy = (match: Match, reason: string): string | null =>
  match.unranked ?? (match.result || match.moves.length === 0 ? null : reason);

export function startMatch(tab: Tab, players: Players): void {
  tab.go({ screen: "play", played: newMatch(tab.place.game, players) });
}

/** A new match that goes on from these moves. Rejects if they are not a game. */
export async function playFrom(tab: Tab, moves: Moves, players: Players): Promise<void> {
  const { game } = tab.place;
  const view = await tab.engine.ask("position", { game: game.name, history: historyText(moves) });
  if (tab.place.game.name === game.name)
    tab.go({ screen: "play", played: newMatch(game, players, view) });
}

export function seat(tab: Tab, side: Side, player: string): void {
  const { game, played } = tab.place;
  const players = { ...played.match.players, [side]: player };
  if (played.match.result) {
    startMatch(tab, players);
    return;
  }
  editMatch(tab, played, (match) => ({
    players,
    cast: { ...match.cast, [side]: castOf(game, players)[side] },
    unranked: unrankedBy(match, "the players changed"),
    // Someone who changes sides has two robots for a moment, and wants no move from either.
    isPaused: isWatched(players),
  }));
}

/** The file may have been replaced by a page with other opponents. The names stay. */
export function replaceAbsentPlayers(tab: Tab): void {
  const { game, played } = tab.place;
  const present = (side: Side): string =>
    playersOf(game).has(played.match.players[side])
      ? played.match.players[side]
      : defaultOpponent(game);
  const players = { x: present("x"), o: present("o") };
  if (!samePlayers(players, played.match.players))
    editMatch(tab, played, (match) => ({
      players,
      unranked: unrankedBy(match, "the players changed"),
    }));
}

export function setPaused(tab: Tab, isPaused: boolean): void {
  editMatch(tab, tab.place.played, () => ({ isPaused }));
}

/** Whether a look at the engine's analysis would cost this match its ranking. */
export const isRankingAtStake = ({ players, moves, result, unranked }: Match): boolean =>
  moves.length > 0 && !result && !unranked && !isWatched(players) && players.x !== players.o;

export function giveUpRanking(tab: Tab, copy: KeptMatch): void {
  editMatch(tab, copy, (match) => ({ unranked: unrankedBy(match, "it was analysed") }));
}

/** Adds to the time of the person to move, unless the match has moved on from `copy`. */
export function addThought(tab: Tab, copy: KeptMatch, seconds: number): void {
  const match = tab.library.get(copy.id)?.match;
  if (match && sameLine(match.moves, copy.match.moves))
    editMatch(tab, copy, ({ thought }) => ({ thought: thought + seconds }));
}

function afterReport(kept: KeptMatch, { view, seconds, unranked }: MatchReport): KeptMatch {
  const { match } = kept;
  const moves = namesOf(view.steps);
  return {
    ...kept,
    tree: joined(treeOf(moves), kept.tree),
    match: {
      ...match,
      moves,
      seconds,
      thought: sameLine(moves, match.moves) ? match.thought : 0,
      result: view.result,
      unranked: match.unranked ?? unranked,
    },
  };
}

/** Returns whether it is a personal best. */
function keepScore(tab: Tab, { game, match }: KeptMatch, report: MatchReport): boolean {
  // Another tab may have given up the ranking while the engine worked.
  if (!report.ranked_win || match.unranked) return false;
  const { loser, score, turns } = report.ranked_win;
  const opponent = match.cast[loser].name;
  const date = new Date().toISOString();
  return recordScore(tab.library.scores, { game, opponent, score, turns, date });
}

export interface Deed {
  report: MatchReport;
  isNewBest: boolean;
}

/** Has the engine carry out an action. It takes effect no sooner than `delay` settles. */
export async function act(
  tab: Tab,
  action: MatchAction,
  signal?: AbortSignal,
  delay?: Promise<unknown>,
): Promise<Deed> {
  const before = tab.place.played;
  const request = { ...matchRequest(before, action), unranked: before.match.unranked };
  const [report] = await Promise.all([tab.engine.ask("match", request, signal), delay]);
  if (signal?.aborted) return { report, isNewBest: false };

  // A finished game stays as it ended, and the game that goes on from it is a new one.
  if (action.action === "undo" && before.match.result) {
    const copy = { ...before, id: newId(), began: Date.now(), tree: [], review: null };
    tab.go({ played: afterReport(copy, report) });
    return { report, isNewBest: false };
  }
  let isNewBest = false;
  tab.edit(before, (kept) => {
    const isAsItWas =
      sameLine(kept.match.moves, before.match.moves) &&
      samePlayers(kept.match.players, before.match.players);
    if (isAsItWas) {
      const after = afterReport(kept, report);
      isNewBest = keepScore(tab, after, report);
      return after;
    }
    // Another tab moved first, so a person's move becomes a variation.
    const line = treeOf(namesOf(report.view.steps));
    return action.action === "move" ? { ...kept, tree: joined(kept.tree, line) } : kept;
  });
  return { report, isNewBest };
}
