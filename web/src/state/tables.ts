// The tables that a player wants, and those that were last made.

import { signal } from "@preact/signals";
import { ask, make, type Problem, problemOf, type TablesOrigin, type TablesRequest } from "../engine";
import { tell } from "./notices";
import { SESSIONS } from "./session";
import { copyOf, StoredFile, stored } from "./storage";

export const tables = new StoredFile("tables");

/** A source is `booklet:NAME`, `setup:GAME` or `files`. */
type TablesSettings = Omit<TablesRequest, "origin" | "vary"> & { source: string; vary: string };

export const NO_FILTERS = { only: {}, vary: "", axes: [], ignore: [], results: [], words: [], weight: null };
export const settings = stored<TablesSettings>("tables", {
  source: "booklet:convoy",
  layout: "",
  dice: "",
  budget: "",
  trials: 30_000,
  round: false,
  ...NO_FILTERS,
  // The whole convoy booklet would take a phone many minutes.
  only: { war_period: "1" },
});
export const chosen = signal<File[]>([]);
export const refusal = signal<Problem | undefined>();

/** It goes on while another screen is showing. */
export const building = signal<{ share: number; stop: AbortController } | undefined>();

export function change(some: Partial<TablesSettings>): void {
  settings.value = { ...settings.value, ...some };
  refusal.value = undefined;
}

export function source(): { origin: TablesOrigin; files: File[] } {
  const [kind, name = ""] = settings.value.source.split(":");
  const session = SESSIONS.find(({ game }) => game === name);
  if (kind === "setup" && session) return { origin: { from: "setup", setup: session.now.setup }, files: [] };
  if (kind !== "files") return { origin: { from: "booklet", name }, files: [] };
  return { origin: { from: "files" }, files: chosen.value };
}

async function keep(file: File): Promise<void> {
  const { before, undo } = await tables.replace(() => file);
  if (before) tell("These tables have taken the place of the last.", undo);
}

export async function build(): Promise<void> {
  const { origin, files } = source();
  const stop = new AbortController();
  const progress = (share: number) => {
    building.value = { share, stop };
  };
  const vary = settings.value.vary.split(/\s+(?=[\w.]+=)/).filter((one) => one.trim());
  progress(0);
  refusal.value = undefined;
  try {
    const { made } = await make("build", { ...settings.value, origin, vary }, { files, progress, signal: stop.signal });
    await keep(new File([made], "tables.json"));
  } catch (thrown) {
    refusal.value = problemOf(thrown);
    if (stop.signal.aborted) refusal.value = undefined;
    throw thrown;
  } finally {
    building.value = undefined;
  }
}

export async function importFile(file: File): Promise<void> {
  await ask("look", { at: [], seed: null, dice: [] }, { files: [file] });
  await keep(await copyOf(file));
}
