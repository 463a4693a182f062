// One side of a battle, as it stands.

import type { Control, Panel, RegimentView } from "../../engine";
import { Card, capital, count, More } from "../../parts/basics";
import { Select } from "../../parts/inputs";

export type Give = (order: string) => Promise<void>;

/** A regiment with more kinds than this is folded to its total. */
const UNFOLDED = 8;

export function Override({ control: { name, order, value, options }, give }: { control: Control; give: Give }) {
  return <Select label={name} value={value} options={options} set={(chosen) => give(`${order} ${chosen}`)} />;
}

export function Stand({ lane, give }: { lane: Panel; give: Give }) {
  return (
    <section class={`stand ${lane.name.toLowerCase()}`} aria-label={lane.name}>
      <h3>{lane.name}</h3>
      <p class="lead-name">
        {lane.troops[0]?.name}
        {lane.troops.length > 1 && ` +${lane.troops.length - 1}`}
      </p>
      {lane.gauges.map(({ name, text, share }) => (
        <div key={name} class={`gauge ${name.toLowerCase()}`}>
          {name} <b>{text}</b>
          <i style={{ "--share": share }} />
        </div>
      ))}
      {lane.controls.map((control) => (
        <Override key={control.name} control={control} give={give} />
      ))}
    </section>
  );
}

function Losses({ rows }: { rows: RegimentView["units"] }) {
  return (
    <table class="losses">
      <thead>
        <tr>
          {["Kind", "Entered", "Casualties", "Survivors"].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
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

export function Troops({ lane, isOver }: { lane: Panel; isOver: boolean }) {
  return (
    <Card title={`${lane.name}' regiments`} kind={lane.name.toLowerCase()}>
      {lane.troops.map(({ name, fate, units, is_absent }, number) => {
        const sum = (column: 1 | 2) => units.reduce((all, unit) => all + unit[column], 0);
        const all: RegimentView["units"] = [["all", sum(1), sum(2)]];
        return (
          <div key={number} class="troop">
            <h3>
              {name} {(isOver || is_absent) && <small>{fate}</small>}
            </h3>
            <Losses rows={units.length > UNFOLDED ? all : units.length > 1 ? [...units, ...all] : units} />
            {units.length > UNFOLDED && (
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
