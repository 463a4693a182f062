// Forms for results that the player gives: those of the board, and corrections.

import { useState } from "preact/hooks";
import type { AttackPlan, AttackView, BoatRecord } from "../../engine";
import { Button } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Flag, Select, Stepper } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { enterAttack, flotilla } from "../../state/flotilla";
import { same } from "../../state/json";
import { capital } from "../../state/wording";
import { useRefusal } from "../../state/work";

const MOST = 999;

/** By the words that the engine reads them with. */
type Entered = Record<string, string>;

const FATES = ["unharmed", "spotted", "damaged", "returning", "sunk"];
const PROMOTIONS: [string, string][] = [
  ["", "By the rule"],
  ["promoted", "Yes"],
  ["not promoted", "No"],
];
const COUNTS = ["ships", "tons", "spotted", "damaged", "returning", "sunk", "promoted"];

const NOTHING: Entered = { ships: "", tons: "", fate: "unharmed", promotion: "" };

const enteredOf = (boat: BoatRecord): Entered => ({
  ...NOTHING,
  ships: String(boat.ships_sunk),
  tons: String(boat.tons),
  fate: boat.fate,
});

/** A fate that is as it `was` is left unsaid, so that a damaged boat stays spotted too. */
function asTyped({ ships, tons, fate, promotion }: Entered, was?: Entered): string {
  return [`${ships || 0} ships`, `${tons || 0} tons`, fate !== was?.fate && fate, promotion].filter(Boolean).join(", ");
}

type FieldsProps = { entered: Entered; set: (entered: Entered) => void };

function Figure({ name, usual = "0", entered, set }: FieldsProps & { name: string; usual?: string }) {
  const setFigure = (figure: string) => set({ ...entered, [name]: figure });
  return (
    <Stepper label={capital(name)} value={entered[name] ?? ""} set={setFigure} usual={usual} least={0} most={MOST} />
  );
}

function BoatFields({ name, entered, set }: FieldsProps & { name: string }) {
  return (
    <fieldset class="item" aria-label={name}>
      <h3>{name}</h3>
      <div class="fields">
        <Figure name="ships" entered={entered} set={set} />
        <Figure name="tons" entered={entered} set={set} />
        <Select
          label="Fate"
          options={FATES.map((fate) => [fate, capital(fate)])}
          value={entered.fate ?? ""}
          set={(fate) => set({ ...entered, fate })}
        />
        <Select
          label="Promoted"
          options={PROMOTIONS}
          value={entered.promotion ?? ""}
          set={(promotion) => set({ ...entered, promotion })}
        />
      </div>
    </fieldset>
  );
}

function EachBoat({ names, all, setAll }: { names: string[]; all: Entered[]; setAll: (all: Entered[]) => void }) {
  return (
    <>
      {all.map((entered, index) => (
        <BoatFields
          key={names[index]}
          name={names[index] ?? ""}
          entered={entered}
          set={(to) => setAll(all.with(index, to))}
        />
      ))}
    </>
  );
}

/** Its refusal goes when `about` changes. */
function SendBar({ label, about, send }: { label: string; about: unknown[]; send: () => Promise<unknown> }) {
  const [refusal, run] = useRefusal(about);
  return (
    <div class="foot">
      <Complaint problem={refusal} />
      <Button kind="main" act={() => run(send)}>
        {label}
      </Button>
    </div>
  );
}

export function RecordForm({ plan, done }: { plan: AttackPlan; done: () => void }) {
  const [all, setAll] = useState(plan.boats.map(() => NOTHING));
  const [totals, setTotals] = useState<Entered>({});
  const [hasOnlyTotals, setOnlyTotals] = useState(false);
  const total = COUNTS.filter((name) => totals[name] || name !== "promoted")
    .map((name) => `${totals[name] || 0} ${name}`)
    .join(", ");
  const send = () =>
    enterAttack(
      hasOnlyTotals
        ? { do: "record_total", plan, total }
        : { do: "record", plan, results: all.map((entered) => asTyped(entered)) },
    ).then(done);
  return (
    <>
      <p class="aside">Tons are in thousands, as on the counters.</p>
      {plan.boats.length > 1 && <Flag label="I have only the pack's totals" isOn={hasOnlyTotals} set={setOnlyTotals} />}
      {hasOnlyTotals ? (
        <div class="fields">
          {COUNTS.map((name) => (
            <Figure
              key={name}
              name={name}
              usual={name === "promoted" ? "rule" : "0"}
              entered={totals}
              set={setTotals}
            />
          ))}
        </div>
      ) : (
        <EachBoat names={plan.boats} all={all} setAll={setAll} />
      )}
      <SendBar label="Record" about={[all, totals, hasOnlyTotals]} send={send} />
    </>
  );
}

export function Correction({ attack, close }: { attack: AttackView; close: () => void }) {
  const before = attack.boats.map(enteredOf);
  const [all, setAll] = useState(before);
  const names = attack.boats.map(({ name }) => name);
  const send = async () => {
    const results = all.flatMap((entered, index): [string, string][] =>
      same(entered, before[index]) ? [] : [[names[index] ?? "", asTyped(entered, before[index])]],
    );
    if (results.length > 0) await flotilla.order({ do: "correct", attack: attack.number, results });
    close();
  };
  const tons = all.reduce((sum, entered) => sum + (Number(entered.tons) || 0), 0);
  return (
    <Dialog title={`Correct attack ${attack.number}`} close={close}>
      <p class="aside">
        {attack.date}. Its total was {attack.tons} t, and these make {tons} t.
      </p>
      <EachBoat names={names} all={all} setAll={setAll} />
      <SendBar label="Correct" about={[all]} send={send} />
    </Dialog>
  );
}
