// Where the history keeps each entry's snapshots: in the database. A write there takes a moment, and the page may be
// closed before it ends, so all but files are first put in local storage, which takes them at once.

import { deleteRecord, readRecord, writeRecord } from "./database";
import { storageKey } from "./storage";
import { accessStorage, requireStored } from "./unsaved";

/** A thing as it was before an action. */
export type Snapshot = { kind: string; version: number; value: unknown };

/** Those that are still being written, or that could not be. */
const unwritten = new Map<string, Snapshot[]>();

const recordKey = (id: string) => `history:${id}`;
const draftKey = (id: string) => storageKey(recordKey(id));

function fileSize({ value }: Snapshot): number | undefined {
  const { bytes } = value as { bytes?: unknown };
  return bytes instanceof ArrayBuffer ? bytes.byteLength : undefined;
}

export const sizeOf = (snapshots: Snapshot[]): number =>
  snapshots.reduce((sum, one) => sum + (fileSize(one) ?? JSON.stringify(one).length), 0);

function setDraft(id: string, snapshots: Snapshot[]): void {
  // A file needs none, since it is not written over until its copy is stored.
  const others = snapshots.filter((one) => fileSize(one) === undefined);
  try {
    if (others.length > 0) localStorage.setItem(draftKey(id), JSON.stringify(others));
    else localStorage.removeItem(draftKey(id));
  } catch {
    // The database has room for more, and reports its own failures.
  }
}

/** Gives a function that waits until they are stored, and throws if they cannot be. */
export function writeSnapshots(id: string, snapshots: Snapshot[]): () => Promise<void> {
  unwritten.set(id, snapshots);
  setDraft(id, snapshots);
  const writing = accessStorage(recordKey(id), async () => {
    await writeRecord(recordKey(id), snapshots);
    unwritten.delete(id);
    setDraft(id, []);
  });
  return () => writing.then(() => requireStored(recordKey(id)));
}

export async function readSnapshots(id: string): Promise<Snapshot[] | null> {
  const stored = unwritten.get(id) ?? (await readRecord<Snapshot[]>(recordKey(id)));
  return stored ?? JSON.parse(localStorage.getItem(draftKey(id)) ?? "null");
}

export function deleteSnapshots(id: string): void {
  unwritten.delete(id);
  setDraft(id, []);
  accessStorage(recordKey(id), () => deleteRecord(recordKey(id)));
}
