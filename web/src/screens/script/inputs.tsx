// The form for a script's inputs, and for the fights that follow the first.

import type { FormItem, JsonValue, ScriptForm } from "../../engine";
import { Button, More } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Fields, type FormModel, problemAt } from "../../parts/form";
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

/** Each fight shows its attackers, and any other input that a file has given it. */
function Sequel({ name, form, model }: { name: string; form: ScriptForm; model: FormModel }) {
  const all = items(at(model.setup, [name]));
  const inputs = form.sections.flatMap((section) => section.items);
  const attackers = inputs.find(({ key }) => key === form.sides?.[0]);
  const titleOf = (number: number) => {
    if (name !== COUNTERATTACK) return `Wave ${number + 2}`;
    return number === 0 ? "The counterattack" : `Wave ${number + 1} of the counterattack`;
  };
  const fresh = attackers ? { [attackers.key]: attackers.is === "army" ? {} : 1 } : {};
  const addition =
    name !== COUNTERATTACK ? "Add a wave" : all.length === 0 ? "Add a counterattack" : "Add a wave to it";
  return (
    <>
      {all.map((fight, number) => (
        <fieldset class="item" key={number} aria-label={titleOf(number)}>
          <h3>{titleOf(number)}</h3>
          <Items
            all={inputs.filter((input) => input === attackers || at(fight, [input.key]) !== undefined)}
            model={model}
            within={[name, number]}
          />
          <Button
            kind="quiet"
            act={() => model.remove(all.length > 1 ? [name, number] : [name], `${titleOf(number)} is removed.`)}
          >
            Remove this fight
          </Button>
        </fieldset>
      ))}
      <Complaint problem={problemAt(model, [name])} />
      {attackers && (
        <div class="row">
          <Button act={() => model.edit([name, all.length], fresh)}>{addition}</Button>
        </div>
      )}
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
  const sequels = form.sequels.filter((name) => form.sides || at(model.setup, [name]) !== undefined);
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
      {sequels.length > 0 && (
        <More title="Waves and counterattack">
          {sequels.map((name) => (
            <Sequel key={name} name={name} form={form} model={model} />
          ))}
        </More>
      )}
    </>
  );
}
