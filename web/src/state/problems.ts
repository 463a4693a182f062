// Words the engine's complaints for a screen. The engine writes them for a file, with each key in backticks.

import { catalog, type Problem } from "../engine";
import { capital } from "./wording";

const FORM_FIELDS = Object.values(catalog.forms).flatMap(({ main, more }) => [...main, ...more]);

/** Keys of one word are left out, since a value or a name may be spelled the same. */
const LABELS = new Map(FORM_FIELDS.filter(({ key }) => key.includes("_")).map(({ key, label }) => [key, label]));

const IN_BACKTICKS = /`([^`\n]*)`/g;

/** A file's name keeps its letter case. */
const STARTS_WITH_FILE_NAME = /^(\S+ ){0,2}\S+\.[a-z]{3,4}\b/;

/** As a sentence, with quotation marks for backticks. */
export function inPlainWords(text: string): string {
  const plain = text.replace(IN_BACKTICKS, "“$1”");
  return STARTS_WITH_FILE_NAME.test(plain) ? plain : capital(plain);
}

/** With its field's label for any key that has one. */
export const withLabels = (text: string): string =>
  text.replace(IN_BACKTICKS, (_, word) => `\`${LABELS.get(word) ?? word}\``);

/** `label` is that of the field which the problem is about. Without one, keys stay as they are typed. */
export function causeOf({ cause, key }: Problem, label?: string): string {
  if (!label) return inPlainWords(cause);
  const ownKey = `\`${key?.split(".").at(-1)}\``;
  // A refusal starts with the field's name, which is not always its key.
  const ownName = /^`[^`]+`(?= cannot be)/.exec(cause)?.[0] ?? ownKey;
  return inPlainWords(withLabels(cause.replace(ownName, () => label)));
}

export const hintOf = ({ hint }: Problem, label?: string): string =>
  inPlainWords(label ? withLabels(hint ?? "") : (hint ?? ""));

/** For a problem with no field beside it. One in a file keeps its place, and its excerpt as it was written. */
export function messageOf(problem: Problem): string {
  return problem.place ? problem.message : `${causeOf(problem)}\n${hintOf(problem)}`.trim();
}
