// Picking a map's regiments.

import { useState } from "preact/hooks";
import type { ListedRegiment, MapRegiments } from "../../engine";
import { Button, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Text } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { battle } from "../../state/sessions";
import { count } from "../../state/wording";
import { useRefusal } from "../../state/work";
import { SIDES, type Side } from "./armies";
import { ableRegiments, picking, setUpBattle } from "./map";

const SHOWN = 60;

/** Without accents, capitals, apostrophes or quotation marks, of which phones type their own kinds. */
const searchable = (words: string) =>
  words
    .normalize("NFD")
    .replace(/[\p{M}\p{Quotation_Mark}`´ʼ]/gu, "")
    .toLowerCase();

type PickerProps = {
  regiments: ListedRegiment[];
  sideOf: (id: string) => Side | undefined;
  pick: (id: string, side: Side) => unknown;
};

export function Picker({ regiments, sideOf, pick }: PickerProps) {
  const [search, setSearch] = useState("");
  const words = searchable(search).split(/\s+/);
  const found = regiments.filter((one) =>
    words.every((word) => searchable(`${one.id} ${one.name} ${one.state} ${one.units}`).includes(word)),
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
                disabled={total === 0}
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

function close(): void {
  picking.value = undefined;
}

export function Picking({ map }: { map: MapRegiments }) {
  const [sides, setSides] = useState(ableRegiments(battle.now.setup, map));
  const [problem, run] = useRefusal([sides]);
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
        <Warnings of={[picking.value?.news]} />
        <Complaint problem={problem} />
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
