// The flotilla's score, the next attack's target, and its boats.

import { useState } from "preact/hooks";
import type { BoatView, FlotillaForms, FlotillaView, Form } from "../../engine";
import { Button, Card, More, Tally } from "../../parts/basics";
import { FileButton } from "../../parts/files";
import { draftModel, Fields } from "../../parts/form";
import { attackKeys, chosenBoats, flotilla } from "../../state/flotilla";
import { at, changed, text } from "../../state/json";
import { capital, count } from "../../state/wording";
import { KeysDialog } from "./keys";

const MORE_KEYS = "Rating, score and notes";

function ChangeBoat({ boat, form, close }: { boat: BoatView; form: Form; close: () => void }) {
  const { name, keys, has_attacked } = boat;
  const save = (changes: Record<string, string>) => flotilla.order({ do: "change", boat: name, keys: changes });
  return (
    <KeysDialog title={name} form={form} moreTitle={MORE_KEYS} keys={keys} save={save} close={close}>
      {!has_attacked && <Button act={() => flotilla.order({ do: "remove", boat: name }).then(close)}>Remove</Button>}
    </KeysDialog>
  );
}

function BoatRow({ boat, chosen, edit }: { boat: BoatView; chosen: string[]; edit: () => void }) {
  const { name, about, state, tons, can_attack, needs_repair } = boat;
  const place = chosen.indexOf(name) + 1;
  const toggle = () => {
    chosenBoats.value = place > 0 ? chosen.filter((other) => other !== name) : [...chosen, name];
  };
  return (
    <li>
      <button type="button" class="entry boat" aria-pressed={place > 0} disabled={!can_attack} onClick={toggle}>
        <i aria-hidden="true">{place || ""}</i>
        <span>
          <b>{name}</b> {state !== "ready" && <em class="bad">{capital(state)}</em>}
          <small>{about}</small>
        </span>
        <b>{count(tons)} t</b>
      </button>
      {needs_repair && (
        <Button label={`Repair ${name}`} act={() => flotilla.order({ do: "repair", boats: [name] })}>
          Repair
        </Button>
      )}
      <Button kind="quiet" label={`Edit ${name}`} act={edit}>
        Edit
      </Button>
    </li>
  );
}

function Target({ view, fields }: { view: FlotillaView; fields: FlotillaForms["attack"] }) {
  const model = draftModel(attackKeys);
  // A key that the player has not touched shows the flotilla's own value.
  const setup = fields.reduce(
    (keys, { key }) => changed(keys, [key], at(keys, [key]) ?? at(view.keys, [key])),
    attackKeys.value,
  );
  const shown = fields.filter(({ key }) => key !== "loners" || text(at(setup, ["target"])) === "loners");
  return <Fields fields={shown} model={{ ...model, setup }} />;
}

export function Roster({ view, forms, chosen }: { view: FlotillaView; forms: FlotillaForms; chosen: string[] }) {
  const [editedName, edit] = useState<string>();
  const [isAdding, setAdding] = useState(false);
  const edited = view.boats.find(({ name }) => name === editedName);
  const rows = (boats: BoatView[]) => (
    <ul class="entries">
      {boats.map((boat) => (
        <BoatRow key={boat.name} boat={boat} chosen={chosen} edit={() => edit(boat.name)} />
      ))}
    </ul>
  );
  const lost = view.boats.filter(({ state }) => state === "sunk");
  return (
    <Card title={view.title}>
      <Tally
        of={[
          ["Tons", count(view.tons)],
          ["Ships", count(view.ships)],
          ["Attacks", count(view.attacks)],
        ]}
      />
      {rows(view.boats.filter((boat) => !lost.includes(boat)))}
      <Target view={view} fields={forms.attack} />
      {lost.length > 0 && <More title={`Lost boats (${lost.length})`}>{rows(lost)}</More>}
      <div class="row tools">
        {view.boats.filter((boat) => boat.needs_repair).length > 1 && (
          <Button act={() => flotilla.order({ do: "repair", boats: [] })}>Repair all</Button>
        )}
        <Button act={() => setAdding(true)}>Add a boat</Button>
        <FileButton take={(roster) => flotilla.order({ do: "import" }, [roster])}>Read a roster (CSV)</FileButton>
      </div>
      {edited && <ChangeBoat boat={edited} form={forms.boat} close={() => edit(undefined)} />}
      {isAdding && (
        <KeysDialog
          title="A new boat"
          form={forms.boat}
          moreTitle={MORE_KEYS}
          keys={{}}
          suggested={{ class: "VIIC" }}
          save={(keys) => flotilla.order({ do: "add", keys: { name: "", ...keys } })}
          close={() => setAdding(false)}
        />
      )}
    </Card>
  );
}
