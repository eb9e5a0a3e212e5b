import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, View } from "../engine/protocol";
import { useEngine } from "../engine/use_answer";
import { fragmentIn } from "../state/link";
import { historyText, type Moves, namesOf } from "../state/match";
import { Tool } from "./controls";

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

interface ShareProps {
  game: Game;
  view?: View;
  onPaste: (moves: Moves) => void;
}

function ShareDialog(props: ShareProps & { view: View; onClose: () => void }): JSX.Element {
  const { game, view, onPaste, onClose } = props;
  const engine = useEngine();
  const dialog = useRef<HTMLDialogElement>(null);
  const pasted = useRef<HTMLTextAreaElement>(null);
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const open = async (): Promise<void> => {
    const history = pasted.current?.value.trim() ?? "";
    const fragment = fragmentIn(history);
    try {
      if (history === "") throw new Error("there is nothing in the box");
      if (fragment) {
        location.assign(fragment);
      } else {
        const { start, steps } = await engine.ask("position", { game: game.name, history });
        onPaste({ start, moves: namesOf(steps) });
      }
      dialog.current?.close();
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
    <dialog ref={dialog} aria-labelledby="share-heading" onClose={onClose}>
      <h2 id="share-heading">Share</h2>
      <Copyable label="Link" text={location.href} />
      {location.protocol === "file:" && (
        <p class="aside">Someone with a copy of this page can paste the link here.</p>
      )}
      <Copyable label="Position" text={view.position} />
      <Copyable
        label="Moves"
        text={historyText({ start: view.start, moves: namesOf(view.steps) })}
      />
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
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
    </dialog>
  );
}

export function ShareTool({ game, view, onPaste }: ShareProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Tool icon="share" label="Share" disabled={!view} onClick={() => setOpen(true)} />
      {isOpen && view && (
        <ShareDialog game={game} view={view} onPaste={onPaste} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
