import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { writeLink } from "../state/link";
import { SCREENS, type Screen, type ScreenProps, toAnalysis } from "../state/place";
import { storedLook } from "../state/storage";
import { Choice, Icon, Tool } from "./controls";
import { capitalised, gameTitle } from "./words";

function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(storedLook.read().theme);
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const flip = (): void => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next = isDark ? "light" : "dark";
    storedLook.update({ theme: next });
    setTheme(next);
  };
  return <Tool icon="theme" label="Light or dark" iconOnly onClick={flip} />;
}

export function Header({ games, place, change }: ScreenProps & { games: string[] }): JSX.Element {
  const title = gameTitle(place.game.name);
  useLayoutEffect(() => {
    document.title = `${title}: ${place.screen}`;
  }, [title, place.screen]);
  const visit = (screen: Screen): void => {
    const takesMatch = screen === "analysis" && place.screen === "play";
    change(takesMatch ? toAnalysis(place) : { screen });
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
        options={[...new Set([...games, place.game.name])].map((name) => [name, gameTitle(name)])}
        onChange={(game) => location.assign(writeLink({ view: place.screen, game }))}
      />
      <nav aria-label="Screens">
        {SCREENS.map((screen) => (
          <button
            key={screen}
            type="button"
            aria-current={screen === place.screen ? "page" : undefined}
            onClick={() => visit(screen)}
          >
            {capitalised(screen)}
          </button>
        ))}
      </nav>
      <ThemeSwitch />
    </header>
  );
}
