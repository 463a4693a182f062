// The campaign's save, which is the same file that the command uses.

import { ask, type CampaignAction, make } from "../../engine";
import { Answers } from "../../state/answers";
import { copyOf, StoredFile } from "../../state/files";

/** The view of a save that an order has made has that order's news. */
export const campaignViews = new Answers((file: File, options) =>
  ask("campaign", { do: "look" }, { ...options, files: [file] }),
);

async function describe(file: File): Promise<string> {
  const { title, today } = await campaignViews.get(file);
  return `The campaign “${title}”, on ${today}`;
}

const REPLACED = "Another campaign has taken the place of the last.";

export const save = new StoredFile({ name: "campaign", screen: "reinforce/campaign", describe });

// The first release kept only the last campaign that was replaced.
save.moveIntoHistory("campaign:previous", REPLACED);

async function carryOut(action: CampaignAction, files: File[], name: string): Promise<File> {
  const { reply, made } = await make("campaign", action, { files });
  const file = new File([made], name);
  campaignViews.set(file, reply);
  return file;
}

export function order(action: CampaignAction): Promise<void> {
  return save.change((file) => file && carryOut(action, [file], file.name));
}

async function replaceWith(file: File): Promise<void> {
  await save.replace(() => file, REPLACED);
  // Browsers clear ordinary storage when space runs short.
  navigator.storage?.persist?.();
}

export async function begin(action: CampaignAction, starter: File[]): Promise<void> {
  await replaceWith(await carryOut(action, starter, "campaign.json"));
}

export async function importFile(chosen: File): Promise<void> {
  const view = await campaignViews.get(chosen);
  const file = await copyOf(chosen);
  campaignViews.set(file, view);
  await replaceWith(file);
}
