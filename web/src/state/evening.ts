// The evening's convoy attacks. Each is stored with its results, since a seed replays only within one release.

import { ask, type BoatRecord, type FightView, type StoredFight } from "../engine";
import { same } from "./json";
import { EVENING_MIGRATIONS } from "./migrations";
import { tell } from "./notices";
import type { FightAndView } from "./session";
import { stored } from "./storage";

export type Attack = {
  fight: StoredFight;
  summary: string;
  verdict: string;
  tons: number;
  ships: number;
  /** Null for an attack of version 1 that has not been replayed yet. */
  boats: BoatRecord[] | null;
};

export const evening = stored<Attack[]>("evening", [], EVENING_MIGRATIONS);

export const total = (of: "tons" | "ships"): number => evening.value.reduce((sum, one) => sum + one[of], 0);

const figure = (fought: FightView, metric: string): number =>
  fought.outcome.find((one) => one.name === metric)?.number ?? 0;

export function addAttack({ fight, fought }: FightAndView): void {
  const { summary, verdict, boats } = fought;
  const attack = { fight, summary, verdict, tons: figure(fought, "tons"), ships: figure(fought, "ships_sunk"), boats };
  evening.value = [...evening.value, attack];
}

export function keepOnly(attacks: Attack[], news: string): void {
  const before = evening.value;
  evening.value = attacks;
  // Undo restores the old list, and keeps any attacks that have been made since.
  tell(news, () => {
    evening.value = [...before, ...evening.value.filter((one) => !before.some((old) => same(old.fight, one.fight)))];
  });
}

/** Replays the attacks that were stored with only their totals. One that comes out otherwise gets no boats. */
export async function addMissingBoats(signal: AbortSignal): Promise<void> {
  for (const old of evening.value.filter((one) => one.boats === null)) {
    // An attack that cannot be replayed keeps its totals, and says why when it is tapped.
    const fought = await ask("fight", old.fight, { signal }).catch(() => undefined);
    if (signal.aborted) return;
    if (!fought) continue;
    const hasSameTotals = figure(fought, "tons") === old.tons && figure(fought, "ships_sunk") === old.ships;
    const boats = hasSameTotals && fought.warnings.length === 0 ? fought.boats : [];
    evening.value = evening.value.map((one) => (same(one, old) ? { ...one, boats } : one));
  }
}
