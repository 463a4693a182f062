// Keeps the field that is being typed in at its place on the screen when something above it changes size.
// Other browsers do this themselves, and WebKit does not.

const topInPage = (element: Element): number => element.getBoundingClientRect().top + scrollY;

export function anchorTypedField(page: Element): void {
  if (CSS.supports("overflow-anchor", "auto")) return;
  let anchor: { field: Element; top: number } | undefined;
  addEventListener("focusin", ({ target }) => {
    const field = target instanceof Element ? target.closest("input[type=text]:not(dialog *), .editor") : null;
    anchor = field ? { field, top: topInPage(field) } : undefined;
  });
  new ResizeObserver(() => {
    if (!anchor?.field.contains(document.activeElement)) return;
    const top = topInPage(anchor.field);
    scrollBy(0, top - anchor.top);
    anchor.top = top;
  }).observe(page);
}
