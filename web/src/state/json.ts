// Reading and changing a set-up, which is a scenario's JSON and may hold anything.

import type { JsonValue } from "../engine";

export type Path = (string | number)[];
type Maybe = JsonValue | undefined;

export const isTable = (value: unknown): value is Record<string, JsonValue> => value?.constructor === Object;

export function entries(value: Maybe): [string, JsonValue][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

export function at(value: Maybe, path: Path): Maybe {
  return path.reduce<Maybe>((inner, key) => entries(inner).find(([name]) => name === String(key))?.[1], value);
}

export function items(value: Maybe): JsonValue[] {
  return Array.isArray(value) ? value : [];
}

export function text(value: Maybe): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** A copy with the value at a path replaced. If the new value is undefined, the old one is removed. */
export function changed(value: Maybe, [key, ...rest]: Path, to: Maybe): JsonValue {
  if (key === undefined) return to ?? null;
  const inner = rest.length > 0 ? changed(at(value, [key]), rest, to) : to;
  if (typeof key === "number") return items(value).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  const all = new Map(entries(value));
  if (inner === undefined) all.delete(key);
  else all.set(key, inner);
  return Object.fromEntries(all);
}

/** What was typed, as a scenario would hold it. Anything odd stays text, for the engine to judge. */
export function typed(words: string): Maybe {
  if (words === "true" || words === "false") return words === "true";
  return words === "" ? undefined : /^-?\d/.test(words) && String(Number(words)) === words ? Number(words) : words;
}

/** For a field of whole numbers, where commas or spaces between groups of three digits can only mark thousands. */
export const withoutGrouping = (words: string): string =>
  /^\d+([,\s]\d{3})+$/.test(words.trim()) ? words.replace(/[,\s]/g, "") : words;

export const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
