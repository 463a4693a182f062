// Large values that the browser keeps, in IndexedDB.

import { createStore, del, get, set } from "idb-keyval";

const store = createStore("sandtable", "files");

export const readRecord = <T>(key: string): Promise<T | undefined> => get<T>(key, store);

export const writeRecord = (key: string, record: unknown): Promise<void> => set(key, record, store);

export const deleteRecord = (key: string): Promise<void> => del(key, store);
