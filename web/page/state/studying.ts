// What people do to the game under analysis.

import { isBlank, type KeptGame } from "./kept_game";
import { historyText, type Moves } from "./match";
import { type Screen, studyFor } from "./place";
import { joined, linesOf, mainLine, type Study, sameLine } from "./study";
import type { Tab } from "./tab";

/** The seconds of each look at a game. A review is on show after the first, and the rest deepen it. */
export const REVIEW_SECONDS = [0, 2, 10, 50, 250];

export const lineOf = ({ match, tree }: KeptGame): string[] => match?.moves ?? mainLine(tree);

/** From Play, the match goes along to Analysis. */
export function visit(tab: Tab, screen: Screen): void {
  const { played, screen: from } = tab.place;
  if (screen === from) return;
  if (screen === "analysis" && from === "play" && !isBlank(played)) {
    tab.go({ screen, studied: played, path: played.match.moves });
  } else {
    tab.go({ screen });
  }
}

export function analyse(tab: Tab, moves: Moves, plies?: number): void {
  const studied = studyFor(tab.library, tab.place.game, moves);
  tab.go({ screen: "analysis", studied, path: moves.moves.slice(0, plies) });
}

/** Shows the study's position, and keeps any lines of it that are new. */
export function showStudy(tab: Tab, { tree, path }: Study): void {
  const withNewLines = (kept: KeptGame): KeptGame => {
    const grown = joined(kept.tree, tree);
    const isNew = linesOf(grown).join(";") !== linesOf(kept.tree).join(";");
    return isNew ? { ...kept, tree: grown } : kept;
  };
  tab.edit(tab.place.studied, withNewLines, { path });
}

export function askForReview(tab: Tab, copy: KeptGame, moves: string[]): void {
  tab.edit(copy, (kept) =>
    kept.review && sameLine(kept.review.moves, moves)
      ? kept
      : { ...kept, review: { moves, looks: 0, found: null } },
  );
}

export function reviewMatch(tab: Tab): void {
  const { played } = tab.place;
  askForReview(tab, played, played.match.moves);
  visit(tab, "analysis");
}

/** The second look is always taken, since it also checks the mistakes that are only estimates. */
export const wantsALook = ({ review }: KeptGame): boolean =>
  review !== null && review.looks < (review.found?.is_settled ? 2 : REVIEW_SECONDS.length);

/** Whether the review is of the game as it now stands, and not of a variation or an earlier stage. */
export const isReviewCurrent = (kept: KeptGame): boolean =>
  kept.review !== null && sameLine(kept.review.moves, lineOf(kept));

/** Takes the next look at the game under review. */
export async function deepenReview(tab: Tab, signal?: AbortSignal): Promise<void> {
  const { studied } = tab.place;
  if (!studied.review) return;
  const { moves, looks } = studied.review;
  const history = historyText({ start: studied.start, moves });
  const seconds = REVIEW_SECONDS[looks] ?? 0;
  const found = await tab.engine.ask("review", { game: studied.game, history, seconds }, signal);
  tab.edit(studied, (kept) =>
    kept.review && sameLine(kept.review.moves, moves) && kept.review.looks <= looks
      ? { ...kept, review: { moves, looks: looks + 1, found } }
      : kept,
  );
}
