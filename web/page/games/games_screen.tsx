import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted, gameTitle } from "../shell/words";
import { importGame, undoDeletion } from "../state/keeping";
import { isBlank } from "../state/kept_game";
import { lineOf } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { textOf } from "./files";
import { GameRow } from "./game_row";
import "./games.css";

export function GamesScreen({ tab }: ScreenProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [news, setNews] = useState<string[]>([]);
  const games = tab.library.all().filter((kept) => !isBlank(kept));
  const deleted = tab.deleted.at(-1);

  const importOne = (file: File): Promise<string> =>
    textOf(file)
      .then((text) => importGame(tab, file.name, text))
      .then(
        (isNew) => (isNew ? `Imported ${file.name}.` : `${file.name} is here already.`),
        ({ message }: Error) => `Not imported: ${message}.`,
      );
  const importAll = async (input: HTMLInputElement): Promise<void> => {
    const outcomes: string[] = [];
    for (const file of [...(input.files ?? [])]) outcomes.push(await importOne(file));
    input.value = "";
    setNews(outcomes);
  };

  return (
    <main class="games">
      <div class="heading">
        <p class="status" role="status" tabIndex={-1}>
          <strong>
            {games.length > 0 ? `${counted(games.length, "game")}.` : "No games yet."}
          </strong>{" "}
          {deleted &&
            `Deleted a game of ${gameTitle(deleted.game)}, of ${counted(lineOf(deleted).length, "move")}.`}
        </p>
        {deleted && (
          <button type="button" class="primary" onClick={() => undoDeletion(tab)}>
            Undo
          </button>
        )}
        <button type="button" onClick={() => picker.current?.click()}>
          Import
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          onChange={(event) => importAll(event.currentTarget)}
        />
      </div>
      <div aria-live="polite">
        {news.map((sentence) => (
          <p key={sentence} class="news">
            {sentence}
          </p>
        ))}
      </div>
      {games.length > 0 && (
        <ul>
          {games.map((kept) => (
            <GameRow key={kept.id} tab={tab} kept={kept} />
          ))}
        </ul>
      )}
      <p class="aside">
        Every game that you play, open or analyse on this page is kept here, in this browser. Export
        and Import use the console's saved games, which hold moves and times but no variations.
      </p>
    </main>
  );
}
