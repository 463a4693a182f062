// The campaign's save, which is the same file that the command uses.

import { signal } from "@preact/signals";
import { type Action, ask, make } from "../../engine";
import { attempt, tell } from "../../state/notices";
import { Kept } from "../../state/storage";

export const save = new Kept("campaign");

/** What the last order did, as HTML. */
export const news = signal({ html: "" });

async function carryOut(action: Action, files: File[], name: string): Promise<File> {
  const { reply, made } = await make("campaign", action, { files });
  news.value = { html: reply.news };
  return new File([made], name);
}

export function order(action: Action): Promise<boolean> {
  return attempt(() => save.change(async (file) => file && carryOut(action, [file], file.name)));
}

async function swap(file: File): Promise<void> {
  const before = save.file.value;
  await save.replace(file);
  // Browsers clear ordinary storage when space runs short.
  navigator.storage?.persist?.();
  if (before) tell("This campaign has taken the place of the last.", () => save.replace(before));
}

export async function begin(action: Action, starter: File[]): Promise<void> {
  await swap(await carryOut(action, starter, "campaign.json"));
}

export async function bringIn(file: File): Promise<void> {
  await ask("campaign", { do: "look" }, { files: [file] });
  news.value = { html: "" };
  await swap(new File([await file.arrayBuffer()], file.name));
}
