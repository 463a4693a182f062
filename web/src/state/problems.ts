// Words the engine's complaints for a screen. The engine writes them for a file, with each key in backticks.

import { catalog, type Problem } from "../engine";
import { capital } from "./wording";

/** Keys of one word are left out, since a value or a name may be spelled the same. */
const LABELS = new Map(
  Object.values(catalog.forms)
    .flatMap(({ main, more }) => [...main, ...more])
    .filter(({ key }) => key.includes("_"))
    .map(({ key, label }) => [key, label]),
);

/** With quotation marks for backticks, and its field's label for any key that has one. */
export const inPlainWords = (text: string): string =>
  text.replace(/`([^`\n]*)`/g, (_, word) => `“${LABELS.get(word) ?? word}”`);

/** `label` is that of the field which the problem is about. */
export function causeOf({ cause, key }: Problem, label?: string): string {
  const ownKey = `\`${key?.split(".").at(-1)}\``;
  return capital(inPlainWords(label ? cause.replace(ownKey, () => label) : cause));
}

export const hintOf = ({ hint }: Problem): string => capital(inPlainWords(hint ?? ""));

/** For a problem with no field beside it. One in a file keeps its place, and its excerpt as it was written. */
export function messageOf(problem: Problem): string {
  return problem.place ? problem.message : `${causeOf(problem)}\n${hintOf(problem)}`.trim();
}
