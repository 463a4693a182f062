// The campaign's save, which is the same file that the command uses.

import { ask, type CampaignAction, type CampaignView, make } from "../../engine";
import { copyOf, StoredFile } from "../../state/files";

/** A save's view is kept with it. That of a save which an order made has the order's news. */
const views = new WeakMap<File, CampaignView>();

export const knownView = (file: File | null | undefined): CampaignView | undefined =>
  file ? views.get(file) : undefined;

export async function viewOf(file: File, signal?: AbortSignal): Promise<CampaignView> {
  const view = views.get(file) ?? (await ask("campaign", { do: "look" }, { files: [file], signal }));
  views.set(file, view);
  return view;
}

async function describe(file: File): Promise<string> {
  const { title, today } = await viewOf(file);
  return `The campaign “${title}”, on ${today}`;
}

const REPLACED = "Another campaign has taken the place of the last.";

export const save = new StoredFile({ name: "campaign", screen: "reinforce/campaign", describe });

// The first release kept only the last campaign that was replaced.
save.moveIntoHistory("campaign:previous", REPLACED);

async function carryOut(action: CampaignAction, files: File[], name: string): Promise<File> {
  const { reply, made } = await make("campaign", action, { files });
  const file = new File([made], name);
  views.set(file, reply);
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
  const file = await copyOf(chosen);
  await viewOf(file);
  await replaceWith(file);
}
