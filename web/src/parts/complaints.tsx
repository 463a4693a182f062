// Complaints about input. Each is shown beside its field and calls that field by its label.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../engine";
import { causeOf, hintOf } from "../state/problems";
import type { Refusal } from "../state/work";

/** The complaints that are on the page. */
const shown = signal(new Map<Problem, { element: HTMLElement; label?: string }>());

function unfold(element: Element): void {
  const fold = element.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}

const fieldOf = (complaint: HTMLElement): Element => complaint.closest(".field") ?? complaint;

function Words({ problem, label }: { problem: Problem; label?: string }) {
  return (
    <>
      {causeOf(problem, label)}
      {problem.hint && <span>{hintOf(problem, label)}</span>}
    </>
  );
}

/** `label` is that of the field which it stands beside. */
export function Complaint({ problem, label, id }: { problem: Refusal | undefined; label?: string; id?: string }) {
  const box = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!problem || !element) return;
    unfold(element);
    // The action bar may grow over a field as it is typed in.
    const isBeingTyped = fieldOf(element).querySelector("input[type=text]:focus");
    if (problem.isRefusal || isBeingTyped) fieldOf(element).scrollIntoView({ block: "nearest" });
    shown.value = new Map(shown.peek()).set(problem, { element, label });
    return () => {
      shown.value = new Map([...shown.peek()].filter(([, other]) => other.element !== element));
    };
  }, [problem, label]);
  if (!problem) return null;
  return (
    <p ref={box} class="complaint" role="alert" id={id}>
      <Words problem={problem} label={label} />
    </p>
  );
}

/** Repeats a complaint away from its field, and leads there at a tap. */
export function ComplaintPointer({ problem }: { problem: Problem }) {
  const { element, label } = shown.value.get(problem) ?? {};
  if (!element) {
    return (
      <p class="complaint" role="alert">
        <Words problem={problem} />
      </p>
    );
  }
  const lead = () => {
    unfold(element);
    fieldOf(element).scrollIntoView({ block: "center" });
    fieldOf(element).querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
  };
  const cause = causeOf(problem, label);
  return (
    <button type="button" class="complaint" onClick={lead}>
      {label && !cause.includes(label) ? `${label}: ${cause}` : cause} <u>Show</u>
    </button>
  );
}
