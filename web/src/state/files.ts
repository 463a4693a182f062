// Files that the browser keeps: the map, the campaign and the tables. One that is replaced goes into the history.

import { signal } from "@preact/signals";
import { readRecord, writeRecord } from "./database";
import {
  addToHistory,
  type HistoryEntry,
  historyEntries,
  offerUndo,
  type Snapshot,
  type UndoableKind,
  undoable,
} from "./history";
import { refuseNewer } from "./migrations";
import { accessStorage } from "./unsaved";

const FILE_VERSION = 1;

/** Bytes, since some browsers cannot keep a blob. `lastModified` tells one stored file from the next. */
type FileData = { name: string; bytes: ArrayBuffer; lastModified: number };
type FileRecord = { version: number; file: FileData | null };

type FileKind = Pick<UndoableKind<File>, "name" | "screen" | "describe">;
type FileChange = (file: File | null) => Promise<File | null> | File | null;

const kindName = (key: string) => `file:${key}`;

const toFile = (data: FileData): File => new File([data.bytes], data.name, data);

async function toData(file: File): Promise<FileData> {
  return { name: file.name, bytes: await file.arrayBuffer(), lastModified: file.lastModified };
}

/** A file that stays readable when the chosen one is moved or changed. */
export const copyOf = async (file: File): Promise<File> => new File([await file.arrayBuffer()], file.name);

async function haveSameContents(one: File, other: File | null): Promise<boolean> {
  return one.size === other?.size && indexedDB.cmp(await one.arrayBuffer(), await other.arrayBuffer()) === 0;
}

/** Pages that are not served securely have no locks. */
const withLock = (key: string, work: () => Promise<void>): Promise<void> =>
  navigator.locks ? navigator.locks.request(`sandtable:${key}`, work) : work();

/** A file that outlasts the page. */
export class StoredFile {
  /** Undefined until it has been looked for. */
  readonly file = signal<File | null | undefined>();
  readonly #key: string;
  readonly #snapshot: (data: FileData) => Snapshot;

  constructor({ name, screen, describe }: FileKind) {
    this.#key = name;
    this.#snapshot = undoable<FileData>({
      name: kindName(name),
      screen,
      state: this.file,
      describe: (data) => describe(toFile(data)),
      restore: (data) => this.#restore(data),
    });
    this.change((file) => file);
    addEventListener("focus", () => this.change((file) => file));
  }

  /** The files that it has taken the place of. */
  get earlier(): HistoryEntry[] {
    return historyEntries.value.filter(({ kinds }) => kinds[0] === kindName(this.#key));
  }

  /** Works on the latest file, which another tab may have changed, and keeps what comes of it. */
  change(work: FileChange): Promise<void> {
    return withLock(this.#key, async () => {
      const isReadable = await accessStorage(`reading ${this.#key}`, () => this.#load());
      const before = this.file.value ?? null;
      this.file.value = before;
      const after = await work(before);
      if (after === before) return;
      // What a newer release wrote is never written over.
      if (isReadable) await writeRecord(this.#key, { version: FILE_VERSION, file: after && (await toData(after)) });
      this.file.value = after;
    });
  }

  /**
   * As `change`, but the file that was there can be brought back. `alongside` makes any other change that belongs
   * with this one, and gives what that displaced. A file with the same contents replaces nothing.
   */
  async replace(work: FileChange, news: string, alongside: () => Snapshot[] = () => []): Promise<void> {
    let entry: string | undefined;
    await this.change(async (before) => {
      const after = await work(before);
      if (!before) return after;
      if (await haveSameContents(before, after)) return after?.name === before.name ? before : after;
      const { id, written } = addToHistory(news, [this.#snapshot(await toData(before)), ...alongside()]);
      entry = id;
      await written;
      return after;
    });
    if (entry) offerUndo(entry);
  }

  /** Moves a file that an earlier release kept under another key into the history. */
  moveIntoHistory(key: string, news: string): void {
    const move = async () => {
      const record = await readRecord<FileRecord>(key);
      if (!record?.file) return;
      if (await addToHistory(news, [this.#snapshot(record.file)]).written) await writeRecord(key, undefined);
    };
    accessStorage(`reading ${key}`, () => withLock(key, move));
  }

  async #restore(data: FileData): Promise<FileData | undefined> {
    let displaced: FileData | undefined;
    await this.change(async (file) => {
      displaced = file ? await toData(file) : undefined;
      return toFile(data);
    });
    return displaced;
  }

  async #load(): Promise<void> {
    const record = await readRecord<FileRecord>(this.#key);
    if (!record) return;
    refuseNewer(record.version, FILE_VERSION);
    if (record.file?.lastModified !== this.file.value?.lastModified)
      this.file.value = record.file && toFile(record.file);
  }
}
