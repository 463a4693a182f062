// Choosing which case of the tables to roll on.

import { useState } from "preact/hooks";
import type { AxisView, CaseView } from "../../engine";
import { Warnings } from "../../parts/basics";
import { Select } from "../../parts/inputs";
import { lookAt, wantedCase } from "../../state/tables";
import { joined } from "../../state/wording";

const textOf = ({ value, options }: AxisView): string => options.find(([option]) => option === value)?.[1] ?? value;

/** Says which other lists had to change, if any did. */
function movedNote(before: CaseView, after: CaseView, chosen: string): string {
  const valueBefore = (axis: AxisView) => before.axes.find(({ name }) => name === axis.name)?.value ?? axis.value;
  const moved = after.axes.filter((axis) => axis.name !== chosen && axis.value !== valueBefore(axis));
  if (moved.length === 0) return "";
  return `These tables have no such case, so ${joined(moved.map((axis) => `${axis.title} is now ${textOf(axis)}`))}.`;
}

/** The wanted values in their order, with those that the view shows for every axis but the chosen one. */
function withValuesOf(view: CaseView, wanted: [string, string][], chosen: string): [string, string][] {
  const shown = view.axes
    .filter(({ name }) => name !== chosen)
    .map(({ name, value }): [string, string] => [name, value]);
  return [...new Map([...wanted, ...shown])];
}

export function CaseChoice({ file, view }: { file: File; view: CaseView }) {
  const [note, setNote] = useState("");
  const choose = async (axis: string, value: string) => {
    const others = wantedCase.value.filter(([name]) => name !== axis);
    const wanted: [string, string][] = [[axis, value], ...others];
    const after = await lookAt(file, withValuesOf(view, wanted, axis));
    setNote(movedNote(view, after, axis));
    // Only what is shown is remembered, or a list would jump back later with no cause in sight.
    wantedCase.value = withValuesOf(after, wanted, axis);
  };
  return (
    <>
      {view.fixed.length > 0 && (
        <p class="aside">{view.fixed.map(([title, text]) => `${title}: ${text}`).join(" · ")}</p>
      )}
      <div class="fields">
        {view.axes.map(({ name, title, value, options, unavailable }) => (
          <Select
            key={name}
            label={title}
            value={value}
            options={options.map(([option, text]) => [
              option,
              unavailable.includes(option) ? `${text} (changes other lists)` : text,
            ])}
            set={(next) => choose(name, next)}
          />
        ))}
      </div>
      <Warnings of={[note]} />
    </>
  );
}
