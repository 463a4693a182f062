// The Fantasy Map Generator map that is open. Battles, wars and changes by hand all share it.

import { ask, type JsonValue, type Options } from "../engine";
import { Answers } from "./answers";
import { StoredFile } from "./files";
import { at, changed, items, text } from "./json";
import { joined } from "./wording";

export const mapRegiments = new Answers((file: File, options) => ask("regiments", null, { ...options, files: [file] }));

export const worldViews = new Answers((file: File, options) => ask("world", mapWidth(), { ...options, files: [file] }));

export const world = new StoredFile({
  name: "map",
  screen: "battle",
  isOnEveryPart: true,
  describe: async (file) => `The map ${(await mapRegiments.get(file)).name}, in ${file.name}`,
});

/** The width of a card's contents, in pixels. A map that is drawn for it has names of the right size. */
export const mapWidth = (): number => (innerWidth < 1100 ? Math.min(innerWidth - 44, 760) : 560);

/** The options of a call that needs the map. */
export function onMap(options?: Options, file = world.file.value): Options {
  if (!file) throw new Error("No map is open.");
  return { ...options, files: [file] };
}

export const isWar = (setup: JsonValue): boolean => at(setup, ["game"]) === "war";

/** The states that a war's set-up names for a side. A file may have one without a list. */
export function statesOf(setup: JsonValue, side: string): JsonValue[] {
  const named = at(setup, [side]) ?? [];
  return Array.isArray(named) ? items(named) : [named];
}

export function warInWords(setup: JsonValue): string {
  const [attackers, defenders] = ["attackers", "defenders"].map((side) => joined(statesOf(setup, side).map(text)));
  return attackers && defenders ? `${attackers} against ${defenders}` : "wars on a map";
}

export const hasPlaceForGoal = (setup: JsonValue): boolean =>
  !["", "border", "conquest"].includes(text(at(setup, ["goal"])).toLowerCase());

/** A set-up without what was meant for only the war that has been fought. */
export function forNextWar(setup: JsonValue): JsonValue {
  const spent = ["extra_troops", "year", ...(hasPlaceForGoal(setup) ? ["goal"] : [])];
  return spent.reduce((kept, key) => changed(kept, [key], undefined), setup);
}
