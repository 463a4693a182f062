// What the browser keeps: small values in local storage, and files in IndexedDB. Each has a version.

import { type Signal, signal } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";

const VERSION = 1;

/** Why something could not be kept. It then lasts only while the page is open. */
export const storageTrouble = signal<string | undefined>();

function report(thrown: unknown): void {
  storageTrouble.value = thrown instanceof Error ? thrown.message : String(thrown);
}

function current<T extends { version: number }>(record: T): T {
  if (record.version !== VERSION) throw new Error("It holds data from a newer Sandtable, which is left as it is.");
  return record;
}

/** A value that outlasts the page, and is the same in every tab. */
export function stored<T>(name: string, usual: T): Signal<T> {
  const key = `sandtable:${name}`;
  const read = (): T => {
    const text = localStorage.getItem(key);
    return text === null ? usual : current<{ version: number; value: T }>(JSON.parse(text)).value;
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
      // What cannot be read is never written over.
      read();
      localStorage.setItem(key, JSON.stringify({ version: VERSION, value: now }));
      kept = now;
    } catch (thrown) {
      report(thrown);
    }
  });
  return value;
}

/** Bytes, since some browsers cannot keep a blob. */
type Filed = { version: number; file: { name: string; bytes: ArrayBuffer } | null; stamp: string };

const cabinet = createStore("sandtable", "files");

/** A file that outlasts the page. */
export class Kept {
  /** Undefined until it has been looked for. */
  readonly file = signal<File | null | undefined>();
  #stamp = "";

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
      if (isReadable) await this.#save(after).catch(report);
      this.file.value = after;
    };
    // Pages that are not served securely have no locks.
    return navigator.locks ? navigator.locks.request(`sandtable:${this.key}`, turn) : turn();
  }

  replace(file: File | null): Promise<void> {
    return this.change(async () => file);
  }

  async #load(): Promise<void> {
    const filed = await get<Filed>(this.key, cabinet);
    if (!filed || filed.stamp === this.#stamp) return;
    const { file, stamp } = current(filed);
    this.#stamp = stamp;
    this.file.value = file && new File([file.bytes], file.name);
  }

  async #save(file: File | null): Promise<void> {
    const stamp = `${Date.now()} ${Math.random()}`;
    const filed: Filed = {
      version: VERSION,
      stamp,
      file: file && { name: file.name, bytes: await file.arrayBuffer() },
    };
    await set(this.key, filed, cabinet);
    this.#stamp = stamp;
  }
}
