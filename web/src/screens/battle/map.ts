// What battles do to the map that is open. A battle belongs to the map if the map has its
// regiments, with the units that they entered it with. The engine decides that from the contents of both.

import { signal } from "@preact/signals";
import {
  ask,
  type ChosenRegiments,
  type JsonValue,
  type MapRegiments,
  make,
  type Options,
  type Problem,
  problemOf,
  type RegimentsInBattle,
  type StoredFight,
} from "../../engine";
import { download } from "../../parts/files";
import { at, changed, entries, items, text } from "../../state/json";
import { isCancelled } from "../../state/notices";
import { battle } from "../../state/sessions";
import { joined, plural } from "../../state/wording";
import { useReply } from "../../state/work";
import { mapRegiments, world } from "../../state/world";
import { SIDES, type Side } from "./armies";

/** Keys that describe one pair of armies, and so do not carry over to the next. */
const ARMIES_OWN_KEYS = ["title", "place", "ratio"];

/** While the list of regiments is open: why, if the player did not ask for it. */
export const picking = signal<{ news?: string } | undefined>();

const idOf = (regiment: JsonValue): string => text(at(regiment, ["id"]));

export const idsOf = (setup: JsonValue, side: Side): string[] =>
  items(at(setup, [side]))
    .map(idOf)
    .filter(Boolean);

/** The set-up's regiments that the map has, and that have units there. */
export function ableRegiments(setup: JsonValue, map: MapRegiments): ChosenRegiments {
  const able = new Set(map.regiments.filter(({ total }) => total > 0).map(({ id }) => id));
  const ids = (side: Side) => idsOf(setup, side).filter((id) => able.has(id));
  return { attackers: ids("attackers"), defenders: ids("defenders") };
}

/** How a battle stands to the open map. */
export type MapTie =
  | { is: "no map" }
  | { is: "map closed" }
  | { is: "own armies" }
  | { is: "unwritable"; problem: Problem }
  | ({ is: "writable" } & RegimentsInBattle);

/** No other order changes who fights, so the map is not checked again at each iteration. */
const additions = (orders: string[]) => orders.filter((order) => order.startsWith("add "));

export async function mapTie(setup: JsonValue, orders: string[], signal?: AbortSignal): Promise<MapTie> {
  const file = world.file.value;
  const isFromAMap = SIDES.some((side) => idsOf(setup, side).length > 0);
  if (!file) return { is: isFromAMap ? "map closed" : "no map" };
  if (!isFromAMap) return { is: "own armies" };
  try {
    const fight = { setup, seed: 1, orders: additions(orders) };
    return { is: "writable", ...(await ask("writable", fight, { files: [file], signal })) };
  } catch (thrown) {
    if (isCancelled(thrown)) throw thrown;
    return { is: "unwritable", problem: problemOf(thrown) };
  }
}

export function useMapTie(setup: JsonValue, orders: string[] = []): MapTie | undefined {
  const file = world.file.value;
  const about = [file, JSON.stringify([setup, additions(orders)])];
  return useReply(about, (signal) => (file === undefined ? null : mapTie(setup, orders, signal))).value;
}

export function madeUpNote({ made_up }: RegimentsInBattle): string {
  if (made_up.length === 0) return "";
  const names = made_up.length > 3 ? plural(made_up.length, "regiment") : joined(made_up);
  return `${names} ${made_up.length > 1 ? "are" : "is"} not from the map, and will not be in it.`;
}

export function engage(sides: ChosenRegiments, file = world.file.value): Promise<JsonValue> {
  return ask("engage", sides, { files: file ? [file] : [] });
}

/** The rules and options that the player has set stay. */
export async function setUpBattle(sides: ChosenRegiments): Promise<void> {
  const engaged = await engage(sides);
  const options = entries(battle.now.setup).filter(([key]) => !ARMIES_OWN_KEYS.includes(key));
  const setup = Object.fromEntries([...options, ...entries(engaged)]);
  battle.replace({ setup, fight: null }, "These regiments have replaced the armies in the form.");
}

export async function repairMap(): Promise<void> {
  await world.replace(async (file) => {
    const repaired = file && new File([(await make("repair", null, { files: [file] })).made], file.name);
    if (repaired) download(repaired.name, repaired);
    return repaired;
  }, "The line ends are mended in the map that was downloaded, and in the one here.");
}

/** The set-up with the units that its regiments have on this map. Those that have none are dropped. */
async function withUnitsOf(file: File, setup: JsonValue, sides: ChosenRegiments): Promise<JsonValue> {
  const engaged = await engage(sides, file);
  return SIDES.reduce((result, side) => {
    const unitsById = new Map(items(at(engaged, [side])).map((one) => [idOf(one), at(one, ["units"])]));
    const updated = items(at(setup, [side])).flatMap((one) => {
      const units = idOf(one) ? unitsById.get(idOf(one)) : at(one, ["units"]);
      return units ? [changed(one, ["units"], units)] : [];
    });
    return changed(result, [side], updated);
  }, setup);
}

/** The next battle is then fought on what this one left. If that cannot be, the player is asked for regiments. */
export async function applyToMap(tie: RegimentsInBattle, takesField: boolean, options: Options): Promise<void> {
  const fight = battle.now.fight as StoredFight;
  let next: JsonValue | undefined;
  let destroyed: Side[] = [];
  let moves: string[] = [];
  const write = async (file: File | null) => {
    if (!file) throw new Error("The map has been put away in another tab. Open it again.");
    const { made, reply } = await make(takesField ? "capture" : "apply", fight, { ...options, files: [file] });
    const after = new File([made], file.name);
    moves = reply ?? [];
    const sides = ableRegiments(fight.setup, await mapRegiments.get(after, options));
    destroyed = SIDES.filter((side) => sides[side].length === 0);
    next = await withUnitsOf(after, fight.setup, sides).catch(() => undefined);
    if (battle.now.fight !== fight)
      throw new Error("The battle changed while the map was being written. Nothing is written.");
    download(after.name, after);
    return after;
  };
  const news = () =>
    ["The result is in the map that was downloaded, and in the one here.", ...moves, madeUpNote(tie)].join(" ").trim();
  await world.replace(write, news, () => battle.exchange({ fight: null, setup: next ?? fight.setup }));
  if (next) return;
  const cause = destroyed.length > 0 ? `The ${joined(destroyed)} are destroyed.` : "These armies cannot fight again.";
  picking.value = { news: `${cause} Pick regiments for the next battle.` };
}
