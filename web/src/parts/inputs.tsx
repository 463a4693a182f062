// Labelled controls, each with room for an error message.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Problem } from "../engine";
import { attempt } from "../state/notices";
import { useRefusal } from "../state/work";
import { ProblemMessage } from "./basics";

type Common = { label: string; value: string; set: (value: string) => unknown; problem?: Problem; help?: string };
type Options = [value: string, text: string][];

function Labelled({
  label,
  problem,
  help,
  kind = "",
  children,
}: Omit<Common, "value" | "set"> & { kind?: string; children: (attributes: object) => ComponentChildren }) {
  const id = useId();
  return (
    <div class={`field ${kind}`}>
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(problem), "aria-describedby": problem && `${id}-why` })}
      {help && <small>{help}</small>}
      <ProblemMessage problem={problem} id={`${id}-why`} />
    </div>
  );
}

export function Select({ options, value, set, ...rest }: Common & { options: Options }) {
  return (
    <Labelled {...rest}>
      {(attributes) => (
        <select {...attributes} value={value} onChange={({ currentTarget }) => attempt(() => set(currentTarget.value))}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

/** A row of buttons where they fit a phone, and otherwise a list. */
export function Choice(props: Common & { options: Options }) {
  const name = useId();
  const { label, options, value, set, problem, help } = props;
  const letters = options.reduce((sum, [, text]) => sum + text.length + 3, 0);
  if (options.length > 5 || letters > 38) return <Select {...props} />;
  return (
    <fieldset class={`field ${options.length > 3 || letters > 20 ? "wide" : ""}`}>
      <legend>{label}</legend>
      <div class="chits">
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => set(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
      {help && <small>{help}</small>}
      <ProblemMessage problem={problem} />
    </fieldset>
  );
}

type TextProps = Common & {
  usual?: string;
  keys?: "numeric" | "decimal" | "search";
  kind?: string;
  /** Whether `set` is called only when the typing is finished. It may then refuse the value by throwing. */
  late?: boolean;
};

export function Text({ value, set, usual, keys, late, ...rest }: TextProps) {
  const [refusal, run] = useRefusal();
  const give = ({ currentTarget }: { currentTarget: HTMLInputElement }) => run(() => set(currentTarget.value));
  const flow = late ? { key: value, defaultValue: value, onChange: give } : { value, onInput: give };
  return (
    <Labelled {...rest} problem={refusal ?? rest.problem}>
      {(attributes) => (
        <input {...attributes} {...flow} type="text" inputMode={keys} placeholder={usual} autocomplete="off" />
      )}
    </Labelled>
  );
}

export function Stepper({
  value,
  set,
  usual,
  least,
  most,
  start = 0,
  ...rest
}: Common & { usual: string; least: number; most: number; start?: number }) {
  const shown = Number(value || usual);
  const current = Number.isNaN(shown) ? start : shown;
  const step = (by: number, sign: string, word: string) => (
    <button
      type="button"
      aria-label={`${word} ${rest.label}`}
      onClick={() => set(String(Math.min(most, Math.max(least, current + by))))}
    >
      {sign}
    </button>
  );
  return (
    <Labelled {...rest}>
      {(attributes) => (
        <div class="stepper">
          {step(-1, "−", "Lower")}
          <input
            {...attributes}
            type="text"
            inputMode="numeric"
            value={value}
            placeholder={usual}
            autocomplete="off"
            onInput={(event) => set(event.currentTarget.value)}
          />
          {step(1, "+", "Raise")}
        </div>
      )}
    </Labelled>
  );
}

export function Flag({
  label,
  isOn,
  set,
  help,
  problem,
}: {
  label: string;
  help?: string;
  isOn: boolean;
  set: (isOn: boolean) => unknown;
  problem?: Problem;
}) {
  return (
    <div class="field flag">
      <label>
        <input type="checkbox" checked={isOn} onChange={(event) => set(event.currentTarget.checked)} />
        {label}
      </label>
      {help && <small>{help}</small>}
      <ProblemMessage problem={problem} />
    </div>
  );
}
