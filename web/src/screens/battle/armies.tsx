// Building armies.

import { catalog, type JsonValue } from "../../engine";
import { Button, Card, Complaint, capital, More } from "../../parts/basics";
import { Fields, List, problemAt, type Sheet } from "../../parts/form";
import { Select, Text } from "../../parts/inputs";
import { at, entries, items, type Path, text, typed } from "../../state/json";

export const SIDES = ["attackers", "defenders"] as const;
export type Side = (typeof SIDES)[number];

export function kindsOf(setup: JsonValue): string[] {
  const own = items(at(setup, ["roster"])).map((kind) => text(at(kind, ["name"])));
  return [...new Map([...catalog.kinds, ...own].filter(Boolean).map((kind) => [kind.toLowerCase(), kind])).values()];
}

/** Only the kinds that the regiment has are listed, so a long roster costs one list. */
export function Regiment({ sheet, path, kinds }: { sheet: Sheet; path: Path; kinds: string[] }) {
  const within = [...path, "units"];
  const units = entries(at(sheet.setup, within));
  const others = kinds.filter((kind) => !units.some(([own]) => own.toLowerCase() === kind.toLowerCase()));
  return (
    <>
      <Fields fields={catalog.forms.regiment.main} sheet={sheet} within={path} />
      <div class="fields units">
        {units.map(([kind, heads]) => (
          <div class="unit" key={kind}>
            <Text
              label={capital(kind)}
              keys="numeric"
              value={text(heads)}
              problem={problemAt(sheet, [...within, kind])}
              set={(words) => sheet.edit([...within, kind], typed(words) ?? "")}
            />
            <Button kind="quiet" label={`Remove ${kind}`} act={() => sheet.edit([...within, kind], undefined)}>
              ×
            </Button>
          </div>
        ))}
        {others.length > 0 && (
          <Select
            label="Add units"
            value=""
            options={[["", "Choose…"], ...others.map((kind): [string, string] => [kind, capital(kind)])]}
            set={(kind) => sheet.edit([...within, kind], 100)}
          />
        )}
      </div>
      <Complaint problem={problemAt(sheet, within)} />
    </>
  );
}

export function Armies({ sheet }: { sheet: Sheet }) {
  const kinds = kindsOf(sheet.setup);
  return (
    <>
      {SIDES.map((side) => (
        <Card key={side} title={capital(side)} kind={side}>
          <List
            sheet={sheet}
            name={side}
            noun="regiment"
            fewest={1}
            fresh={(count) => ({ name: `Regiment ${count + 1}`, units: { [kinds[0] ?? ""]: 1000 } })}
          >
            {(path) => (
              <>
                <Regiment sheet={sheet} path={path} kinds={kinds} />
                <More title="Distance and arrival">
                  <Fields fields={catalog.forms.regiment.more} sheet={sheet} within={path} />
                </More>
              </>
            )}
          </List>
        </Card>
      ))}
    </>
  );
}

export function Roster({ sheet }: { sheet: Sheet }) {
  return (
    <More title="More kinds of unit">
      <List
        sheet={sheet}
        name="roster"
        noun="kind"
        fewest={0}
        fresh={(count) => ({ name: `kind ${count + 1}`, type: "melee", power: 1 })}
      >
        {(path) => <Fields fields={catalog.forms.kind.main} sheet={sheet} within={path} />}
      </List>
    </More>
  );
}
