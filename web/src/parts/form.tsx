// Forms, drawn from the engine's lists of fields.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Field, JsonValue, Problem } from "../engine";
import { at, changed, items, type Path, text, typed } from "../state/json";
import { show } from "../state/notices";
import { Button } from "./basics";
import { Complaint } from "./complaints";
import { Choice, Flag, Stepper, Text, Words } from "./inputs";

/** What a form shows and changes. */
export type FormModel = {
  setup: JsonValue;
  edit: (path: Path, to: JsonValue | undefined) => void;
  /** Deletes a part in a way that can be undone. */
  remove: (path: Path, news: string) => void;
  problem?: Problem;
};

/** The model of a draft, which is no part of a set-up until a button sends it. */
export function draftModel(draft: Signal<JsonValue>, problem?: Problem): FormModel {
  const edit: FormModel["edit"] = (path, to) => {
    draft.value = changed(draft.value, path, to);
  };
  const remove: FormModel["remove"] = (path, text) => {
    const before = draft.value;
    edit(path, undefined);
    const after = draft.value;
    show({ text, offer: { label: "Undo", take: () => edit([], before) }, isCurrent: () => draft.value === after });
  };
  return { setup: draft.value, edit, remove, problem };
}

export function problemAt({ problem }: FormModel, path: Path): Problem | undefined {
  return problem?.key === path.join(".") ? problem : undefined;
}

const folded = (word: string): string => word.toLowerCase().replace(/[\s_]|(?<=\w)-/g, "");

/** A file may write a share without the percent sign, and one below 1 is then a fraction. */
function asPercentage(share: string): string {
  if (share.endsWith("%")) return share.slice(0, -1);
  const fraction = Number(share.replace(",", "."));
  return fraction > 0 && fraction < 1 ? String(Number((100 * fraction).toPrecision(12))) : share;
}

function FieldInput({ field, model, path }: { field: Field; model: FormModel; path: Path }) {
  const { label, usual, help, input } = field;
  const value = text(at(model.setup, path));
  const set = (words: string) => model.edit(path, input.kind === "text" ? words || undefined : typed(words));
  const common = { label, value, set, help, problem: problemAt(model, path) };
  switch (input.kind) {
    case "choice": {
      // A file may spell an option otherwise, or hold one that the list lacks.
      const shown = field.synonyms.find(([synonym]) => synonym === folded(value))?.[1] ?? (value || usual);
      const unlisted = /^\d+$/.test(shown) ? `${label} ${shown}` : shown || "Choose…";
      const known = input.options.find(([option]) => folded(option) === folded(shown));
      return (
        <Choice
          {...common}
          value={known?.[0] ?? shown}
          options={known ? input.options : [[shown, unlisted], ...input.options]}
        />
      );
    }
    case "whole":
      return <Stepper {...common} usual={usual} least={input.least} most={input.most} start={input.start} />;
    case "dice":
      return <Stepper {...common} usual={usual} least={input.least} most={input.most} takesDice />;
    case "words": {
      // An older set-up may have them as text, with commas between them.
      const given = at(model.setup, path) ?? (input.is_ordered ? [] : usual);
      const words = Array.isArray(given) ? given.map(text) : text(given).split(",");
      const taken = words.flatMap(
        (word) => input.options.find(([option]) => folded(option) === folded(word))?.[0] ?? [],
      );
      return (
        <Words
          {...common}
          options={input.options}
          isOrdered={input.is_ordered}
          taken={taken}
          set={(to) => model.edit(path, to)}
        />
      );
    }
    case "flag":
      return (
        <Flag
          label={label}
          help={help}
          problem={common.problem}
          isOn={/^(true|yes|on|1)$/i.test(value || usual)}
          set={(isOn) => model.edit(path, isOn)}
        />
      );
    case "percent": {
      const setPercentage = (words: string) => set(words.trim() && `${words.replaceAll("%", "")}%`);
      return <Text {...common} usual={usual} keys="decimal" value={asPercentage(value)} set={setPercentage} />;
    }
    default:
      return <Text {...common} usual={usual} keys={input.kind === "amount" ? "decimal" : undefined} />;
  }
}

export function Fields({ fields, model, within = [] }: { fields: Field[]; model: FormModel; within?: Path }) {
  return (
    <div class="fields">
      {fields.map((field) => (
        <FieldInput key={field.key} field={field} model={model} path={[...within, ...field.key.split(".")]} />
      ))}
    </div>
  );
}

type ListProps = {
  model: FormModel;
  name: string;
  noun: string;
  fewest: number;
  /** A new item, given how many there are. */
  fresh: (count: number) => JsonValue;
  children: (path: Path) => ComponentChildren;
};

/** The boats, the regiments, or any other list. */
export function List({ model, name, noun, fewest, fresh, children }: ListProps) {
  const all = items(at(model.setup, [name]));
  const remove = (number: number) => model.remove(all.length > 1 ? [name, number] : [name], `The ${noun} is removed.`);
  return (
    <>
      {all.map((_, number) => (
        <fieldset class="item" key={number} aria-label={`${noun} ${number + 1}`}>
          {children([name, number])}
          <Complaint problem={problemAt(model, [name, number])} />
          {all.length > fewest && (
            <Button kind="quiet" act={() => remove(number)}>
              Remove this {noun}
            </Button>
          )}
        </fieldset>
      ))}
      <Complaint problem={problemAt(model, [name])} />
      <Button act={() => model.edit([name, all.length], fresh(all.length))}>Add a {noun}</Button>
    </>
  );
}
