// The small pieces that every screen is made of.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Problem } from "../engine";
import { attempt } from "../state/notices";

export type Parent = { children?: ComponentChildren };

export const count = (number: number): string => number.toLocaleString("en");

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

type ButtonProps = Parent & { act: () => unknown; kind?: "main" | "quiet"; disabled?: boolean; label?: string };

export function Button({ act, kind, disabled, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      disabled={disabled}
      aria-label={label}
      onClick={() => attempt(act)}
    >
      {children}
    </button>
  );
}

export function Card({
  title,
  tools,
  kind,
  children,
}: Parent & { title: string; tools?: ComponentChildren; kind?: string }) {
  const id = useId();
  return (
    <section class={`card ${kind ?? ""}`} aria-labelledby={id}>
      <div class="card-head">
        <h2 id={id}>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

export function More({ title, open, children }: Parent & { title: string; open?: boolean }) {
  return (
    <details open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** The screen's main buttons, fixed above the tabs where a thumb can reach them. */
export function Actions({ above, children }: Parent & { above?: ComponentChildren }) {
  return (
    <div class="actions">
      {above}
      <div class="row">{children}</div>
    </div>
  );
}

/** Only for HTML from the engine, which escapes whatever users wrote. */
export function Report({ html, kind = "" }: { html: string; kind?: string }) {
  return <div class={`report ${kind}`} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function TableHead({ headings }: { headings: string[] }) {
  return (
    <thead>
      <tr>
        {headings.map((heading) => (
          <th key={heading} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function ProblemMessage({ problem, id }: { problem: Problem | undefined; id?: string }) {
  if (!problem) return null;
  return (
    <p class="complaint" role="alert" id={id}>
      {capital(problem.cause)}
      {problem.hint && <span>{capital(problem.hint)}</span>}
    </p>
  );
}

export function Warnings({ of }: { of: string[] | undefined }) {
  return (
    <>
      {of?.map((text) => (
        <p class="warning" key={text}>
          {text}
        </p>
      ))}
    </>
  );
}

export function Progress({ share, cancel, label }: { share: number | undefined; cancel: () => void; label: string }) {
  if (share === undefined) return null;
  return (
    <div class="row progress">
      <progress value={share || undefined} aria-label={label} />
      <Button act={cancel} kind="quiet">
        Cancel
      </Button>
    </div>
  );
}

/** Brings an element into view whenever `cause` changes, but not when it first appears with the page. */
export function useScrollIntoView<T extends Element>(cause: unknown, isFilled = true) {
  const element = useRef<T>(null);
  const first = useRef(cause);
  useEffect(() => {
    if (isFilled && cause !== first.current) element.current?.scrollIntoView({ block: "start" });
  }, [cause, isFilled]);
  return element;
}
