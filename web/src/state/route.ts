// Which screen is showing. It lives after the # of the address, so that any static host will do.

import { signal } from "@preact/signals";
import { stored } from "./storage";

const last = stored("screen", "convoy");

const read = (): string => /^#\/([\w/]+)/.exec(location.hash)?.[1] ?? last.value;

export const route = signal(read());

export function go(screen: string): void {
  location.hash = `/${screen}`;
}

addEventListener("hashchange", () => {
  route.value = read();
  last.value = route.value;
  scrollTo(0, 0);
});
