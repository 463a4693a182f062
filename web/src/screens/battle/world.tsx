// The Fantasy Map Generator world that battles are fought on.

import { useState } from "preact/hooks";
import {
  ask,
  type Fight,
  type JsonValue,
  type Listed,
  type Muster,
  make,
  type Problem,
  problemOf,
  type Sides,
} from "../../engine";
import { Button, Card, Complaint, count, Dialog, Progress, Warnings } from "../../parts/basics";
import { Choose, download } from "../../parts/files";
import { Text } from "../../parts/inputs";
import { at, items, text } from "../../state/json";
import { tell } from "../../state/notices";
import { battle } from "../../state/sitting";
import { Kept, stored } from "../../state/storage";
import { useReply, useTask } from "../../state/work";
import { SIDES, type Side } from "./armies";

const world = new Kept("map");

/** The regiments that were last picked from this very map. A result is written to no other. */
const picked = stored<Sides | null>("picked", null);

const SHOWN = 60;

export function useMuster(): Muster | undefined {
  const file = world.file.value;
  return useReply([file], (signal) => file && ask("regiments", null, { files: [file], signal })).value;
}

export const idsOf = (setup: JsonValue, side: Side): string[] =>
  items(at(setup, [side])).map((one) => text(at(one, ["id"])));

export function isOnMap(setup: JsonValue): boolean {
  return Boolean(world.file.value) && SIDES.every((side) => picked.value?.[side][0] === idsOf(setup, side)[0]);
}

export function engage(sides: Sides): Promise<JsonValue> {
  return ask("engage", sides, { files: world.file.value ? [world.file.value] : [] });
}

/** The next battle is then fought on what this one left. */
export async function applyToMap(fight: Fight, options: { signal: AbortSignal }): Promise<void> {
  const [before, sides, spread] = [world.file.value ?? null, picked.value, battle.now];
  await world.change(async (file) => {
    if (!file || file !== before) throw new Error("The map has been changed in another tab. Pick the regiments again.");
    const after = new File([(await make("apply", fight, { ...options, files: [file] })).made], file.name);
    download(after.name, after);
    return after;
  });
  picked.value = null;
  battle.put({ fight: null });
  tell("The result is in the map that was downloaded, and in the one here.", async () => {
    await world.replace(before);
    picked.value = sides;
    battle.put(spread);
  });
}

type PickerProps = {
  regiments: Listed[];
  sideOf: (id: string) => Side | undefined;
  pick: (id: string, side: Side) => unknown;
};

export function Picker({ regiments, sideOf, pick }: PickerProps) {
  const [search, setSearch] = useState("");
  const plain = (words: string) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(search).split(/\s+/);
  const found = regiments.filter((one) =>
    words.every((word) => plain(`${one.id} ${one.name} ${one.state} ${one.units}`).includes(word)),
  );
  return (
    <>
      <Text label="Search by name, state or kind" keys="search" value={search} set={setSearch} />
      <ul class="entries muster">
        {found.slice(0, SHOWN).map(({ id, name, state, total, units }) => (
          <li key={id}>
            <span>
              <b>{name}</b> · {state}
              <small>{total > 0 ? `${count(total)} in all: ${units}` : "No units are left"}</small>
            </span>
            {SIDES.map((side) => (
              <button
                type="button"
                key={side}
                class={`button ${side}`}
                aria-pressed={sideOf(id) === side}
                aria-label={`${side === "attackers" ? "Attack" : "Defend"} with ${name} of ${state}`}
                onClick={() => pick(id, side)}
              >
                {side === "attackers" ? "Attack" : "Defend"}
              </button>
            ))}
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="aside">No regiment matches.</p>}
      {found.length > SHOWN && <p class="aside">Search to find the other {count(found.length - SHOWN)}.</p>}
    </>
  );
}

function Picking({ muster, close }: { muster: Muster; close: () => void }) {
  const [sides, setSides] = useState<Sides>(picked.value ?? { attackers: [], defenders: [] });
  const [problem, setProblem] = useState<Problem>();
  const sideOf = (id: string) => SIDES.find((side) => sides[side].includes(id));
  const pick = (id: string, side: Side) => {
    const list = (one: Side) => [
      ...sides[one].filter((other) => other !== id),
      ...(one === side && sideOf(id) !== side ? [id] : []),
    ];
    setSides({ attackers: list("attackers"), defenders: list("defenders") });
    setProblem(undefined);
  };
  const take = async () => {
    battle.replace({ setup: await engage(sides), fight: null }, "The armies are the map's.");
    picked.value = sides;
    close();
  };
  const names = (side: Side) =>
    sides[side]
      .map((id) => muster.regiments.find((one) => one.id === id))
      .map((one) => `${one?.name} of ${one?.state}`)
      .join(", ") || "…";
  return (
    <Dialog title={`Regiments of ${muster.name}`} close={close}>
      <Picker regiments={muster.regiments} sideOf={sideOf} pick={pick} />
      <div class="foot">
        <Complaint problem={problem} />
        <p class="brief">
          {names("attackers")} <i>against</i> {names("defenders")}
        </p>
        <div class="row">
          <Button act={() => setSides({ attackers: [], defenders: [] })}>Clear</Button>
          <Button
            kind="main"
            disabled={SIDES.some((side) => sides[side].length === 0)}
            act={() => take().catch((thrown) => setProblem(problemOf(thrown)))}
          >
            Take the field
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function World({ muster }: { muster: Muster | undefined }) {
  const [isPicking, setPicking] = useState(false);
  const task = useTask();
  const file = world.file.value;
  const swap = async (other: File | null, news: string) => {
    const sides = picked.value;
    await world.replace(other);
    picked.value = null;
    if (file)
      tell(news, async () => {
        await world.replace(file);
        picked.value = sides;
      });
  };
  const open = (chosen: File) =>
    task.run(async (options) => {
      await ask("regiments", null, { ...options, files: [chosen] });
      await swap(new File([await chosen.arrayBuffer()], chosen.name), `The map is now ${chosen.name}.`);
      setPicking(true);
    });
  return (
    <Card title={muster?.name ?? "Your world"}>
      <p class="aside">
        {muster
          ? `${file?.name}: ${count(muster.regiments.length)} regiments`
          : "Fight the regiments of a Fantasy Map Generator world, or build armies below."}
      </p>
      <Warnings of={muster?.warnings} />
      <div class="row">
        {muster && <Button act={() => setPicking(true)}>Pick regiments</Button>}
        <Choose take={open}>Open a .map</Choose>
        {file && <Button act={() => download(file.name, file)}>Download it</Button>}
        {file && <Button act={() => swap(null, "The map is put away.")}>Put it away</Button>}
      </div>
      <Progress share={task.share} cancel={task.cancel} label="Opening the map" />
      {isPicking && muster && <Picking muster={muster} close={() => setPicking(false)} />}
    </Card>
  );
}
