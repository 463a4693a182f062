// Keeps what the player is looking at, or typing in, at its place on the screen when something above it changes size.
// Other browsers do this themselves, and WebKit does not.

type Anchor = { element: Element; top: number };

const topInPage = (element: Element): number => element.getBoundingClientRect().top + scrollY;
const anchorAt = (element: Element | null): Anchor | null => element && { element, top: topInPage(element) };
const scrollsWithPage = (element: Element): boolean =>
  !["fixed", "sticky"].includes(getComputedStyle(element).position);

/** The first element whose top edge is on the screen. */
function firstInView(parent: Element): Element | null {
  for (const child of parent.children) {
    const { top, bottom } = child.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight || !scrollsWithPage(child)) continue;
    const found = top >= 0 ? child : firstInView(child);
    if (found) return found;
  }
  return null;
}

export function anchorScrolling(page: Element): void {
  if (CSS.supports("overflow-anchor", "auto")) return;
  let typed: Anchor | null = null;
  let seen: Anchor | null = null;
  // At the top of the page, whatever appears must come into view.
  const chooseSeen = () => {
    seen = scrollY > 0 ? anchorAt(firstInView(page)) : null;
  };
  addEventListener("focusin", ({ target }) => {
    typed = anchorAt(target instanceof Element ? target.closest("input[type=text]:not(dialog *), .editor") : null);
  });
  // Captured, since an anchor also moves when a box around it is scrolled.
  addEventListener("scroll", chooseSeen, { capture: true, passive: true });
  new ResizeObserver(() => {
    const anchor = typed?.element.contains(document.activeElement) ? typed : seen;
    const isShown = anchor && anchor.element.getClientRects().length > 0;
    const shift = isShown ? Math.round(topInPage(anchor.element) - anchor.top) : 0;
    // Any scroll, even of nothing, would stop a swipe.
    if (shift !== 0) scrollBy(0, shift);
    typed = typed && anchorAt(typed.element);
    chooseSeen();
  }).observe(page);
}
