// One side of a battle, as it stands.

import type { Control, Panel, RegimentView } from "../../engine";
import { Card, More, TableHead } from "../../parts/basics";
import { Select } from "../../parts/inputs";
import { battle } from "../../state/sessions";
import { capital, count } from "../../state/wording";

/** A regiment with more kinds than this is folded to its total. */
const MOST_KINDS_SHOWN = 8;

export function Override({ control: { name, order, value, options } }: { control: Control }) {
  return <Select label={name} value={value} options={options} set={(chosen) => battle.order(`${order} ${chosen}`)} />;
}

export function SideStatus({ panel, isOver }: { panel: Panel; isOver: boolean }) {
  return (
    <section class={`stand ${panel.name.toLowerCase()}`} aria-label={panel.name}>
      <h3>{panel.name}</h3>
      <p class="lead-name">
        {panel.troops[0]?.name}
        {panel.troops.length > 1 && ` +${panel.troops.length - 1}`}
      </p>
      {panel.gauges.map(({ name, text, share }) => (
        <div key={name} class={`gauge ${name.toLowerCase()}`}>
          {name} <b>{text}</b>
          <i style={{ "--share": share }} />
        </div>
      ))}
      {!isOver && panel.controls.map((control) => <Override key={control.name} control={control} />)}
    </section>
  );
}

function Losses({ rows }: { rows: RegimentView["units"] }) {
  return (
    <table class="losses">
      <TableHead headings={["Kind", "Entered", "Casualties", "Survivors"]} />
      <tbody>
        {rows.map(([kind, entered, left]) => (
          <tr key={kind}>
            <th scope="row">{capital(kind)}</th>
            <td>{count(entered)}</td>
            <td class="bad">{entered > left ? `−${count(entered - left)}` : "0"}</td>
            <td class="good">{count(left)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Troops({ panel, isOver }: { panel: Panel; isOver: boolean }) {
  return (
    <Card title={`${panel.name}' regiments`} kind={panel.name.toLowerCase()}>
      {panel.troops.map(({ name, fate, units, is_absent }, number) => {
        const sum = (column: 1 | 2) => units.reduce((all, unit) => all + unit[column], 0);
        const all: RegimentView["units"] = [["all", sum(1), sum(2)]];
        return (
          <div key={number} class="troop">
            <h3>
              {name} {(isOver || is_absent) && <small>{fate}</small>}
            </h3>
            <Losses rows={units.length > MOST_KINDS_SHOWN ? all : units.length > 1 ? [...units, ...all] : units} />
            {units.length > MOST_KINDS_SHOWN && (
              <More title={`Each of ${units.length} kinds`}>
                <Losses rows={units} />
              </More>
            )}
          </div>
        );
      })}
    </Card>
  );
}
