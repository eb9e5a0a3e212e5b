/** When what had the focus leaves the page, the focus goes to the screen's status line. */
export function rescueLostFocus(root: HTMLElement): void {
  let focused: Element | null = null;
  root.addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  new MutationObserver(() => {
    if (focused && !focused.isConnected && document.activeElement === document.body)
      root.querySelector<HTMLElement>(".status")?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
