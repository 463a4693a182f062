// The convoy's session, and the evening's attacks. Each attack is stored with its results, since a seed replays only
// within one release.

import { ask, type BoatRecord, type FightView } from "../engine";
import { offerToRestore } from "./history";
import { same } from "./json";
import { StoredList } from "./list";
import { CONVOY_MIGRATIONS, EVENING_MIGRATIONS } from "./migrations";
import { type Fight, type FightAndView, FightSession } from "./session";
import type { Snapshot } from "./snapshots";
import { count, plural } from "./wording";

export type Attack = {
  fight: Fight;
  summary: string;
  verdict: string;
  tons: number;
  ships: number;
  /** Null for an attack of version 1 that has not been replayed yet. */
  boats: BoatRecord[] | null;
};

export const total = (attacks: Attack[], of: "tons" | "ships"): number =>
  attacks.reduce((sum, one) => sum + one[of], 0);

export const evening = new StoredList<Attack>({
  name: "evening",
  screen: "convoy",
  migrations: EVENING_MIGRATIONS,
  identify: ({ fight }) => JSON.stringify(fight),
  describe: (attacks) => `${plural(attacks.length, "attack")} of an evening, with ${count(total(attacks, "tons"))} t`,
});

const figure = (fought: FightView, metric: string): number =>
  fought.outcome.find((one) => one.name === metric)?.number ?? 0;

function attackOf({ fight, fought }: FightAndView): Attack {
  const { summary, verdict, boats } = fought;
  return { fight, summary, verdict, tons: figure(fought, "tons"), ships: figure(fought, "ships_sunk"), boats };
}

class ConvoySession extends FightSession {
  /** An attack enters the evening when it ends, and its entry follows any later change to it. */
  protected override afterFighting(before: FightAndView | undefined, after: FightAndView): Snapshot[] {
    const attacks = evening.items.value;
    const entry = after.fought.is_over ? [attackOf(after)] : [];
    const index = attacks.findIndex(({ fight }) => same(fight, before?.fight));
    if (index >= 0) return evening.exchange(attacks.toSpliced(index, 1, ...entry));
    // One that was already over, and is not listed, came from a link.
    return before?.fought.is_over ? [] : evening.exchange([...attacks, ...entry]);
  }
}

export const convoy = new ConvoySession("convoy", "convoy", CONVOY_MIGRATIONS);

/** Takes the attack at an index, or all of them, out of the evening, and off the screen if one is the result there. */
export function strikeOut(which: number | "all", news: string): void {
  const attacks = evening.items.value;
  const others = which === "all" ? [] : attacks.toSpliced(which, 1);
  const hasShown = (some: Attack[]) => some.some(({ fight }) => same(fight, convoy.now.fight));
  const isShown = hasShown(attacks) && !hasShown(others);
  offerToRestore(news, [...evening.exchange(others), ...(isShown ? convoy.exchange({ fight: null }) : [])]);
}

/** Replays the attacks that were stored with only their totals. One that comes out otherwise gets no boats. */
export async function addMissingBoats(signal: AbortSignal): Promise<void> {
  const { items } = evening;
  for (const old of items.value.filter((one) => one.boats === null)) {
    // An attack that cannot be replayed keeps its totals, and says why when it is tapped.
    const fought = await ask("fight", old.fight, { signal }).catch(() => undefined);
    if (signal.aborted) return;
    if (!fought) continue;
    const hasSameTotals = figure(fought, "tons") === old.tons && figure(fought, "ships_sunk") === old.ships;
    const boats = hasSameTotals && fought.warnings.length === 0 ? fought.boats : [];
    items.value = items.value.map((one) => (same(one, old) ? { ...one, boats } : one));
  }
}
