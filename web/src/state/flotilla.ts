// The flotilla's save, the attack that is being set up, and the evening's list of earlier releases.

import { effect, signal } from "@preact/signals";
import {
  type AttackPlan,
  type EveningAttack,
  type FlotillaAction,
  type FlotillaView,
  type JsonValue,
  make,
  newSeed,
} from "../engine";
import { addToHistory } from "./history";
import { entries, text } from "./json";
import { StoredList } from "./list";
import { EVENING_MIGRATIONS } from "./migrations";
import { attempt, show } from "./notices";
import { go } from "./route";
import { GameSave } from "./saves";
import { stored } from "./storage";
import { storageTrouble } from "./unsaved";
import { count, plural } from "./wording";

export const FLOTILLA = "convoy/flotilla";

export const flotilla = new GameSave<FlotillaAction, FlotillaView>({
  name: "flotilla",
  screen: FLOTILLA,
  look: { do: "look" },
  act: (action, options) => make("flotilla", action, options),
  describe: ({ title, attacks, tons }) =>
    `The flotilla “${title}”, with ${plural(attacks, "attack")} and ${count(tons)} t`,
});

/** The names of the boats that are to attack, in the order in which they were tapped. */
export const chosenBoats = signal<string[]>([]);

/** The keys of the next attack. They stay for the one after. */
export const attackKeys = stored<JsonValue>("flotilla-target", {});

/** An attack that waits for the player's roll or order. */
export const underWay = stored<AttackPlan | null>("flotilla-attack", null);

export function planOf(view: FlotillaView, boats: string[]): AttackPlan {
  const keys = Object.fromEntries(entries(attackKeys.value).map(([key, value]) => [key, text(value)]));
  return { boats, keys, seed: view.next_seed, has_own_dice: false, is_by_rounds: false, steps: [] };
}

/** Gives an order that enters an attack. The next one starts with no boat chosen. */
export async function enterAttack(action: FlotillaAction, others: File[] = []): Promise<void> {
  await flotilla.order(action, others);
  chosenBoats.value = [];
}

/** Earlier releases kept a list of attacks, and the history may still bring some back. */
const evening = new StoredList<EveningAttack>({
  name: "evening",
  screen: FLOTILLA,
  migrations: EVENING_MIGRATIONS,
  identify: ({ fight }) => JSON.stringify(fight),
  describe: (attacks) =>
    `${plural(attacks.length, "attack")} of an evening, with ${count(attacks.reduce((sum, { tons }) => sum + tons, 0))} t`,
});

async function takeEvening(attacks: EveningAttack[]): Promise<void> {
  const action: FlotillaAction = { do: "take_evening", seed: newSeed(), attacks };
  await flotilla.stored.change((file) => flotilla.carryOut(action, file ? [file] : [], file?.name));
  // Until the flotilla is stored, the list is their only copy. Taking them in again changes nothing.
  if (storageTrouble.value) return;
  const text = "The evening's attacks are now in the flotilla.";
  addToHistory(text, evening.exchange(evening.items.value.filter((attack) => !attacks.includes(attack))));
  show({ text, offer: { label: "Show", take: () => go(FLOTILLA) } });
}

effect(() => {
  const attacks = evening.items.value;
  // Outside the effect, so that it does not run again for what the work reads.
  if (attacks.length > 0) queueMicrotask(() => attempt(() => takeEvening(attacks)));
});
