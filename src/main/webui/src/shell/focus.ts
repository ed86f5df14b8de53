/**
 * When the control that has the focus is removed, the nearest thing round it takes over, so that
 * keys still reach the page and a screen reader keeps its place.
 */
export function keepFocus() {
  let trail: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (trail[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const around = trail.find((element) => element.isConnected);
    const heir =
      around && around !== document.body
        ? (around.closest<HTMLElement>(".canvas, [role=grid]") ?? around)
        : (document.querySelector<HTMLElement>(".canvas") ?? document.querySelector("main"));
    if (heir && !heir.hasAttribute("tabindex")) {
      heir.tabIndex = -1;
      heir.dataset.heir = "";
    }
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
