// The form for a script's inputs, and for the fights that follow the first.

import { useRef } from "preact/hooks";
import type { FormItem, JsonValue, ScriptForm } from "../../engine";
import { Button, More } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Fields, type FormModel, problemAt } from "../../parts/form";
import { Select } from "../../parts/inputs";
import { formModelOf } from "../../parts/scenario";
import { at, changed, entries, isTable, items, type Path } from "../../state/json";
import type { Odds } from "../../state/odds";
import { script } from "../../state/script";
import { type Army, FacingArmies, SwapButton } from "./armies";

type Props = { model: FormModel; within: Path };
type Group = Exclude<FormItem, { is: "field" }>;

const COUNTERATTACK = "counterattack";

/** A longer record shows so many of its fields, and folds the rest. */
const MAIN_FIELDS = 6;

function Items({ all, model, within }: Props & { all: FormItem[] }) {
  const runs: (Group | Extract<FormItem, { is: "field" }>[])[] = [];
  for (const item of all) {
    const last = runs.at(-1);
    if (item.is !== "field") runs.push(item);
    else if (Array.isArray(last)) last.push(item);
    else runs.push([item]);
  }
  return (
    <>
      {runs.map((run) =>
        Array.isArray(run) ? (
          <Fields key={run[0]?.key} fields={run} model={model} within={within} />
        ) : (
          <GroupOf key={run.key} group={run} model={model} within={within} />
        ),
      )}
    </>
  );
}

function RecordFields({ all, ...rest }: Props & { all: FormItem[] }) {
  if (all.length <= MAIN_FIELDS + 2) return <Items all={all} {...rest} />;
  return (
    <>
      <Items all={all.slice(0, MAIN_FIELDS)} {...rest} />
      <More title="More">
        <Items all={all.slice(MAIN_FIELDS)} {...rest} />
      </More>
    </>
  );
}

function ListOf({ list, model, within }: Props & { list: Extract<FormItem, { is: "list" }> }) {
  const all = items(at(model.setup, within));
  return (
    <>
      {all.map((_, number) => (
        <fieldset class="item" key={number} aria-label={`${list.label} ${number + 1}`}>
          <RecordFields all={list.items} model={model} within={[...within, number]} />
          {all.length > list.fewest && (
            <Button kind="quiet" act={() => model.remove([...within, number], `One of “${list.label}” is removed.`)}>
              Remove this one
            </Button>
          )}
        </fieldset>
      ))}
      <Button act={() => model.edit([...within, all.length], {})} disabled={all.length >= list.most}>
        Add one
      </Button>
    </>
  );
}

function GroupOf({ group, model, within }: Props & { group: Group }) {
  const path = [...within, group.key];
  return (
    <fieldset class="item" aria-label={group.label}>
      <h3>{group.label}</h3>
      {group.help && <small>{group.help}</small>}
      {group.is === "army" && <Fields fields={group.kinds} model={model} within={path} />}
      {group.is === "record" && <RecordFields all={group.items} model={model} within={path} />}
      {group.is === "list" && <ListOf list={group} model={model} within={path} />}
      <Complaint problem={problemAt(model, path)} label={group.label} />
    </fieldset>
  );
}

/** A later fight shows its attackers, and the other inputs that differ in it. */
function LaterFight({ form, model, within }: Props & { form: ScriptForm }) {
  const inputs = form.sections.flatMap((section) => section.items);
  // A field stays while it is emptied to be typed over.
  const seen = useRef(new Set(form.sides?.slice(0, 1))).current;
  for (const [key] of entries(at(model.setup, within))) seen.add(key);
  const others = inputs.filter(({ key }) => !seen.has(key));
  const add = (key: string) => {
    const isArmy = inputs.some((input) => input.key === key && input.is === "army");
    model.edit([...within, key], isArmy ? {} : at(form.usual, [key]));
  };
  return (
    <>
      <Items all={inputs.filter(({ key }) => seen.has(key))} model={model} within={within} />
      {others.length > 0 && (
        <Select
          label="Also change"
          value=""
          set={add}
          options={[["", "Choose…"], ...others.map(({ key, label }): [string, string] => [key, label])]}
        />
      )}
    </>
  );
}

function Sequel({ name, form, model }: { name: string; form: ScriptForm; model: FormModel }) {
  const all = items(at(model.setup, [name]));
  const attackers = form.sections.flatMap((section) => section.items).find(({ key }) => key === form.sides?.[0]);
  const titleOf = (number: number) => {
    if (name !== COUNTERATTACK) return `Wave ${number + 2}`;
    return number === 0 ? "The counterattack" : `Wave ${number + 1} of the counterattack`;
  };
  const fresh = attackers ? { [attackers.key]: attackers.is === "army" ? {} : 1 } : {};
  const addition =
    name !== COUNTERATTACK ? "Add a wave" : all.length === 0 ? "Add a counterattack" : "Add a wave to it";
  return (
    <>
      {all.map((_, number) => (
        <fieldset class="item" key={`${number} of ${all.length}`} aria-label={titleOf(number)}>
          <h3>{titleOf(number)}</h3>
          <LaterFight form={form} model={model} within={[name, number]} />
          <Button
            kind="quiet"
            act={() => model.remove(all.length > 1 ? [name, number] : [name], `${titleOf(number)} is removed.`)}
          >
            Remove this fight
          </Button>
        </fieldset>
      ))}
      <Complaint problem={problemAt(model, [name])} />
      <div class="row">
        <Button act={() => model.edit([name, all.length], fresh)}>{addition}</Button>
      </div>
    </>
  );
}

/** An army or a list is set whole, so its usual value stands in until a part of it is changed. */
function modelOf(form: ScriptForm, odds: Odds): FormModel {
  const isWhole = (usual: JsonValue) => isTable(usual) || items(usual).some(isTable);
  const wholes = entries(form.usual).filter(([, usual]) => isWhole(usual));
  const setup = Object.fromEntries([...wholes, ...entries(script.now.setup)]);
  const withChange = (path: Path, to: JsonValue | undefined) =>
    changed(script.now.setup, path.slice(0, 1), at(changed(setup, path, to), path.slice(0, 1)));
  return {
    ...formModelOf(script, odds),
    setup,
    edit: (path, to) => script.put({ setup: withChange(path, to) }),
    remove: (path, news) => script.replace({ setup: withChange(path, undefined) }, news),
  };
}

export function Inputs({ form, odds }: { form: ScriptForm; odds: Odds }) {
  const model = modelOf(form, odds);
  const [main, ...folded] = form.sections;
  const armyAt = (key: string) => main?.items.find((item): item is Army => item.is === "army" && item.key === key);
  const [left, right] = form.sides?.map(armyAt) ?? [];
  const others = main?.items.filter((item) => !(left && right) || (item !== left && item !== right)) ?? [];
  return (
    <>
      {left && right && <FacingArmies armies={[left, right]} model={model} />}
      <Items all={others} model={model} within={[]} />
      {form.sides && !(left && right) && (
        <div class="row">
          <SwapButton />
        </div>
      )}
      {folded.map(({ title, items }) => (
        <More key={title} title={title}>
          <Items all={items} model={model} within={[]} />
        </More>
      ))}
      {form.sequels.length > 0 && (
        <More title={form.sequels.includes(COUNTERATTACK) ? "Waves and counterattack" : "Waves"}>
          {form.sequels.map((name) => (
            <Sequel key={name} name={name} form={form} model={model} />
          ))}
        </More>
      )}
    </>
  );
}
