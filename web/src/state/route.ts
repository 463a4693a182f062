// Which screen is showing. It lives after the # of the address, so that any static host will do.

import { signal } from "@preact/signals";
import { stored } from "./storage";
import { capital } from "./wording";

/** The page that tables and advice are printed from. The app never opens on it unasked. */
export const PRINT = "print";

/** A screen's name on its tab. */
export const screenName = (path: string): string => (path === "script" ? "Games" : capital(path));

const last = stored("screen", "convoy");

const inAddress = (): string | undefined => /^#\/([\w/]+)/.exec(location.hash)?.[1];

// A bare address is given its screen, so that Back returns to that one.
if (!inAddress()) history.replaceState(null, "", `#/${last.value}`);

export const route = signal(inAddress() ?? last.value);

export function go(screen: string): void {
  location.hash = `/${screen}`;
}

addEventListener("hashchange", () => {
  // Any other address is a place within the page.
  const screen = inAddress() ?? route.value;
  if (screen !== route.value) scrollTo(0, 0);
  route.value = screen;
  if (screen.split("/")[0] !== PRINT) last.value = screen;
});
