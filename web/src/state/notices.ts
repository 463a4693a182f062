// The one message at the foot of the screen.

import { signal } from "@preact/signals";
import { problemOf } from "../engine";

export type Notice = { text: string; isBad?: boolean; offer?: { label: string; take: () => unknown } };

export const notice = signal<Notice | undefined>();

export function tell(text: string, undo?: () => unknown): void {
  notice.value = { text, offer: undo && { label: "Undo", take: undo } };
}

export function dismiss(): void {
  notice.value = undefined;
}

export const isCancelled = (thrown: unknown): boolean => thrown instanceof DOMException && thrown.name === "AbortError";

/** Does what a player asked for, or says why it could not be done. */
export async function attempt(work: () => unknown): Promise<boolean> {
  if (notice.value?.isBad) notice.value = undefined;
  try {
    await work();
    return true;
  } catch (thrown) {
    if (!isCancelled(thrown)) notice.value = { text: problemOf(thrown).message, isBad: true };
    return false;
  }
}
