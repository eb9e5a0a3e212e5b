import { render } from "preact";
import { App } from "./app";
import { Engine } from "./engine/engine";
import { EngineContext } from "./engine/use_answer";
import "./shell/theme.css";
import "./shell/controls.css";
import "./shell/layout.css";

const root = document.getElementById("app");
const catalogue = document.getElementById("catalogue")?.textContent;
if (root && catalogue) {
  root.replaceChildren();
  render(
    <EngineContext.Provider value={new Engine(catalogue)}>
      <App />
    </EngineContext.Provider>,
    root,
  );
}
