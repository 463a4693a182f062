// The Fantasy Map Generator map that is open, and what battles do to it.

import {
  ask,
  type ChosenRegiments,
  type JsonValue,
  type MapRegiments,
  make,
  type Problem,
  type StoredFight,
} from "../../engine";
import { download } from "../../parts/files";
import { at, items, text } from "../../state/json";
import { tell } from "../../state/notices";
import { battle } from "../../state/session";
import { StoredFile } from "../../state/storage";
import { useReply } from "../../state/work";
import { SIDES, type Side } from "./armies";

export const world = new StoredFile("map");

export function useMapRegiments(): MapRegiments | undefined {
  const file = world.file.value;
  return useReply([file], (signal) => file && ask("regiments", null, { files: [file], signal })).value;
}

export const idsOf = (setup: JsonValue, side: Side): string[] =>
  items(at(setup, [side])).map((one) => text(at(one, ["id"])));

export const isOnMap = (setup: JsonValue): boolean =>
  battle.now.map === world.file.value?.lastModified && SIDES.every((side) => idsOf(setup, side)[0]);

export function regimentsOnMap(setup: JsonValue): ChosenRegiments {
  const ids = (side: Side) => (isOnMap(setup) ? idsOf(setup, side).filter(Boolean) : []);
  return { attackers: ids("attackers"), defenders: ids("defenders") };
}

/** Why the result of a battle on the open map could not be written into it, if it could not. */
export function useWriteProblem(setup: JsonValue): Problem | undefined {
  const file = isOnMap(setup) ? world.file.value : null;
  const check = (signal: AbortSignal) =>
    file && ask("writable", { setup, sides: regimentsOnMap(setup) }, { files: [file], signal });
  return useReply([file, setup], check).problem;
}

export function engage(sides: ChosenRegiments): Promise<JsonValue> {
  return ask("engage", sides, { files: world.file.value ? [world.file.value] : [] });
}

export async function setUpBattle(sides: ChosenRegiments): Promise<void> {
  const map = world.file.value?.lastModified ?? null;
  // A set-up that was pinned on another map could be swapped in, and then written to this one.
  const pinned = map === battle.now.map ? battle.now.pinned : null;
  battle.replace(
    { setup: await engage(sides), fight: null, map, pinned },
    "These regiments have replaced the armies in the form.",
  );
}

export async function swapMap(other: File | null, news: string): Promise<void> {
  const { before, undo } = await world.replace(() => other);
  if (before) tell(news, undo);
}

/** The next battle is then fought on what this one left. */
export async function applyToMap(fight: StoredFight, options: { signal: AbortSignal }): Promise<void> {
  const state = battle.now;
  const { undo } = await world.replace(async (file) => {
    if (!file || file.lastModified !== state.map)
      throw new Error("The map has been changed in another tab. Pick the regiments again.");
    const after = new File([(await make("apply", fight, { ...options, files: [file] })).made], file.name);
    download(after.name, after);
    return after;
  });
  const sides = { attackers: idsOf(fight.setup, "attackers"), defenders: idsOf(fight.setup, "defenders") };
  // A side that was wiped out cannot take the field again.
  const setup = await engage(sides).catch(() => null);
  battle.put({
    fight: null,
    pinned: null,
    setup: setup ?? battle.starter,
    map: setup ? (world.file.value?.lastModified ?? null) : null,
  });
  tell("The result is in the map that was downloaded, and in the one here.", () =>
    undo().then(() => battle.put(state)),
  );
}
