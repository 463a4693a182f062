// The engine's calls, with their types.

import { InputError, type Options, run } from "./pool";
import type { Calls, Problem } from "./types";

export type { Options } from "./pool";
export type * from "./types";

/** A call's reply, and the file that it made. */
export async function make<Name extends keyof Calls>(
  name: Name,
  question: Calls[Name]["ask"],
  options: Options = {},
): Promise<{ reply: Calls[Name]["reply"]; made: Blob }> {
  const { json, made } = await run(name, JSON.stringify(question), options);
  return { reply: JSON.parse(json), made };
}

export async function ask<Name extends keyof Calls>(
  name: Name,
  question: Calls[Name]["ask"],
  options?: Options,
): Promise<Calls[Name]["reply"]> {
  return (await make(name, question, options)).reply;
}

export function problemOf(thrown: unknown): Problem {
  if (thrown instanceof InputError) return thrown.problem;
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  return { message: cause, cause, hint: null, key: null, place: null };
}

export const newSeed = (): number => (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1e9;

export const catalog = await ask("catalog", null);
