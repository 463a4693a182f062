// What lies over a screen: a dialog, and the notice.

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { dismiss, notice } from "../state/notices";
import { Button, type Parent } from "./basics";

const hasDialog = signal(false);

const NOTICE_MS = 12_000;

function Notice() {
  const shown = notice.value;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.showPopover();
    const timer = shown?.isBad ? undefined : setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  const take = () => {
    dismiss();
    return shown?.offer?.take();
  };
  return (
    <div role="status">
      {shown && (
        <div
          ref={box}
          key={shown}
          popover="manual"
          class={`notice ${shown.isBad ? "trouble" : ""}`}
          role={shown.isBad ? "alert" : undefined}
        >
          <p>{shown.text}</p>
          {shown.offer && <Button act={take}>{shown.offer.label}</Button>}
          <Button act={dismiss} label="Dismiss">
            ×
          </Button>
        </div>
      )}
    </div>
  );
}

/** Nothing outside a dialog can be tapped, so one that is open shows the notice itself. */
export function PageNotice() {
  return hasDialog.value ? null : <Notice />;
}

/** Shown for as long as it is rendered. */
export function Dialog({ title, close, children }: Parent & { title: string; close: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    hasDialog.value = true;
    return () => {
      hasDialog.value = false;
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={close}>
      <div class="card-head">
        <h2>{title}</h2>
        <Button act={close} kind="quiet">
          Close
        </Button>
      </div>
      {children}
      <Notice />
    </dialog>
  );
}
