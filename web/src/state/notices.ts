// The one message at the top of the screen.

import { computed, signal } from "@preact/signals";
import { problemOf } from "../engine";
import { messageOf } from "./problems";

export type Notice = {
  text: string;
  isBad?: boolean;
  offer?: { label: string; take: () => unknown };
  /** The notice goes once this is false. */
  isCurrent?: () => boolean;
};

const latest = signal<Notice | undefined>();

export const notice = computed(() => (latest.value?.isCurrent?.() === false ? undefined : latest.value));

export function show(next: Notice | undefined): void {
  latest.value = next;
}

export const tell = (text: string): void => show({ text });

export const dismiss = (): void => show(undefined);

export function dismissError(): void {
  if (latest.value?.isBad) dismiss();
}

export const isCancelled = (thrown: unknown): boolean => thrown instanceof DOMException && thrown.name === "AbortError";

/** Does what a player asked for, or says why it could not be done. */
export async function attempt(work: () => unknown): Promise<boolean> {
  dismissError();
  try {
    await work();
    return true;
  } catch (thrown) {
    if (!isCancelled(thrown)) show({ text: messageOf(problemOf(thrown)), isBad: true });
    return false;
  }
}
