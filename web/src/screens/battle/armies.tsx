// Building armies.

import { catalog, type JsonValue } from "../../engine";
import { Button, Card, More } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Fields, type FormModel, List, problemAt } from "../../parts/form";
import { Select, Text } from "../../parts/inputs";
import { at, entries, items, type Path, text, typed, withoutGrouping } from "../../state/json";
import { capital } from "../../state/wording";

export const SIDES = ["attackers", "defenders"] as const;
export type Side = (typeof SIDES)[number];

export function kindsOf(setup: JsonValue): string[] {
  const own = items(at(setup, ["roster"])).map((kind) => text(at(kind, ["name"])));
  return [...new Map([...catalog.kinds, ...own].filter(Boolean).map((kind) => [kind.toLowerCase(), kind])).values()];
}

/** Only the kinds that the regiment has are listed, so a long roster costs one list. */
export function Regiment({ model, path, kinds }: { model: FormModel; path: Path; kinds: string[] }) {
  const within = [...path, "units"];
  const units = entries(at(model.setup, within));
  const others = kinds.filter((kind) => !units.some(([own]) => own.toLowerCase() === kind.toLowerCase()));
  return (
    <>
      <Fields fields={catalog.forms.regiment.main} model={model} within={path} />
      <div class="fields units">
        {units.map(([kind, heads]) => (
          <div class="unit" key={kind}>
            <Text
              label={capital(kind)}
              keys="numeric"
              value={text(heads)}
              problem={problemAt(model, [...within, kind])}
              set={(words) => model.edit([...within, kind], typed(withoutGrouping(words)) ?? "")}
            />
            <Button
              kind="quiet"
              label={`Remove ${kind}`}
              act={() => model.remove([...within, kind], `Removed: ${kind}.`)}
            >
              ×
            </Button>
          </div>
        ))}
        {others.length > 0 && (
          <Select
            label="Add units"
            value=""
            options={[["", "Choose…"], ...others.map((kind): [string, string] => [kind, capital(kind)])]}
            set={(kind) => model.edit([...within, kind], 100)}
          />
        )}
      </div>
      <Complaint problem={problemAt(model, within)} />
    </>
  );
}

/** A file may give a regiment a call for reinforcements, which no field holds. */
function CallForArrival({ model, path }: { model: FormModel; path: Path }) {
  return (
    <div class="warning">
      A call for reinforcements, from the scenario's file, decides when it comes.{" "}
      <Button act={() => model.remove([...path, "call"], "The call is removed.")}>Remove the call</Button>
      <Complaint problem={problemAt(model, [...path, "call"])} />
    </div>
  );
}

export function Armies({ model }: { model: FormModel }) {
  const kinds = kindsOf(model.setup);
  return (
    <>
      {SIDES.map((side) => (
        <Card key={side} title={capital(side)} kind={side}>
          <List
            model={model}
            name={side}
            noun="regiment"
            fewest={1}
            fresh={(count) => ({ name: `Regiment ${count + 1}`, units: { [kinds[0] ?? ""]: 1000 } })}
          >
            {(path) => (
              <>
                <Regiment model={model} path={path} kinds={kinds} />
                <More title="Distance and arrival">
                  {at(model.setup, [...path, "call"]) !== undefined && <CallForArrival model={model} path={path} />}
                  <Fields fields={catalog.forms.regiment.more} model={model} within={path} />
                </More>
              </>
            )}
          </List>
        </Card>
      ))}
    </>
  );
}

export function Roster({ model }: { model: FormModel }) {
  return (
    <More title="More kinds of unit">
      <List
        model={model}
        name="roster"
        noun="kind"
        fewest={0}
        fresh={(count) => ({ name: `kind ${count + 1}`, type: "melee", power: 1 })}
      >
        {(path) => <Fields fields={catalog.forms.kind.main} model={model} within={path} />}
      </List>
    </More>
  );
}
