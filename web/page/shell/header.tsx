import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { writeLink } from "../state/link";
import { SCREENS } from "../state/place";
import type { Look, Stored } from "../state/storage";
import { visit } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { Choice, Dialog, Icon, Tool } from "./controls";
import { OwnBoardForm } from "./own_board";
import { capitalised, gameTitle } from "./words";

const OWN_BOARD = "own";

function ThemeSwitch({ look }: { look: Stored<Look> }): JSX.Element {
  const [theme, setTheme] = useState(look.read().theme);
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const flip = (): void => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next = isDark ? "light" : "dark";
    look.update({ theme: next });
    setTheme(next);
  };
  return <Tool icon="theme" label="Light or dark" iconOnly onClick={flip} />;
}

export function Header({ tab, place }: ScreenProps): JSX.Element {
  const title = gameTitle(place.game.name);
  useLayoutEffect(() => {
    document.title = `${title}: ${place.screen}`;
  }, [title, place.screen]);
  const [isSettingUp, setSettingUp] = useState(false);
  const games = [...new Set([...tab.games, place.game.name])];
  const choose = (game: string): void => {
    if (game === OWN_BOARD) {
      setSettingUp(true);
      return;
    }
    tab
      .open(writeLink({ view: place.screen, game }))
      .catch(({ message }: Error) => tab.report(`Sorry: ${message}.`));
  };
  return (
    <header>
      <h1>
        <Icon name="logo" />
        <span>qubic</span>
      </h1>
      <Choice
        label={<span class="unseen">Game</span>}
        value={place.game.name}
        options={[
          ...games.map((name) => [name, gameTitle(name)] as const),
          [OWN_BOARD, "A board of your own…"],
        ]}
        onChange={choose}
      />
      {isSettingUp && (
        <Dialog heading="A board of your own" onClose={() => setSettingUp(false)}>
          {(close) => <OwnBoardForm tab={tab} place={place} close={close} />}
        </Dialog>
      )}
      <nav aria-label="Screens">
        {SCREENS.map((screen) => (
          <button
            key={screen}
            type="button"
            aria-current={screen === place.screen ? "page" : undefined}
            onClick={() => visit(tab, screen)}
          >
            {screen === "games" ? "My games" : capitalised(screen)}
          </button>
        ))}
      </nav>
      <ThemeSwitch look={tab.library.look} />
    </header>
  );
}
