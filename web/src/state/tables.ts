// The tables that a player wants, and those that were last made.

import { signal } from "@preact/signals";
import {
  ask,
  type CaseView,
  type JsonValue,
  make,
  type Options,
  type TableChoices,
  type TablesOrigin,
  type TablesRequest,
} from "../engine";
import { copyOf, StoredFile } from "./files";
import { undoable } from "./history";
import { same } from "./json";
import { TABLES_MIGRATIONS } from "./migrations";
import { tell } from "./notices";
import { go, route } from "./route";
import type { FightSession } from "./session";
import { SESSIONS } from "./sessions";
import { stored } from "./storage";
import { type Refusal, refusalOf } from "./work";

/** The routes of the finished tables, and of the form that makes them. */
export const ROLLING = "tables";
export const MAKING = "tables/make";

/** The settings that list a CSV file's columns, each for the use of its name. Only one column can be the weight. */
export const COLUMN_LISTS = ["results", "words", "axes", "ignore"] as const;

/** The case that is nearest to these values of axes, with no roll on it. */
export const lookAt = (file: File, at: [string, string][], signal?: AbortSignal): Promise<CaseView> =>
  ask("look", { at, seed: null, dice: "" }, { files: [file], signal });

export const tables = new StoredFile({
  name: "tables",
  screen: ROLLING,
  describe: async (file) => `Tables: ${(await lookAt(file, [])).title}`,
});

/** The values of axes that were chosen, the latest first. */
export const wantedCase = stored<[string, string][]>("case", []);

/** Choices stay when the source changes, and only those that suit the present source are used. */
type TablesSettings = Omit<TablesRequest, "origin" | "vary"> & {
  /** `booklet:NAME`, `setup:GAME` or `files`. */
  source: string;
  /** By source. */
  vary: Record<string, string>;
  /** The files that were last chosen. They may be very large, so only their names are kept. */
  fileNames: string[];
};

export const settings = stored<TablesSettings>(
  "tables",
  {
    source: "booklet:convoy",
    layout: "",
    dice: "",
    budget: "",
    trials: 30_000,
    round: false,
    // The whole convoy booklet would take a phone many minutes.
    only: { war_period: "1" },
    vary: {},
    axes: [],
    ignore: [],
    results: [],
    words: [],
    weight: null,
    fileNames: [],
  },
  TABLES_MIGRATIONS,
);
export const chosen = signal<File[]>([]);
export const refusal = signal<Refusal | undefined>();

/** It goes on while another screen is showing. */
export const building = signal<{ share: number; stop: AbortController } | undefined>();

/** The set-up that the tables were built from, if they were. */
type Origin = { game?: string; setup?: JsonValue };

const builtFrom = stored<Origin>("tables:origin", {});

const originSnapshot = undoable<Origin>({
  name: "tables:origin",
  screen: ROLLING,
  state: builtFrom,
  describe: () => "",
  displacedBy: () => builtFrom.value,
  restore: (origin) => {
    builtFrom.value = origin;
  },
});

/** The session that the tables were built from, if its set-up has changed since. */
export function changedOrigin(): FightSession | undefined {
  const origin = builtFrom.value;
  return SESSIONS.find(({ game, now }) => game === origin.game && !same(now.setup, origin.setup));
}

export function change(some: Partial<TablesSettings>): void {
  settings.value = { ...settings.value, ...some };
  refusal.value = undefined;
}

/** Shows the form, set to make tables from a session's set-up. */
export function offerTablesOf({ game }: FightSession): void {
  change({ source: `setup:${game}` });
  go(MAKING);
}

export function source(): { origin: TablesOrigin; files: File[]; session?: FightSession } {
  const [kind, name = ""] = settings.value.source.split(":");
  const session = SESSIONS.find(({ game }) => game === name);
  if (kind === "setup" && session) return { origin: { from: "setup", setup: session.now.setup }, files: [], session };
  if (kind !== "files") return { origin: { from: "booklet", name }, files: [] };
  return { origin: { from: "files" }, files: chosen.value };
}

/** The settings that the form shows for a source with these choices. */
export function settingsInForce({ axes, columns }: TableChoices): Omit<TablesRequest, "origin"> {
  const now = { ...settings.value };
  const isOffered = ([axis, value]: [string, string]) =>
    axes.some(({ name, options }) => name === axis && options.some(([option]) => option === value));
  for (const list of COLUMN_LISTS) now[list] = now[list].filter((column) => columns.includes(column));
  return {
    ...now,
    only: Object.fromEntries(Object.entries(now.only).filter(isOffered)),
    vary: now.vary[now.source] ?? "",
    weight: columns.find((column) => column === now.weight) ?? null,
  };
}

async function keep(file: File, origin: Origin): Promise<void> {
  const before = builtFrom.value;
  const put = () => {
    builtFrom.value = origin;
    return file;
  };
  await tables.replace(put, "These tables have taken the place of the last.", () => [originSnapshot(before)]);
}

async function buildAndKeep(options: Options): Promise<void> {
  const { origin, files, session } = source();
  const choices = await ask("survey", origin, { files, signal: options.signal });
  const { made } = await make("build", { ...settingsInForce(choices), origin }, { ...options, files });
  await keep(
    new File([made], "tables.json"),
    origin.from === "setup" ? { game: session?.game, setup: origin.setup } : {},
  );
}

export async function build(): Promise<void> {
  const stop = new AbortController();
  const progress = (share: number) => {
    building.value = { share, stop };
  };
  const isWatching = () => route.value.startsWith(ROLLING);
  progress(0);
  refusal.value = undefined;
  try {
    await buildAndKeep({ progress, signal: stop.signal });
    if (isWatching()) go(ROLLING);
    else tell("Your tables are built.");
  } catch (thrown) {
    refusal.value = refusalOf(thrown);
    if (!isFormShowing()) throw thrown;
  } finally {
    building.value = undefined;
  }
}

/** With no tables to roll on, both routes show the form. */
export const isFormShowing = (): boolean => route.value === MAKING || (route.value === ROLLING && !tables.file.value);

export async function importFile(file: File): Promise<void> {
  await lookAt(file, []);
  await keep(await copyOf(file), {});
  go(ROLLING);
}
