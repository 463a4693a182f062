// Files that the browser keeps: the map, the campaign and the tables. One that is replaced goes into the history.

import { signal } from "@preact/signals";
import { deleteRecord, readRecord, writeRecord } from "./database";
import {
  addToHistory,
  type HistoryEntry,
  historyEntries,
  type NewEntry,
  offerUndo,
  type UndoableKind,
  undoable,
} from "./history";
import { refuseNewer } from "./migrations";
import type { Snapshot } from "./snapshots";
import { storageKey } from "./storage";
import { accessStorage } from "./unsaved";

const FILE_VERSION = 1;

/** Bytes, since some browsers cannot keep a blob. `lastModified` tells one stored file from the next. */
type FileData = { name: string; bytes: ArrayBuffer; lastModified: number };
type FileRecord = { version: number; file: FileData | null };

type FileKind = Pick<UndoableKind<File>, "name" | "screen" | "isOnEveryPart" | "describe">;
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

/** Throws for what a newer release wrote, which is therefore never written over. */
async function readFile(key: string): Promise<FileData | null> {
  const record = await readRecord<FileRecord>(key);
  refuseNewer(record?.version ?? FILE_VERSION, FILE_VERSION);
  return record?.file ?? null;
}

/** Pages that are not served securely have no locks. */
const withLock = (key: string, work: () => Promise<void>): Promise<void> =>
  navigator.locks ? navigator.locks.request(storageKey(key), work) : work();

/** A file that outlasts the page. The stored one is never written over until the history has a copy of it. */
export class StoredFile {
  /** Undefined until it has been looked for. */
  readonly file = signal<File | null | undefined>();
  readonly #key: string;
  readonly #snapshot: (data: FileData) => Snapshot;
  /** The `lastModified` of the stored file, when this page last read or wrote it. */
  #storedStamp: number | undefined;
  #isSaved = true;
  /** The entries that must be stored before the next save. */
  #copies: NewEntry[] = [];

  constructor({ name, screen, isOnEveryPart, describe }: FileKind) {
    this.#key = name;
    this.#snapshot = undoable<FileData>({
      name: kindName(name),
      screen,
      isOnEveryPart,
      state: this.file,
      describe: (data) => describe(toFile(data)),
      displacedBy: () => this.#refresh().then(() => (this.file.value ? toData(this.file.value) : undefined)),
      restore: (data, copy) =>
        this.change(() => {
          if (copy) this.#copies.push(copy);
          return toFile(data);
        }),
    });
    this.#refresh();
    addEventListener("focus", () => this.#refresh());
  }

  /** The files that it has taken the place of. */
  get earlier(): HistoryEntry[] {
    return historyEntries.value.filter(({ kinds }) => kinds[0] === kindName(this.#key));
  }

  /** Works on the latest file, which another tab may have changed, and keeps what comes of it. */
  change(work: FileChange): Promise<void> {
    return withLock(this.#key, async () => {
      await this.#access(() => (this.#isSaved ? this.#load() : this.#save(this.file.value ?? null)));
      const before = this.file.value ?? null;
      this.file.value = before;
      const after = await work(before);
      if (after === before) return;
      this.#isSaved = false;
      await this.#access(() => this.#save(after));
      this.file.value = after;
    });
  }

  /**
   * As `change`, but the file that was there can be brought back. `alongside` makes any other change that belongs
   * with this one, and gives what that displaced. A file with the same contents replaces nothing.
   */
  async replace(
    work: FileChange,
    news: string | (() => string),
    alongside: () => Snapshot[] = () => [],
  ): Promise<void> {
    let copy: NewEntry | undefined;
    await this.change(async (before) => {
      const after = await work(before);
      if (!before) return after;
      if (await haveSameContents(before, after)) return after?.name === before.name ? before : after;
      const text = typeof news === "string" ? news : news();
      copy = addToHistory(text, [this.#snapshot(await toData(before)), ...alongside()]);
      this.#copies.push(copy);
      return after;
    });
    if (copy) offerUndo(copy.id);
  }

  /** Moves a file that an earlier release kept under another key into the history. */
  moveIntoHistory(key: string, news: string): void {
    let copy: NewEntry | undefined;
    const move = async () => {
      const file = await readFile(key);
      if (!file) return;
      copy ??= addToHistory(news, [this.#snapshot(file)]);
      await copy.confirm();
      await deleteRecord(key);
    };
    accessStorage(key, () => withLock(key, move));
  }

  #refresh(): Promise<void> {
    return this.change((file) => file);
  }

  #access(access: () => Promise<void>): Promise<boolean> {
    return accessStorage(this.#key, access, () => this.#refresh());
  }

  async #load(): Promise<void> {
    const data = await readFile(this.#key);
    if (data?.lastModified !== this.#storedStamp) this.file.value = data && toFile(data);
    this.#storedStamp = data?.lastModified;
  }

  async #save(file: File | null): Promise<void> {
    // This page has not seen the stored file if it could not read it, or if another tab saved while it could not.
    const data = await readFile(this.#key);
    if (data && data.lastModified !== this.#storedStamp)
      this.#copies.push(addToHistory("Work that was waiting to be saved has taken its place.", [this.#snapshot(data)]));
    this.#storedStamp = data?.lastModified;
    await Promise.all(this.#copies.map((copy) => copy.confirm()));
    await writeRecord(this.#key, { version: FILE_VERSION, file: file && (await toData(file)) } satisfies FileRecord);
    this.#storedStamp = file?.lastModified;
    this.#copies = [];
    this.#isSaved = true;
  }
}
