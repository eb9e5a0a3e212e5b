import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { writeLink } from "../state/link";
import { SCREENS } from "../state/place";
import type { Look, Stored } from "../state/storage";
import { visit } from "../state/studying";
import type { ScreenProps } from "../state/tab";
import { Choice, Icon, Tool } from "./controls";
import { capitalised, gameTitle } from "./words";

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
  const choose = (game: string): void => {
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
        options={[...new Set([...tab.games, place.game.name])].map((name) => [
          name,
          gameTitle(name),
        ])}
        onChange={choose}
      />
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
