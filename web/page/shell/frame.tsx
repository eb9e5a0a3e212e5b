import type { ComponentChildren, JSX } from "preact";

interface FrameProps {
  status: ComponentChildren;
  board: ComponentChildren;
  tools: ComponentChildren;
  children: ComponentChildren;
}

/** What every screen has: a line that says what is going on, the board, tools and a panel. */
export function Frame({ status, board, tools, children }: FrameProps): JSX.Element {
  return (
    <main>
      <p class="status" role="status" tabIndex={-1}>
        {status}
      </p>
      <div class="stage">{board}</div>
      <div class="side">
        <div class="tools">{tools}</div>
        <div class="panel">{children}</div>
      </div>
    </main>
  );
}
