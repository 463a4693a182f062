// Small pieces of wording.

export const count = (number: number): string => number.toLocaleString("en");

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** As in "1 line" and "2 lines". */
export const plural = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const joined = (words: string[]): string => new Intl.ListFormat("en-GB").format(words);

export const dateAndTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
