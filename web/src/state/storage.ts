// What the browser keeps: small values in local storage, and files in IndexedDB. Each has a version.

import { type Signal, signal } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";
import type { JsonValue } from "../engine";
import { latestVersion, type Migration, migrated } from "./migrations";

const FILE_VERSION = 1;

/** Why something could not be kept. It then lasts only while the page is open. */
export const storageTrouble = signal<string | undefined>();

function report(thrown: unknown): void {
  storageTrouble.value = thrown instanceof Error ? thrown.message : String(thrown);
}

function current<T extends { version: number }>(record: T, version: number): T {
  if (record.version > version) throw new Error("It holds data from a newer Sandtable, which is left as it is.");
  return record;
}

const isTable = (value: unknown) => value?.constructor === Object;

/** A value that outlasts the page, and is the same in every tab. Each migration gives its format a new version. */
export function stored<T>(name: string, usual: T, migrations: Migration[] = []): Signal<T> {
  const key = `sandtable:${name}`;
  const version = latestVersion(migrations);
  const read = (): T => {
    const text = localStorage.getItem(key);
    if (text === null) return usual;
    try {
      const record = current<{ version: number; value: JsonValue }>(JSON.parse(text), version);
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
    try {
      kept = read();
      value.value = kept;
    } catch (thrown) {
      report(thrown);
    }
  };
  load();
  addEventListener("storage", (event) => event.key === key && load());
  value.subscribe((now) => {
    if (now === kept) return;
    try {
      // What a newer release wrote is never written over.
      read();
      localStorage.setItem(key, JSON.stringify({ version, value: now }));
      kept = now;
    } catch (thrown) {
      report(thrown);
    }
  });
  return value;
}

/** Bytes, since some browsers cannot keep a blob. */
type FileRecord = { version: number; file: { name: string; bytes: ArrayBuffer; lastModified: number } | null };

const fileStore = createStore("sandtable", "files");

/** A file that outlasts the page. Its `lastModified` tells it from every other. */
export class StoredFile {
  /** Undefined until it has been looked for. */
  readonly file = signal<File | null | undefined>();
  #isSaved = true;

  constructor(private readonly key: string) {
    this.change(async (file) => file);
    addEventListener("focus", () => this.change(async (file) => file));
  }

  /** Works on the latest file, which another tab may have changed, and keeps what comes of it. */
  change(work: (file: File | null) => Promise<File | null>): Promise<void> {
    const turn = async () => {
      const isReadable = await this.#load().then(() => true, report);
      const before = this.file.value ?? null;
      this.file.value = before;
      const after = await work(before);
      if (after === before) return;
      this.#isSaved = false;
      if (isReadable) await this.#save(after).catch(report);
      this.file.value = after;
    };
    // Pages that are not served securely have no locks.
    return navigator.locks ? navigator.locks.request(`sandtable:${this.key}`, turn) : turn();
  }

  /** Gives the file that was there, and an undo that refuses if the file has changed since. */
  async replace(work: (file: File | null) => Promise<File | null> | File | null) {
    let [before, after]: (File | null | undefined)[] = [];
    await this.change(async (file) => {
      before = file;
      after = await work(file);
      return after;
    });
    const undo = () =>
      this.change(async (file) => {
        if (file !== after) throw new Error("That cannot be undone, since it has been changed again.");
        return before ?? null;
      });
    return { before, undo };
  }

  async #load(): Promise<void> {
    const record = await get<FileRecord>(this.key, fileStore);
    const file = record && current(record, FILE_VERSION).file;
    if (!this.#isSaved || file?.lastModified === this.file.value?.lastModified) return;
    this.file.value = file ? new File([file.bytes], file.name, file) : null;
  }

  async #save(file: File | null): Promise<void> {
    const record: FileRecord = {
      version: FILE_VERSION,
      file: file && { name: file.name, bytes: await file.arrayBuffer(), lastModified: file.lastModified },
    };
    await set(this.key, record, fileStore);
    this.#isSaved = true;
  }
}

/** A file that stays readable when the chosen one is moved or changed. */
export const copyOf = async (file: File): Promise<File> => new File([await file.arrayBuffer()], file.name);
