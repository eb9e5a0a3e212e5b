import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { View } from "../engine/protocol";
import { fragmentIn, writeLink } from "../state/link";
import { historyText, type Moves, movesOf } from "../state/match";
import { linkTo } from "../state/place";
import type { ScreenProps } from "../state/tab";
import { Dialog, Tool } from "./controls";

function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("Copy");
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("Selected");
    }
  };
  return (
    <div class="field">
      <label>
        {label}
        <input ref={field} readOnly value={text} />
      </label>
      <button type="button" aria-live="polite" onClick={copy}>
        {outcome}
        <span class="unseen"> {label}</span>
      </button>
    </div>
  );
}

interface ShareProps extends ScreenProps {
  view?: View;
  onPaste: (moves: Moves) => unknown;
}

function ShareForm(props: ShareProps & { view: View; close: () => void }): JSX.Element {
  const { tab, place, view, onPaste, close } = props;
  const pasted = useRef<HTMLTextAreaElement>(null);
  const [problem, setProblem] = useState("");

  const open = async (): Promise<void> => {
    const history = pasted.current?.value.trim() ?? "";
    const fragment = fragmentIn(history);
    try {
      if (history === "") throw new Error("there is nothing in the box");
      if (fragment) await tab.open(fragment);
      else
        await onPaste(
          movesOf(await tab.engine.ask("position", { game: place.game.name, history })),
        );
      close();
    } catch (error) {
      setProblem(`That could not be opened: ${(error as Error).message}.`);
    }
  };
  const openOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    open();
  };
  return (
    <>
      <Copyable label="Link" text={new URL(writeLink(linkTo(place)), location.href).href} />
      {location.protocol === "file:" && (
        <p class="aside">Someone with a copy of this page can paste the link here.</p>
      )}
      <Copyable label="Position" text={view.position} />
      <Copyable label="Moves" text={historyText(movesOf(view))} />
      <label>
        Paste a position, moves or a link
        <textarea ref={pasted} rows={2} spellcheck={false} onKeyDown={openOnEnter} />
      </label>
      <p class="problem" role="alert">
        {problem}
      </p>
      <div class="actions">
        <button type="button" class="primary" onClick={open}>
          Open
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </>
  );
}

export function ShareTool(props: ShareProps): JSX.Element {
  const { view } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Tool icon="share" label="Share" disabled={!view} onClick={() => setOpen(true)} />
      {isOpen && view && (
        <Dialog heading="Share" onClose={() => setOpen(false)}>
          {(close) => <ShareForm {...props} view={view} close={close} />}
        </Dialog>
      )}
    </>
  );
}
