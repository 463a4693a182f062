// Labelled controls, each with room for an error message.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useReducer, useRef, useState } from "preact/hooks";
import type { Problem } from "../engine";
import { withoutGrouping } from "../state/json";
import { attempt } from "../state/notices";
import { whileTyping } from "../state/typing";
import { useRefusal } from "../state/work";
import { Complaint } from "./complaints";

type Common = { label: string; value: string; set: (value: string) => unknown; problem?: Problem; help?: string };
type Options = [value: string, text: string][];

/** Draws a control again once a change has been tried, so that one which is refused shows the value in force. */
function useChange<T>(set: (value: T) => unknown): (value: T) => void {
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  return (value) => attempt(() => set(value)).then(redraw);
}

function Labelled({
  label,
  problem,
  help,
  kind = "",
  takesKeys,
  children,
}: Omit<Common, "value" | "set"> & {
  kind?: string;
  takesKeys?: boolean;
  children: (attributes: object) => ComponentChildren;
}) {
  const id = useId();
  return (
    <div class={`field ${kind}`}>
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(problem), "aria-describedby": problem && `${id}-why` })}
      {help && <small>{help}</small>}
      <Complaint problem={problem} label={takesKeys ? undefined : label} id={`${id}-why`} />
    </div>
  );
}

export function Select({ options, value, set, ...rest }: Common & { options: Options; kind?: string }) {
  const change = useChange(set);
  return (
    <Labelled {...rest}>
      {(attributes) => (
        <select {...attributes} value={value} onChange={({ currentTarget }) => change(currentTarget.value)}>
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
  const change = useChange(set);
  const letters = options.reduce((sum, [, text]) => sum + text.length + 3, 0);
  if (options.length > 5 || letters > 38) return <Select {...props} />;
  return (
    <fieldset class={`field ${options.length > 3 || letters > 20 ? "wide" : ""}`}>
      <legend>{label}</legend>
      <div class="chits">
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => change(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
      {help && <small>{help}</small>}
      <Complaint problem={problem} label={label} />
    </fieldset>
  );
}

type TextProps = Common & {
  usual?: string;
  keys?: "numeric" | "decimal" | "search";
  kind?: string;
  /** Whether it holds settings such as `tactics=3`. A complaint then names the key, and not the field. */
  takesKeys?: boolean;
};

type Ending = "entered" | "left";

/** `finish` is called when Enter is pressed or the field is left. */
export function Text({
  value,
  set,
  usual,
  keys,
  finish,
  ...rest
}: TextProps & { finish?: (ending: Ending) => unknown }) {
  return (
    <Labelled {...rest}>
      {(attributes) => (
        <input
          {...attributes}
          type="text"
          inputMode={keys}
          value={value}
          placeholder={usual}
          autocomplete="off"
          onInput={({ currentTarget }) => set(currentTarget.value)}
          onBlur={() => finish?.("left")}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && finish?.("entered")}
        />
      )}
    </Labelled>
  );
}

/**
 * Calls `set` only when the typing is finished, and then shows the value in force again. `set` may refuse by throwing.
 * What was typed then stays, with the complaint, until the value changes.
 */
export function LateText({ value, set, problem, ...rest }: TextProps) {
  const [draft, setDraft] = useState<string>();
  const [refusal, run] = useRefusal([value]);
  const unsent = useRef<(() => Promise<boolean>) | null>(null);
  const sending = useRef<Promise<number | undefined> | null>(null);
  const finish = (ending: Ending = "left") => {
    const timeOfRefusal = (isTaken: boolean) => (isTaken || ending === "entered" ? undefined : performance.now());
    sending.current = unsent.current?.().then(timeOfRefusal) ?? sending.current;
    unsent.current = null;
    return sending.current;
  };
  const type = (words: string) => {
    const send = async () => {
      await set(words);
      if (!unsent.current) setDraft(undefined);
    };
    unsent.current = () => run(send);
    setDraft(words);
    whileTyping(finish);
  };
  useEffect(() => {
    if (!unsent.current) setDraft(undefined);
  }, [value]);
  useEffect(() => () => void finish(), []);
  return <Text {...rest} value={draft ?? value} set={type} finish={finish} problem={refusal ?? problem} />;
}

type StepProps = Omit<Common, "problem" | "help"> & {
  usual: string;
  least: number;
  most: number;
  /** What the buttons step from, while the field holds no number. */
  start?: number;
  /** Whether dice may be typed too. */
  takesDice?: boolean;
};

/** A number between its − and +. The `attributes` are the field's, and give it its label. */
export function StepButtons({ attributes, ...props }: StepProps & { attributes: object }) {
  const { label, value, set, usual, least, most, start = 0, takesDice } = props;
  const shown = Number(value || usual);
  const current = Number.isNaN(shown) ? start : shown;
  const step = (by: number, sign: string, word: string) => (
    <button
      type="button"
      data-repeats
      aria-label={`${word} ${label}`}
      disabled={takesDice && Number.isNaN(shown)}
      onClick={() => set(String(Math.min(most, Math.max(least, current + by))))}
    >
      {sign}
    </button>
  );
  return (
    <div class="stepper">
      {step(-1, "−", "Lower")}
      <input
        {...attributes}
        type="text"
        inputMode={takesDice ? undefined : "numeric"}
        value={value}
        placeholder={usual}
        autocomplete="off"
        onInput={(event) => set(withoutGrouping(event.currentTarget.value))}
      />
      {step(1, "+", "Raise")}
    </div>
  );
}

export function Stepper(props: Common & StepProps) {
  const { label, problem, help } = props;
  return (
    <Labelled label={label} problem={problem} help={help}>
      {(attributes) => <StepButtons {...props} attributes={attributes} />}
    </Labelled>
  );
}

type WordsProps = Omit<Common, "value" | "set"> & {
  options: Options;
  taken: string[];
  set: (taken: string[]) => void;
  /** If so, each that is taken shows its place in the order of the taps. */
  isOrdered: boolean;
};

export function Words({ label, options, taken, set, isOrdered, help, problem }: WordsProps) {
  const toggle = (option: string) =>
    set(taken.includes(option) ? taken.filter((word) => word !== option) : [...taken, option]);
  return (
    <fieldset class="field wide">
      <legend>{label}</legend>
      <div class="chits">
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="checkbox" checked={taken.includes(option)} onChange={() => toggle(option)} />
            <span>{isOrdered && taken.includes(option) ? `${taken.indexOf(option) + 1}. ${text}` : text}</span>
          </label>
        ))}
      </div>
      {(help || isOrdered) && <small>{[help, isOrdered && "Tap them in order"].filter(Boolean).join(". ")}</small>}
      <Complaint problem={problem} label={label} />
    </fieldset>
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
  const change = useChange(set);
  return (
    <div class="field flag">
      <label>
        <input type="checkbox" checked={isOn} onChange={(event) => change(event.currentTarget.checked)} />
        {label}
      </label>
      {help && <small>{help}</small>}
      <Complaint problem={problem} label={label} />
    </div>
  );
}
