// What lies over a screen: a dialog, the notice, and the warning that work is not saved.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "../state/back";
import { dismiss, dismissError, notice } from "../state/notices";
import { retryStorage, storageTrouble } from "../state/unsaved";
import { Button, type Parent } from "./basics";

const openDialogs = signal(0);

const NOTICE_MS = 12_000;

function Notice() {
  const shown = notice.value;
  useEffect(() => {
    const timer = shown && !shown.isBad ? setTimeout(dismiss, NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  const take = () => {
    dismiss();
    return shown?.offer?.take();
  };
  return (
    <div role="status">
      {shown && (
        <div key={shown} class={`notice ${shown.isBad ? "trouble" : ""}`} role={shown.isBad ? "alert" : undefined}>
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

function Unsaved() {
  if (!storageTrouble.value) return null;
  return (
    <div class="unsaved" role="alert">
      <p>
        <b>Your work is not being saved.</b> Download what you want to keep. <small>{storageTrouble.value}</small>
      </p>
      <Button act={retryStorage}>Try again</Button>
    </div>
  );
}

/** Stays at the top of the window. Nothing outside a dialog can be tapped, so one that is open shows these itself. */
export function Alerts() {
  return (
    <div class="alerts">
      <Unsaved />
      {openDialogs.value === 0 && <Notice />}
    </div>
  );
}

/** Shown for as long as it is rendered. Back closes it. */
export function Dialog({ title, close, children }: Parent & { title: string; close: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const release = closeOnBack(() => dialog.current?.close());
    dialog.current?.showModal();
    openDialogs.value++;
    return () => {
      release();
      openDialogs.value--;
      // An error about something in the dialog would make no sense without it.
      dismissError();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={close}>
      <div class="dialog-head">
        <div class="card-head">
          <h2>{title}</h2>
          <Button act={close} kind="quiet">
            Close
          </Button>
        </div>
        <Unsaved />
        <Notice />
      </div>
      {children}
    </dialog>
  );
}
