// The history: whatever an action has replaced or deleted, kept so that it can be brought back. It outlasts the page.
// Bringing something back adds whatever that displaces, so no order of actions loses anything.

import type { ReadonlySignal } from "@preact/signals";
import type { JsonValue } from "../engine";
import { latestVersion, type Migration, migrated } from "./migrations";
import { show } from "./notices";
import { go, route } from "./route";
import { deleteSnapshots, readSnapshots, type Snapshot, sizeOf, writeSnapshots } from "./snapshots";
import { storageKey, stored } from "./storage";
import { requireStored, storageTrouble } from "./unsaved";

/** Each kind has these limits to itself, so that small changes never push out a campaign. */
export const MOST_ENTRIES = 30;
const MOST_MEGABYTES = 100;

/** A kind of thing that can be brought back. */
export type UndoableKind<T> = {
  name: string;
  /** Where it is shown. */
  screen: string;
  /** Whether every part of that screen shows it. */
  isOnEveryPart?: boolean;
  migrations?: Migration[];
  /** Changes whenever the thing does. */
  state: ReadonlySignal<unknown>;
  describe: (value: T) => string | Promise<string>;
  /** What would be lost if this value were put back, if anything. */
  displacedBy: (value: T) => T | undefined | Promise<T | undefined>;
  /** `copy` is the entry that holds what this displaces. */
  restore: (value: T, copy?: NewEntry) => unknown;
};

/** One action's snapshots are stored under its id. The first is the one that it is listed by. */
export type HistoryEntry = { id: string; kinds: string[]; time: number; news: string; about: string; bytes: number };

/** `confirm` waits until the browser has stored the entry, and throws if it cannot. */
export type NewEntry = { id: string; confirm: () => Promise<void> };

const INDEX = "history";

/** The latest is first. */
export const historyEntries = stored<HistoryEntry[]>(INDEX, []);

const kinds = new Map<string, UndoableKind<unknown>>();

function kindNamed(name = ""): UndoableKind<unknown> {
  const kind = kinds.get(name);
  if (!kind) throw new Error("That was kept by a newer Sandtable. Go online and reload.");
  return kind;
}

const snapshotOf = (kind: string, value: unknown): Snapshot => ({
  kind,
  version: latestVersion(kindNamed(kind).migrations ?? []),
  value,
});

/** Declares a kind, and gives the function that takes its snapshots. */
export function undoable<T>(kind: UndoableKind<T>): (value: T) => Snapshot {
  kinds.set(kind.name, kind as UndoableKind<unknown>);
  return (value) => snapshotOf(kind.name, value);
}

function removeFromHistory(ids: string[]): void {
  historyEntries.value = historyEntries.value.filter(({ id }) => !ids.includes(id));
  for (const id of ids) deleteSnapshots(id);
}

export const emptyHistory = (): void => removeFromHistory(historyEntries.value.map(({ id }) => id));

/** The latest of a kind stays, however large it is. */
function dropOldest(kind: string | undefined, outgoing?: string): void {
  let bytes = 0;
  const ofKind = historyEntries.value.filter((entry) => entry.kinds[0] === kind && entry.id !== outgoing);
  const overLimit = ofKind.filter((entry, index) => {
    bytes += entry.bytes;
    return index >= MOST_ENTRIES || (index > 0 && bytes > 1e6 * MOST_MEGABYTES);
  });
  if (overLimit.length > 0) removeFromHistory(overLimit.map(({ id }) => id));
}

/** The engine's description comes later than the entry, and not at all for something that it cannot read. */
async function addDescription(id: string, snapshots: Snapshot[]): Promise<void> {
  const parts = await Promise.all(snapshots.map(({ kind, value }) => kindNamed(kind).describe(value)));
  const about = parts.filter(Boolean).join(". ");
  historyEntries.value = historyEntries.value.map((entry) => (entry.id === id ? { ...entry, about } : entry));
}

/** `outgoing` is the id of an entry that is about to be removed, and so does not count against the limits. */
export function addToHistory(news: string, snapshots: Snapshot[], outgoing?: string): NewEntry {
  const time = Date.now();
  const id = `${time}-${Math.random().toString(36).slice(2)}`;
  const confirmSnapshots = writeSnapshots(id, snapshots);
  const entry = { id, kinds: snapshots.map(({ kind }) => kind), time, news, about: "", bytes: sizeOf(snapshots) };
  historyEntries.value = [entry, ...historyEntries.value];
  dropOldest(entry.kinds[0], outgoing);
  addDescription(id, snapshots).catch(() => {});
  const confirm = async () => {
    await confirmSnapshots();
    await requireStored(storageKey(INDEX));
  };
  return { id, confirm };
}

const entryWith = (id: string) => historyEntries.value.find((entry) => entry.id === id);

/** Gives the entry of what was displaced, if anything was. */
export async function bringBack(id: string): Promise<string | undefined> {
  const snapshots = await readSnapshots(id);
  if (!snapshots) throw new Error("This browser no longer has that.");
  // All are read before any is restored, since one may be from a newer release.
  const parts = snapshots.map(({ kind, version, value }) => ({
    kind: kindNamed(kind),
    value: migrated(value as JsonValue, version, kindNamed(kind).migrations ?? []),
  }));
  const displaced: Snapshot[] = [];
  for (const { kind, value } of parts) {
    const other = await kind.displacedBy(value);
    if (other !== undefined) displaced.push(snapshotOf(kind.name, other));
  }
  const copy = displaced.length > 0 ? addToHistory("An earlier one was brought back.", displaced, id) : undefined;
  for (const { kind, value } of parts) await kind.restore(value, copy);
  // Until what came back is stored in its place, the entry is its only copy.
  if (!storageTrouble.value) removeFromHistory([id]);
  const { kind } = parts.find((part) => !part.kind.isOnEveryPart) ?? parts[0] ?? {};
  if (kind && !(kind.isOnEveryPart && route.value.startsWith(kind.screen))) go(kind.screen);
  return copy?.id;
}

/** The notice goes as soon as the same things change again, so its Undo never takes later work with it. */
export function offerUndo(id: string): void {
  const entry = entryWith(id);
  if (!entry) return;
  const states = entry.kinds.map((kind) => kindNamed(kind).state);
  const values = states.map((state) => state.peek());
  show({
    text: entry.news,
    offer: { label: "Undo", take: () => bringBack(id) },
    isCurrent: () => Boolean(entryWith(id)) && states.every((state, index) => state.value === values[index]),
  });
}

/** Call this after an action, with what it displaced. */
export function offerToRestore(news: string, snapshots: Snapshot[]): void {
  if (snapshots.length > 0) offerUndo(addToHistory(news, snapshots).id);
}
