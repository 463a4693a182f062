// Small values that the browser keeps, in local storage. Each has a version.

import { type Signal, signal } from "@preact/signals";
import type { JsonValue } from "../engine";
import { isTable } from "./json";
import { latestVersion, type Migration, migrated } from "./migrations";
import { accessStorage } from "./unsaved";

export const storageKey = (name: string): string => `sandtable:${name}`;

/** A value that outlasts the page, and is the same in every tab. Each migration gives its format a new version. */
export function stored<T>(name: string, usual: T, migrations: Migration[] = []): Signal<T> {
  const key = storageKey(name);
  const version = latestVersion(migrations);
  const read = (): T => {
    const text = localStorage.getItem(key);
    if (text === null) return usual;
    try {
      const record: { version: number; value: JsonValue } = JSON.parse(text);
      const value = migrated(record.value, record.version, migrations) as T;
      // A key that came with a later release has its usual value.
      return isTable(usual) ? { ...usual, ...value } : (value ?? usual);
    } catch (thrown) {
      if (!(thrown instanceof SyntaxError || thrown instanceof TypeError)) throw thrown;
      localStorage.setItem(`${key}:damaged`, text);
      return usual;
    }
  };
  const value = signal(usual);
  let kept = usual;
  const load = () => {
    kept = read();
    value.value = kept;
  };
  const save = () => {
    // What a newer release wrote is never written over.
    read();
    localStorage.setItem(key, JSON.stringify({ version, value: value.peek() }));
    kept = value.peek();
  };
  accessStorage(key, load);
  // Another tab's value does not replace one that is still to be saved.
  addEventListener("storage", (event) => event.key === key && value.peek() === kept && accessStorage(key, load));
  value.subscribe((now) => now === kept || accessStorage(key, save));
  return value;
}
