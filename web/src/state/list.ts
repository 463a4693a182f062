// A list that the browser keeps. A change to it can be undone without disturbing the changes made since.

import type { Signal } from "@preact/signals";
import { undoable } from "./history";
import type { Migration } from "./migrations";
import type { Snapshot } from "./snapshots";
import { stored } from "./storage";

/** An item that a change removed from an index, or else added. It is an item still, so the list's migrations suit it. */
type Changed<T> = T & { removedFrom: number | null };

type ListKind<T> = {
  name: string;
  screen: string;
  migrations: Migration[];
  /** Tells an item from every other. */
  identify: (item: T) => string;
  describe: (items: T[]) => string;
};

export class StoredList<T extends object> {
  readonly items: Signal<T[]>;
  readonly #identify: (item: T) => string;
  readonly #snapshot: (changes: Changed<T>[]) => Snapshot;

  constructor({ name, screen, migrations, identify, describe }: ListKind<T>) {
    this.items = stored<T[]>(name, [], migrations);
    this.#identify = identify;
    this.#snapshot = undoable<Changed<T>[]>({
      name,
      screen,
      migrations,
      state: this.items,
      describe,
      displacedBy: (changes) => {
        const redo = this.#changesTo(this.#undone(changes));
        return redo.some(({ removedFrom }) => removedFrom !== null) ? redo : undefined;
      },
      restore: (changes) => {
        this.items.value = this.#undone(changes);
      },
    });
  }

  /** Puts another list in its place, and gives what undoes that. */
  exchange(items: T[]): Snapshot[] {
    const changes = this.#changesTo(items);
    this.items.value = items;
    return changes.length > 0 ? [this.#snapshot(changes)] : [];
  }

  #changesTo(items: T[]): Changed<T>[] {
    const before = this.items.value;
    const [stays, wasThere] = [this.#isAmong(items), this.#isAmong(before)];
    const removed = before.flatMap((item, index) => (stays(item) ? [] : [{ ...item, removedFrom: index }]));
    const added = items.flatMap((item) => (wasThere(item) ? [] : [{ ...item, removedFrom: null }]));
    return [...removed, ...added];
  }

  /** The list as it is now, but with these changes undone. */
  #undone(changes: Changed<T>[]): T[] {
    const isChanged = this.#isAmong(changes);
    const items = this.items.value.filter((item) => !isChanged(item));
    for (const { removedFrom, ...item } of changes) {
      if (removedFrom !== null) items.splice(removedFrom, 0, item as T);
    }
    return items;
  }

  #isAmong(items: T[]): (item: T) => boolean {
    const identities = new Set(items.map(this.#identify));
    return (item) => identities.has(this.#identify(item));
  }
}
