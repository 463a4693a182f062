// Makes the Back button close an overlay. An overlay has an entry of its own in the browser's history.
// If it is closed in another way, that entry stays for the next overlay, and Back skips it. Removing it at once
// would take a moment, and could undo a change of screen made meanwhile.

const overlayAddress = (): string | undefined => (history.state?.isOverlay ? location.href : undefined);

/** The address of the present entry, if that is an overlay's. */
let address = overlayAddress();
let closeOverlay: (() => void) | undefined;

/** Gives the function to call once the overlay has closed. */
export function closeOnBack(close: () => void): () => void {
  if (!overlayAddress()) history.pushState({ isOverlay: true }, "");
  address = location.href;
  closeOverlay = close;
  return () => {
    if (closeOverlay === close) closeOverlay = undefined;
  };
}

addEventListener("popstate", () => {
  const hasLeftOverlayEntry = address === location.href && !overlayAddress();
  address = overlayAddress();
  if (closeOverlay) closeOverlay();
  else if (hasLeftOverlayEntry) history.back();
});
