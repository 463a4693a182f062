// Ignores presses that a player cannot have meant, on every control of every screen:
// the second tap of a double tap, a key that is held or pressed twice, and a key on a control that is out of sight.

/** A second press this soon after the first is part of it. */
const DOUBLE_PRESS_MS = 400;
/** How far apart the taps of a double tap may land. */
const DOUBLE_TAP_PX = 24;

const CONTROLS = 'button, a, summary, select, [role="button"], input:not([type="text"]), label:has(input)';
/** Marks a control that is meant to be pressed again and again, such as a stepper's. */
const REPEATS = "data-repeats";

type Press = { time: number; control: Element; text: string | null; x: number; y: number };

let last: Press | undefined;
let isIgnoringTap = false;

const controlOf = ({ target }: Event): Element | null => (target instanceof Element ? target.closest(CONTROLS) : null);

function isSecondPress(event: Event): boolean {
  if (!last || event.timeStamp - last.time > DOUBLE_PRESS_MS) return false;
  const isSameControl = controlOf(event) === last.control && last.control.textContent === last.text;
  return !(isSameControl && last.control.hasAttribute(REPEATS));
}

function isInSight(control: Element): boolean {
  const shown = control.closest("label") ?? control;
  const { left, top, width, height } = shown.getBoundingClientRect();
  return shown.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function onPointerDown(event: PointerEvent): void {
  const distance = last ? Math.hypot(event.clientX - last.x, event.clientY - last.y) : Infinity;
  isIgnoringTap = distance <= DOUBLE_TAP_PX && isSecondPress(event);
}

function onClick(event: MouseEvent): void {
  if (isIgnoringTap) {
    isIgnoringTap = false;
    ignore(event);
    return;
  }
  const control = controlOf(event);
  // A label passes its click on to its input, and that second click may have no place.
  if (last?.control.contains(control) && event.detail === 0 && event.timeStamp - last.time < DOUBLE_PRESS_MS) return;
  last = control
    ? { time: event.timeStamp, control, text: control.textContent, x: event.clientX, y: event.clientY }
    : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  isIgnoringTap = false;
  const control = controlOf(event);
  const isPress = event.key === "Enter" || event.key === " ";
  const changesValue = /^(.|Arrow.*|Home|End|Page.*)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!control || !(isPress || changesValue)) {
    last = undefined;
  } else if (!isInSight(control)) {
    ignore(event);
    // The next key then scrolls the page, as this one was probably meant to.
    if (control instanceof HTMLElement || control instanceof SVGElement) control.blur();
  } else if (isPress && (isSecondPress(event) || (event.repeat && !control.hasAttribute(REPEATS)))) {
    ignore(event);
  }
}

export function ignoreUnmeantPresses(): void {
  const first = { capture: true };
  addEventListener("pointerdown", onPointerDown, first);
  // A list opens, and a field takes the focus, before the click.
  addEventListener("mousedown", (event) => isIgnoringTap && ignore(event), first);
  addEventListener("click", onClick, first);
  addEventListener("keydown", onKeyDown, first);
}
