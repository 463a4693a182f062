// What the browser has refused to store. It lasts only while the page is open, so the player is told until it is stored.

import { computed, signal } from "@preact/signals";

type Failure = { cause: string; retry: () => unknown };

/** By the key of what was to be stored. */
const failures = signal(new Map<string, Failure>());

/** Why something is not stored, if anything is not. */
export const storageTrouble = computed(() => [...failures.value.values()][0]?.cause);

function causeOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return String(thrown);
  return thrown.name === "QuotaExceededError" ? "The browser has no more room for this app." : thrown.message;
}

/** Reads or writes storage, and gives whether that worked. A failure stands until the key's next success. */
export async function accessStorage(key: string, access: () => unknown, retry?: () => unknown): Promise<boolean> {
  try {
    const pending = access();
    if (pending) await pending;
    if (failures.peek().has(key)) failures.value = new Map([...failures.peek()].filter(([other]) => other !== key));
    return true;
  } catch (thrown) {
    failures.value = new Map(failures.peek()).set(key, {
      cause: causeOf(thrown),
      retry: retry ?? (() => accessStorage(key, access)),
    });
    return false;
  }
}

/** Throws if the key's last write failed, and fails again. */
export async function requireStored(key: string): Promise<void> {
  await failures.peek().get(key)?.retry();
  const failure = failures.peek().get(key);
  if (failure) throw new Error(failure.cause);
}

export async function retryStorage(): Promise<void> {
  await Promise.all([...failures.peek().values()].map(({ retry }) => retry()));
}

// The player may have made room in the meantime, and a hidden page may be closed without notice.
document.addEventListener("visibilitychange", retryStorage);
addEventListener("beforeunload", (event) => storageTrouble.value && event.preventDefault());
