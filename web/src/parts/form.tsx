// Forms, drawn from the engine's lists of fields.

import type { ComponentChildren } from "preact";
import type { Field, JsonValue, Problem } from "../engine";
import { at, items, type Path, text, typed } from "../state/json";
import { Button } from "./basics";
import { Choice, Flag, Stepper, Text } from "./inputs";

/** What a form shows and changes. */
export type FormModel = { setup: JsonValue; edit: (path: Path, to: JsonValue | undefined) => void; problem?: Problem };

export function problemAt({ problem }: FormModel, path: Path): Problem | undefined {
  return problem?.key === path.join(".") ? problem : undefined;
}

const folded = (word: string): string => word.toLowerCase().replace(/[\s_]|(?<=\w)-/g, "");

export function FieldInput({ field, model, path }: { field: Field; model: FormModel; path: Path }) {
  const { label, usual, help, input } = field;
  const value = text(at(model.setup, path));
  const set = (words: string) => model.edit(path, input.kind === "text" ? words || undefined : typed(words));
  const common = { label, value, set, help, problem: problemAt(model, path) };
  switch (input.kind) {
    case "choice": {
      // A file may spell an option otherwise, or hold one that the list lacks.
      const shown = value || usual;
      const known = input.options.find(([option]) => folded(option) === folded(shown));
      return (
        <Choice
          {...common}
          value={known?.[0] ?? shown}
          options={known ? input.options : [[shown, shown || "Choose…"], ...input.options]}
        />
      );
    }
    case "whole":
      return <Stepper {...common} usual={usual} least={input.least} most={input.most} start={input.start} />;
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
  return (
    <>
      {all.map((_, number) => (
        <fieldset class="item" key={number} aria-label={`${noun} ${number + 1}`}>
          {children([name, number])}
          {all.length > fewest && (
            <Button kind="quiet" act={() => model.edit(all.length > 1 ? [name, number] : [name], undefined)}>
              Remove this {noun}
            </Button>
          )}
        </fieldset>
      ))}
      <Button act={() => model.edit([name, all.length], fresh(all.length))}>Add a {noun}</Button>
    </>
  );
}
