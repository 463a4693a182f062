// The two sides of a game, face to face: a row for each kind of unit, with its count on either hand.

import { ask, type Field, type FormItem } from "../../engine";
import { Button } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { type FormModel, problemAt } from "../../parts/form";
import { StepButtons } from "../../parts/inputs";
import { at, changed, type Path, same, text, typed } from "../../state/json";
import { script } from "../../state/script";
import { joined } from "../../state/wording";

export type Army = Extract<FormItem, { is: "army" }>;

async function swapSides(): Promise<void> {
  const before = script.now.setup;
  const { setup, dropped } = await ask("swap", before);
  if (!same(before, script.now.setup)) return;
  script.replace({ setup }, `The sides are swapped${dropped.length > 0 ? `, without ${joined(dropped)}` : ""}.`);
}

export const SwapButton = () => <Button act={swapSides}>Swap sides</Button>;

function Count({ army, field, model }: { army: Army; field: Field | undefined; model: FormModel }) {
  if (field?.input.kind !== "whole") return <span />;
  const path: Path = [army.key, field.key];
  const value = text(at(model.setup, path));
  const label = `${army.label}: ${field.label}`;
  return (
    <div class={Number(value || field.usual) === 0 ? "none" : ""}>
      <StepButtons
        label={label}
        value={value === field.usual ? "" : value}
        set={(words) => model.edit(path, typed(words))}
        usual={field.usual}
        least={field.input.least}
        most={field.input.most}
        attributes={{ "aria-label": label, "aria-invalid": Boolean(problemAt(model, path)) }}
      />
    </div>
  );
}

/** Every kind of either army. One that only the second has stands after the kind before it there. */
function kindsOf([first, second]: Army[]): Field[] {
  const kinds = [...(first?.kinds ?? [])];
  let place = 0;
  for (const kind of second?.kinds ?? []) {
    const known = kinds.findIndex(({ key }) => key === kind.key);
    if (known < 0) kinds.splice(place, 0, kind);
    place = (known < 0 ? place : known) + 1;
  }
  return kinds;
}

export function FacingArmies({ armies, model }: { armies: [Army, Army]; model: FormModel }) {
  const [left, right] = armies;
  const clear = () => {
    const setup = armies.reduce((emptied, { key }) => changed(emptied, [key], {}), script.now.setup);
    script.replace({ setup }, "Both sides are cleared.");
  };
  const count = (army: Army, { key }: Field) => (
    <Count army={army} field={army.kinds.find((kind) => kind.key === key)} model={model} />
  );
  const complaints = armies.flatMap((army) => [
    { label: army.label, problem: problemAt(model, [army.key]) },
    ...army.kinds.map(({ key, label }) => ({ label, problem: problemAt(model, [army.key, key]) })),
  ]);
  const complaint = complaints.find(({ problem }) => problem);
  return (
    <fieldset class="item facing" aria-label="The two sides">
      <div class="row">
        <Button act={clear}>Clear</Button>
        <SwapButton />
      </div>
      <div class="muster-rows">
        <h3 class="attackers">{left.label}</h3>
        <span />
        <h3 class="defenders">{right.label}</h3>
        {kindsOf(armies).map((kind) => (
          <div class="muster-row" key={kind.key}>
            {count(left, kind)}
            <span aria-hidden="true">{kind.label}</span>
            {count(right, kind)}
          </div>
        ))}
      </div>
      <Complaint problem={complaint?.problem} label={complaint?.label} />
    </fieldset>
  );
}
