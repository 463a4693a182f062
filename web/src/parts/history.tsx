// The list of what has been replaced or deleted, to bring any of it back.

import { useState } from "preact/hooks";
import { bringBack, emptyHistory, type HistoryEntry, historyEntries, MOST_ENTRIES } from "../state/history";
import { dateAndTime } from "../state/wording";
import { Button } from "./basics";
import { Dialog } from "./overlays";

export function HistoryList({ entries, after }: { entries: HistoryEntry[]; after?: () => void }) {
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
          <Button act={() => bringBack(id).then(after)}>Bring back</Button>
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
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button kind="quiet" act={() => setOpen(true)}>
        History
      </Button>
      {isOpen && (
        <Dialog title="History" close={close}>
          <p class="aside">
            Whatever you replace or delete is kept here: the latest {MOST_ENTRIES} of each kind. Bringing one back keeps
            what it replaces, too.
          </p>
          <HistoryList entries={historyEntries.value} after={close} />
          {historyEntries.value.length > 0 ? <Emptying /> : <p>It is empty.</p>}
        </Dialog>
      )}
    </>
  );
}
