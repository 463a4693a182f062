// The script's session, and the scripts that a player has kept.

import { catalog, type JsonValue, type ScriptForm } from "../engine";
import { AIMS, PLAY_BY } from "./advice";
import { addToHistory, offerToRestore } from "./history";
import { at, changed, entries, isTable, same, text } from "./json";
import { StoredList } from "./list";
import { SCRIPTS_MIGRATIONS } from "./migrations";
import { FightSession, type SessionState } from "./session";
import { stored } from "./storage";

/** An edit that deletes this many characters at once is kept in the history, since a phone has no key for undo. */
const LARGE_DELETION = 80;

/** The keys of a set-up that are not the script's inputs. */
const OWN_KEYS = ["game", "version", "title", "script", AIMS, PLAY_BY];

/** Whether the script is in sight. */
export const isEditing = stored("script:editing", false);

/** Until then, the screen is the list of games. */
export const hasPickedGame = stored("script:picked", false);

export type KeptScript = {
  text: string;
  /** Null for one that is listed by its title. */
  name: string | null;
  /** When it was kept. Null for one of version 1. */
  time: number | null;
};

/** Read without running it, since a draft may not run. */
export const titleOf = (text: string): string => /^\s*title\("(.+?)"\)/m.exec(text)?.[1] ?? "Untitled";

export const nameOf = ({ name, text }: KeptScript): string => name ?? titleOf(text);

/** The latest is first. */
export const keptScripts = new StoredList<KeptScript>({
  name: "scripts",
  screen: "script",
  migrations: SCRIPTS_MIGRATIONS,
  identify: ({ text }) => text,
  describe: (scripts) => `The script ${scripts.map(nameOf).join(", ")}`,
});

export function isKept(text: string): boolean {
  const kept = keptScripts.items.value.map((one) => one.text);
  return [...kept, ...catalog.scripts.map(([, example]) => example), ""].includes(text);
}

/** Keeps a script under its title, with a number if another has that name. */
export function keepScript(text: string): void {
  if (isKept(text)) return;
  const taken = new Set(keptScripts.items.value.map(nameOf));
  let name = titleOf(text);
  for (let number = 2; taken.has(name); number++) name = `${titleOf(text)} (${number})`;
  keptScripts.items.value = [{ text, name, time: Date.now() }, ...keptScripts.items.value];
}

export function renameScript(kept: KeptScript, name: string): void {
  const renamed = { ...kept, name: name.trim() || null };
  keptScripts.items.value = keptScripts.items.value.map((one) => (one.text === kept.text ? renamed : one));
}

export function removeScript(kept: KeptScript): void {
  const others = keptScripts.items.value.filter(({ text }) => text !== kept.text);
  offerToRestore(`${nameOf(kept)} is removed.`, keptScripts.exchange(others));
}

const scriptIn = (setup: JsonValue | undefined): string => text(at(setup, ["script"]));

/** Sorts values, and the counts within armies, by whether `declared` has their keys. */
function partition(values: JsonValue, declared: JsonValue): { known: JsonValue; unknown: JsonValue } {
  let [known, unknown]: [JsonValue, JsonValue] = [{}, {}];
  for (const [key, value] of entries(values)) {
    const usual = at(declared, [key]);
    const inner = isTable(value) && isTable(usual) ? partition(value, usual) : undefined;
    if (usual === undefined) unknown = changed(unknown, [key], value);
    else known = changed(known, [key], inner?.known ?? value);
    if (entries(inner?.unknown).length > 0) unknown = changed(unknown, [key], inner?.unknown);
  }
  return { known, unknown };
}

/** `values`, and each of `others` that it lacks. */
function merged(values: JsonValue, others: JsonValue): JsonValue {
  if (!isTable(values) || !isTable(others)) return values;
  const add = (all: JsonValue, [key, other]: [string, JsonValue]) =>
    changed(all, [key], merged(at(all, [key]) ?? other, other));
  return entries(others).reduce(add, values);
}

/** For a link, which names a bundled script and so is far shorter than one that holds its text. */
export function withScriptNamed(setup: JsonValue): JsonValue {
  const [name] = catalog.scripts.find(([, bundled]) => bundled === scriptIn(setup)) ?? [];
  return name && name !== "script" ? changed(changed(setup, ["script"], undefined), ["game"], name) : setup;
}

export function withScriptHeld(setup: JsonValue): JsonValue {
  const [name, bundled] = catalog.scripts.find(([name]) => name === at(setup, ["game"])) ?? [];
  return name && !scriptIn(setup) ? changed(changed(setup, ["game"], "script"), ["script"], bundled) : setup;
}

class ScriptSession extends FightSession {
  /** Values for inputs that the script has stopped declaring. They return if it declares them again. */
  readonly #unused = stored<JsonValue>("script:unused", {});

  get text(): string {
    return scriptIn(this.now.setup);
  }

  /** The game that is open keeps its inputs and its result. */
  takeUp(text: string, name: string): void {
    const fresh = { setup: changed(this.starter, ["script"], text), pinned: null, fight: null };
    const hasNothingToLose = same(this.now, { ...fresh, setup: this.starter });
    if (hasNothingToLose) this.put(fresh);
    else if (text !== this.text) this.replace(fresh, `The game is now ${name}.`);
    isEditing.value = text === scriptIn(this.starter);
    hasPickedGame.value = true;
  }

  /** `deleted` is how many characters the edit took away. */
  write(text: string, deleted: number): void {
    if (text === this.text) return;
    if (deleted >= LARGE_DELETION && !isKept(this.text))
      addToHistory("A part of the script was deleted.", [this.snapshot({ setup: this.now.setup })]);
    this.edit(["script"], text);
  }

  /** Fits the set-up to the inputs that its script declares. `usual` has a value for each. */
  fitInputs({ usual, sequels }: ScriptForm): void {
    const declared = merged(usual, Object.fromEntries([...OWN_KEYS, ...sequels].map((key) => [key, ""])));
    const { known, unknown } = partition(merged(this.now.setup, this.#unused.value), declared);
    if (!same(known, this.now.setup)) this.put({ setup: known });
    if (!same(unknown, this.#unused.value)) this.#unused.value = unknown;
  }

  /** A script that a player has worked on is kept before another takes its place. */
  protected override overwrite(some: Partial<SessionState>): void {
    const { setup, pinned } = { ...this.now, ...some };
    const staying = [setup, pinned].map(scriptIn);
    for (const text of [this.now.pinned, this.now.setup].map(scriptIn)) if (!staying.includes(text)) keepScript(text);
    if (!same(setup, this.now.setup)) this.#unused.value = {};
    hasPickedGame.value = true;
    super.overwrite(some);
  }
}

export const script = new ScriptSession("script", "script");
