// The small pieces that every screen is made of.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { attempt, dismissError } from "../state/notices";
import { inPlainWords, withLabels } from "../state/problems";
import { finishTyping } from "../state/typing";

export type Parent = { children?: ComponentChildren };

type ButtonProps = Parent & {
  act: () => unknown;
  kind?: "main" | "quiet";
  disabled?: boolean;
  label?: string;
  /** Whether quick taps each count. Otherwise the button ignores them until its work is done. */
  repeats?: boolean;
};

export function Button({ act, kind, disabled, label, repeats, children }: ButtonProps) {
  const name = label ?? String(children);
  const working = useRef<string | null>(null);
  const press = async () => {
    if (working.current === name && !repeats) return;
    working.current = name;
    if (await finishTyping()) await attempt(act);
    working.current = null;
  };
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      disabled={disabled}
      aria-label={label}
      data-repeats={repeats}
      onClick={press}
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

type MoreProps = Parent & { title: string; open?: boolean; onToggle?: (isOpen: boolean) => void };

export function More({ title, open, onToggle, children }: MoreProps) {
  return (
    <details open={open} onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** The screen's main buttons, fixed above the tabs where a thumb can reach them. */
export function Actions({ above, kind = "", children }: Parent & { above?: ComponentChildren; kind?: string }) {
  return (
    <div class={`actions ${kind}`}>
      <div class="above">{above}</div>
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

export function Warnings({ of }: { of: (string | false | undefined)[] | undefined }) {
  return (
    <>
      {of?.map(
        (text) =>
          text && (
            <p class="warning" key={text}>
              {inPlainWords(withLabels(text))}
            </p>
          ),
      )}
    </>
  );
}

/** A row of figures, each under its name. */
export function Tally({ of }: { of: [name: string, figure: string | number][] }) {
  return (
    <dl class="tally">
      {of.map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Links to the parts of a screen. */
export function PartTabs({ label, parts, shown }: { label: string; parts: [string, string][]; shown: string }) {
  return (
    <nav class="parts" aria-label={label}>
      {parts.map(([path, title]) => (
        <a key={path} href={`#/${path}`} aria-current={path === shown ? "page" : undefined} onClick={dismissError}>
          {title}
        </a>
      ))}
    </nav>
  );
}

export function Progress({ share, cancel, label }: { share: number | undefined; cancel: () => void; label: string }) {
  if (share === undefined) return null;
  return (
    <div class="row progress">
      <progress value={share || undefined} aria-label={label} />
      {/* Not a `Button`, which would wait for a field's slow work. */}
      <button type="button" class="button quiet" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** Brings an element into view whenever `cause` becomes something new, but not when it first appears with the page. */
export function useScrollIntoView<T extends Element>(cause: unknown) {
  const element = useRef<T>(null);
  const previous = useRef(cause);
  useEffect(() => {
    if (cause && cause !== previous.current) element.current?.scrollIntoView({ block: "start" });
    previous.current = cause;
  }, [cause]);
  return element;
}
