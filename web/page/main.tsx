import { render } from "preact";
import { App } from "./app";
import { Engine } from "./engine/engine";
import { EngineContext } from "./engine/use_answer";
import { rescueLostFocus } from "./shell/focus";
import { Library } from "./state/library";
import { Tab } from "./state/tab";
import "./shell/theme.css";
import "./shell/controls.css";
import "./shell/layout.css";

const root = document.getElementById("app");
const catalogue = document.getElementById("catalogue")?.textContent;
if (root && catalogue) {
  const engine = new Engine(catalogue);
  const tab = new Tab(engine, new Library(() => localStorage, location.pathname), history);
  const follow = (): void => {
    tab.follow(location.hash).catch(({ message }: Error) => tab.report(`Sorry: ${message}.`));
  };
  addEventListener("popstate", follow);
  addEventListener("storage", () => tab.refresh());
  // A page that the browser had put aside for Back has missed what other tabs stored meanwhile.
  addEventListener("pageshow", () => tab.refresh());
  rescueLostFocus(root);

  root.replaceChildren();
  render(
    <EngineContext.Provider value={engine}>
      <App tab={tab} />
    </EngineContext.Provider>,
    root,
  );
  follow();
}
