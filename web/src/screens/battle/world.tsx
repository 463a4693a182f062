// Opening a map, and picking its regiments.

import { useState } from "preact/hooks";
import { ask, type ListedRegiment, type MapRegiments } from "../../engine";
import { Button, Card, capital, count, ProblemMessage, Progress, Warnings } from "../../parts/basics";
import { download, FileButton } from "../../parts/files";
import { Text } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { battle } from "../../state/session";
import { copyOf } from "../../state/storage";
import { useRefusal, useTask } from "../../state/work";
import { SIDES, type Side } from "./armies";
import { regimentsOnMap, setUpBattle, swapMap, world } from "./map";

const SHOWN = 60;

type PickerProps = {
  regiments: ListedRegiment[];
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

function Picking({ map, close }: { map: MapRegiments; close: () => void }) {
  const [sides, setSides] = useState(regimentsOnMap(battle.now.setup));
  const [problem, run] = useRefusal();
  const sideOf = (id: string) => SIDES.find((side) => sides[side].includes(id));
  const pick = (id: string, side: Side) => {
    const list = (one: Side) => [
      ...sides[one].filter((other) => other !== id),
      ...(one === side && sideOf(id) !== side ? [id] : []),
    ];
    setSides({ attackers: list("attackers"), defenders: list("defenders") });
  };
  const names = (side: Side) =>
    sides[side]
      .map((id) => map.regiments.find((one) => one.id === id))
      .map((one) => `${one?.name} of ${one?.state}`)
      .join(", ") || "…";
  return (
    <Dialog title={`Regiments of ${map.name}`} close={close}>
      <Picker regiments={map.regiments} sideOf={sideOf} pick={pick} />
      <div class="foot">
        <ProblemMessage problem={problem} />
        <p class="brief">
          {names("attackers")} <i>against</i> {names("defenders")}
        </p>
        <div class="row">
          <Button act={() => setSides({ attackers: [], defenders: [] })}>Clear</Button>
          <Button
            kind="main"
            disabled={SIDES.some((side) => sides[side].length === 0)}
            act={() => run(() => setUpBattle(sides).then(close))}
          >
            Take the field
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function World({ map }: { map: MapRegiments | undefined }) {
  const [isPicking, setPicking] = useState(false);
  const task = useTask();
  const file = world.file.value;
  const open = (chosen: File) =>
    task.run(async (options) => {
      await ask("regiments", null, { ...options, files: [chosen] });
      await swapMap(await copyOf(chosen), `The map is now ${chosen.name}.`);
      setPicking(true);
    });
  return (
    <Card title={map?.name ?? "Your world"}>
      <p class="aside">
        {map
          ? `${file?.name}: ${count(map.regiments.length)} regiments`
          : "Fight the regiments of a Fantasy Map Generator world, or build armies below."}
      </p>
      <Warnings of={map?.warnings.map(capital)} />
      <div class="row">
        {map && <Button act={() => setPicking(true)}>Pick regiments</Button>}
        <FileButton take={open}>Open a .map</FileButton>
        {file && <Button act={() => download(file.name, file)}>Download it</Button>}
        {file && <Button act={() => swapMap(null, "The map is put away.")}>Put it away</Button>}
      </div>
      <Progress share={task.share} cancel={task.cancel} label="Opening the map" />
      {isPicking && map && <Picking map={map} close={() => setPicking(false)} />}
    </Card>
  );
}
