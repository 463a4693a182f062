// The list of what has been replaced or deleted, to bring any of it back.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { bringBack, emptyHistory, type HistoryEntry, historyEntries, MOST_ENTRIES } from "../state/history";
import { show } from "../state/notices";
import { dateAndTime } from "../state/wording";
import { Button } from "./basics";
import { Dialog } from "./overlays";

const isOpen = signal(false);

function open(): void {
  isOpen.value = true;
}

function close(): void {
  isOpen.value = false;
}

async function take(id: string): Promise<void> {
  const displaced = await bringBack(id);
  close();
  // The notice lies over the header's button.
  show({
    text: displaced ? "It is back, and what it replaced is kept." : "It is back.",
    offer: { label: "History", take: open },
  });
}

export function HistoryList({ entries }: { entries: HistoryEntry[] }) {
  return (
    <ul class="entries history">
      {entries.map(({ id, time, news, about }) => (
        <li key={id}>
          <span>
            <b>{about || news}</b>
            <small>
              {dateAndTime(time)}. {about && news}
            </small>
          </span>
          <Button act={() => take(id)}>Bring back</Button>
        </li>
      ))}
    </ul>
  );
}

/** It cannot be undone, so it asks first. */
function Emptying() {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) {
    return (
      <Button kind="quiet" act={() => setAsking(true)}>
        Empty the history
      </Button>
    );
  }
  return (
    <div class="warning row">
      Nothing in it can then be brought back.
      <div class="row">
        <Button act={emptyHistory}>Empty it</Button>
        <Button act={() => setAsking(false)}>Keep it</Button>
      </div>
    </div>
  );
}

export function HistoryButton() {
  return (
    <>
      <Button kind="quiet" act={open}>
        History
      </Button>
      {isOpen.value && (
        <Dialog title="History" close={close}>
          <p class="aside">
            Whatever you replace or delete is kept here: the latest {MOST_ENTRIES} of each kind. Bringing one back keeps
            what it replaces, too.
          </p>
          <HistoryList entries={historyEntries.value} />
          {historyEntries.value.length > 0 ? <Emptying /> : <p>It is empty.</p>}
        </Dialog>
      )}
    </>
  );
}
