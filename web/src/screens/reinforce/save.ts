// The campaign's save, which is the same file that the command uses.

import { signal } from "@preact/signals";
import { ask, type CampaignAction, make } from "../../engine";
import { tell } from "../../state/notices";
import { copyOf, StoredFile } from "../../state/storage";

export const save = new StoredFile("campaign");

/** The one that it took the place of. */
export const previous = new StoredFile("campaign:previous");

/** What the last order did, as HTML. */
export const news = signal({ html: "" });

async function carryOut(action: CampaignAction, files: File[], name: string): Promise<File> {
  const { reply, made } = await make("campaign", action, { files });
  news.value = { html: reply.news };
  return new File([made], name);
}

export function order(action: CampaignAction): Promise<void> {
  return save.change(async (file) => file && carryOut(action, [file], file.name));
}

async function swap(file: File): Promise<void> {
  const { before } = await save.replace(async (before) => {
    if (before) await previous.replace(() => before);
    return file;
  });
  // Browsers clear ordinary storage when space runs short.
  navigator.storage?.persist?.();
  if (before) tell("This campaign has taken the place of the last.", goBack);
}

export async function goBack(): Promise<void> {
  news.value = { html: "" };
  if (previous.file.value) await swap(previous.file.value);
}

export async function begin(action: CampaignAction, starter: File[]): Promise<void> {
  await swap(await carryOut(action, starter, "campaign.json"));
}

export async function importFile(file: File): Promise<void> {
  await ask("campaign", { do: "look" }, { files: [file] });
  news.value = { html: "" };
  await swap(await copyOf(file));
}
