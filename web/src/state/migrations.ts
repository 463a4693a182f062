// Brings what an earlier release stored or linked to up to today's format. A migration is never changed once it is
// released, so the values here are those of its day, and not the rules'.

import type { JsonValue } from "../engine";
import { at, changed, entries, items, type Path, text } from "./json";

/** Turns one version of a format into the next. A format's list of them starts from version 1. */
export type Migration = (old: JsonValue) => JsonValue;

export const latestVersion = (migrations: Migration[]): number => migrations.length + 1;

export function refuseNewer(version: number, latest: number): void {
  if (version > latest) throw new Error("It holds data from a newer Sandtable, which is left as it is.");
}

export function migrated(value: JsonValue, version: number, migrations: Migration[]): JsonValue {
  refuseNewer(version, latestVersion(migrations));
  return migrations.slice(version - 1).reduce((old, migrate) => migrate(old), value);
}

/** The engine ignores letter case, and the choice of space, hyphen or underscore. */
const fold = (word: string): string => word.trim().toLowerCase().replace(/[ -]/g, "_");

/** A key as the table spells it. */
const spelling = (table: JsonValue | undefined, key: string): string =>
  entries(table).find(([name]) => fold(name) === key)?.[0] ?? key;

/** The value under these keys, however they are spelled. */
const find = (table: JsonValue | undefined, ...keys: string[]): JsonValue | undefined =>
  keys.reduce((inner, key) => at(inner, [spelling(inner, key)]), table);

function isPack(setup: JsonValue): boolean {
  const boats = find(setup, "boats");
  const groups = Array.isArray(boats) ? boats : [boats];
  return groups.length > 1 || Number(text(find(groups[0], "count"))) > 1;
}

/** The options that a convoy set-up had in version 1, wherever version 2 has another default for them. */
function formerOptions(setup: JsonValue, rules: string): Record<string, JsonValue> {
  const options: Record<string, JsonValue> = {};
  if (isPack(setup)) {
    options.max_rounds = 3;
    if (rules === "published") options.screening = true;
  }
  // Only house rules could have a rule set of this name, and theirs is now laid over the built-in one.
  if (rules === "silent_war") {
    options.target_defense = find(setup, "house_rules", "rule_sets", "standard", "target_defense") ?? false;
    options.third_round_roll = false;
    options.second_round_roll = false;
    options.shared_spotting = false;
    options.counterattack_needs_threat = false;
    options.cumulative_damage = false;
    options.random_diligent_target = false;
  }
  return options;
}

/** Writes into a convoy set-up the options that version 1 fought it under, so that its seeds give the same fights. */
function withFormerOptions(setup: JsonValue): JsonValue {
  if (fold(text(find(setup, "game"))) !== "convoy") return setup;
  const rules = fold(text(find(setup, "rules") ?? "standard"));
  const ruleSets = find(setup, "house_rules", "rule_sets");
  const isGiven = (option: string) =>
    find(setup, "doctrine", option) !== undefined ||
    find(ruleSets, rules, option) !== undefined ||
    (option === "max_rounds" && find(ruleSets, "standard", option) !== undefined);
  let result = setup;
  for (const [option, value] of Object.entries(formerOptions(setup, rules))) {
    if (!isGiven(option)) result = changed(result, [spelling(setup, "doctrine"), option], value);
  }
  return result;
}

/** Migrates the set-up at each of these paths that has one. */
function withFormerOptionsAt(value: JsonValue, ...paths: Path[]): JsonValue {
  return paths.reduce((whole: JsonValue, path) => {
    const setup = at(whole, path);
    return setup ? changed(whole, path, withFormerOptions(setup)) : whole;
  }, value);
}

export const CONVOY_MIGRATIONS: Migration[] = [
  (session) => withFormerOptionsAt(session, ["setup"], ["pinned"], ["fight", "setup"]),
];

export const EVENING_MIGRATIONS: Migration[] = [
  (attacks) =>
    items(attacks).map((attack) => changed(withFormerOptionsAt(attack, ["fight", "setup"]), ["boats"], null)),
];

export const SCRIPTS_MIGRATIONS: Migration[] = [
  (scripts) => items(scripts).map((script) => ({ text: script, name: null, time: null })),
];

/** Version 1 had one text for "A line for each", which belonged to the source that was chosen. */
export const TABLES_MIGRATIONS: Migration[] = [
  (settings) => changed(settings, ["vary"], { [text(at(settings, ["source"]))]: text(at(settings, ["vary"])) }),
];

export const LINK_MIGRATIONS: Migration[] = [
  (link) => withFormerOptionsAt(link, ["setup"], ["pinned"]),
  // Version 3 may name a bundled script in place of its text.
  (link) => link,
];
