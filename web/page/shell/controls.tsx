import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

const ICON_PATHS = {
  logo: "M12 2l10 5-10 5L2 7zM2 12l10 5 10-5M2 17l10 5 10-5",
  new: "M12 5v14M5 12h14",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.2M12 17v.1",
  first: "M18 6l-7 6 7 6M6 6v12",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M6 6l7 6-7 6M18 6v12",
  pause: "M9 5v14M15 5v14",
  resume: "M7 5l12 7-12 7z",
  solution: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  swap: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  left: "M4 4v5h5M4.5 9A8 8 0 114 13",
  right: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
};

type IconName = keyof typeof ICON_PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  iconOnly?: boolean;
  /** It is what most people want next. */
  isSuggested?: boolean;
  disabled?: boolean;
}

/** A disabled tool keeps the focus, which the keyboard would otherwise lose. */
export function Tool({
  icon,
  label,
  onClick,
  iconOnly,
  isSuggested,
  disabled,
}: ToolProps): JSX.Element {
  return (
    <button
      type="button"
      class={isSuggested ? "tool suggested" : "tool"}
      title={iconOnly ? label : undefined}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
      <span class={iconOnly ? "unseen" : undefined}>{label}</span>
    </button>
  );
}

interface ChoiceProps {
  label: ComponentChildren;
  value: string;
  options: Iterable<readonly [value: string, text: string]>;
  onChange: (value: string) => void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="choice">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {[...options].map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ToggleProps {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Toggle({ label, on, onChange }: ToggleProps): JSX.Element {
  return (
    <label class="toggle">
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} />
      {label}
    </label>
  );
}

interface DialogProps {
  heading: string;
  onClose: () => void;
  /** `close` also gives the focus back to what opened the dialog. */
  children: (close: () => void) => ComponentChildren;
}

export function Dialog({ heading, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{heading}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
  );
}
