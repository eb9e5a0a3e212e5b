import type { JSX } from "preact";
import { counted, gameTitle } from "../shell/words";
import { deleteGame, openGame } from "../state/keeping";
import type { KeptGame } from "../state/kept_game";
import { linesOf } from "../state/study";
import { isReviewCurrent, lineOf } from "../state/studying";
import type { Tab } from "../state/tab";
import { download } from "./files";

function playersText({ match, titles, title }: KeptGame): string {
  if (!match) return title || "An analysis";
  return `${match.cast.x.name} (${titles.x}) against ${match.cast.o.name} (${titles.o})`;
}

function resultText({ match, titles }: KeptGame): string | undefined {
  if (!match) return undefined;
  if (!match.result) return "Unfinished";
  return match.result === "draw" ? "A draw" : `${titles[match.result]} won`;
}

function factsOf(kept: KeptGame): string {
  const line = lineOf(kept);
  const variations = linesOf(kept.tree).filter((each) => each.join() !== line.join()).length;
  return [
    resultText(kept),
    counted(line.length, "move"),
    variations > 0 && counted(variations, "variation"),
    new Date(kept.began).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function GameRow({ tab, kept }: { tab: Tab; kept: KeptGame }): JSX.Element {
  const found = isReviewCurrent(kept) && kept.review?.found;
  const action = (label: string, deed: () => Promise<void>): JSX.Element => (
    <button
      type="button"
      aria-describedby={`game-${kept.id}`}
      onClick={() => deed().catch(({ message }: Error) => tab.report(`Sorry: ${message}.`))}
    >
      {label}
    </button>
  );
  return (
    <li>
      <div id={`game-${kept.id}`}>
        <p>
          <strong>{gameTitle(kept.game)}</strong> {playersText(kept)}
        </p>
        <p class="aside">{factsOf(kept)}</p>
        {found && <p class="aside">Reviewed. {found.defeat}</p>}
        {tab.library.atRisk().some(({ id }) => id === kept.id) && (
          <p class="problem">Not stored.</p>
        )}
      </div>
      <div class="actions">
        {action(kept.match && !kept.match.result ? "Go on" : "Open", () =>
          openGame(tab, kept, "play"),
        )}
        {lineOf(kept).length > 0 && action("Review", () => openGame(tab, kept, "review"))}
        {action("Export", () => download(tab, kept))}
        {action("Delete", async () => deleteGame(tab, kept))}
      </div>
    </li>
  );
}
