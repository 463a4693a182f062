// Forms, drawn from the engine's lists of fields.

import type { ComponentChildren } from "preact";
import type { Field, JsonValue, Problem } from "../engine";
import { at, items, type Path, text, typed } from "../state/json";
import { Button } from "./basics";
import { Choice, Flag, Stepper, Text } from "./inputs";

/** What a form shows and changes. */
export type Sheet = { setup: JsonValue; edit: (path: Path, to: JsonValue | undefined) => void; problem?: Problem };

export function problemAt({ problem }: Sheet, path: Path): Problem | undefined {
  return problem?.key === path.join(".") ? problem : undefined;
}

const folded = (word: string): string => word.toLowerCase().replace(/[\s_]|(?<=\w)-/g, "");

export function One({ field, sheet, path }: { field: Field; sheet: Sheet; path: Path }) {
  const { label, usual, help, input } = field;
  const value = text(at(sheet.setup, path));
  const set = (words: string) => sheet.edit(path, input.kind === "text" ? words || undefined : typed(words));
  const common = { label, value, set, help, problem: problemAt(sheet, path) };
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
      return <Stepper {...common} usual={usual} least={input.least} most={input.most} />;
    case "flag":
      return (
        <Flag
          label={label}
          help={help}
          problem={common.problem}
          isOn={/^(true|yes|on|y|1)$/i.test(value || usual)}
          set={(isOn) => sheet.edit(path, isOn)}
        />
      );
    default:
      return <Text {...common} usual={usual} keys={input.kind === "amount" ? "decimal" : undefined} />;
  }
}

export function Fields({ fields, sheet, within = [] }: { fields: Field[]; sheet: Sheet; within?: Path }) {
  return (
    <div class="fields">
      {fields.map((field) => (
        <One key={field.key} field={field} sheet={sheet} path={[...within, ...field.key.split(".")]} />
      ))}
    </div>
  );
}

type ListProps = {
  sheet: Sheet;
  name: string;
  noun: string;
  fewest: number;
  /** A new item, given how many there are. */
  fresh: (count: number) => JsonValue;
  children: (path: Path) => ComponentChildren;
};

/** The boats, the regiments, or any other list. */
export function List({ sheet, name, noun, fewest, fresh, children }: ListProps) {
  const all = items(at(sheet.setup, [name]));
  return (
    <>
      {all.map((_, number) => (
        <fieldset class="item" key={number} aria-label={`${noun} ${number + 1}`}>
          {children([name, number])}
          {all.length > fewest && (
            <Button kind="quiet" act={() => sheet.edit(all.length > 1 ? [name, number] : [name], undefined)}>
              Remove this {noun}
            </Button>
          )}
        </fieldset>
      ))}
      <Button act={() => sheet.edit([name, all.length], fresh(all.length))}>Add a {noun}</Button>
    </>
  );
}
