// Large values that the browser keeps, in IndexedDB.

import { createStore, del, get, set } from "idb-keyval";
import { accessStorage } from "./unsaved";

const store = createStore("sandtable", "files");

/** Records that are still being written, or that could not be. */
const unwritten = new Map<string, unknown>();

export async function readRecord<T>(key: string): Promise<T | undefined> {
  return unwritten.has(key) ? (unwritten.get(key) as T) : get<T>(key, store);
}

/** Deletes the record if it is undefined. Gives whether the browser stored the change. */
export function writeRecord(key: string, record: unknown): Promise<boolean> {
  unwritten.set(key, record);
  return accessStorage(key, async () => {
    await (record === undefined ? del(key, store) : set(key, record, store));
    if (unwritten.get(key) === record) unwritten.delete(key);
  });
}
