import type { JSX } from "preact";
import { visit } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { download } from "./files";

/** It stands for as long as a game is only in memory. */
export function StorageNotice({ tab, place }: ScreenProps): JSX.Element | null {
  const [first, ...others] = tab.library.atRisk();
  if (!first) return null;
  const offer = (): void => {
    if (others.length > 0) visit(tab, "games");
    else download(tab, first).catch(({ message }: Error) => tab.report(`Sorry: ${message}.`));
  };
  return (
    <div class="notice" role="alert">
      <p>
        This browser's storage is full or forbidden, so{" "}
        {others.length > 0 ? "some games" : "a game"} will be gone when the page closes.
      </p>
      {(others.length === 0 || place.screen !== "games") && (
        <button type="button" onClick={offer}>
          {others.length > 0 ? "Export them" : "Export it"}
        </button>
      )}
    </div>
  );
}
