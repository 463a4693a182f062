// The games to choose from: the ready-made ones, the player's own, and the examples.

import { useState } from "preact/hooks";
import { catalog } from "../../engine";
import { Button } from "../../parts/basics";
import { LateText } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { type KeptScript, keptScripts, nameOf, removeScript, renameScript, script, titleOf } from "../../state/script";
import { dateAndTime, plural } from "../../state/wording";

type EntryProps = { text: string; name: string; about: string; close: () => void };

function Entry({ text, name, about, close }: EntryProps) {
  const take = () => {
    script.takeUp(text, name);
    close();
  };
  return (
    <button type="button" class="entry" onClick={take}>
      <span>
        <b>{name}</b>
        <small>{about}</small>
      </span>
    </button>
  );
}

function OwnEntry({ kept, close }: { kept: KeptScript; close: () => void }) {
  const [isRenaming, setRenaming] = useState(false);
  const name = nameOf(kept);
  const lines = plural(kept.text.trim().split("\n").length, "line");
  const about = kept.time === null ? lines : `${dateAndTime(kept.time)}, ${lines}`;
  return (
    <li>
      {isRenaming ? (
        <LateText label="Its name" kind="renaming" value={name} set={(words) => renameScript(kept, words)} />
      ) : (
        <Entry text={kept.text} name={name} about={about} close={close} />
      )}
      <Button kind="quiet" label={isRenaming ? undefined : `Rename ${name}`} act={() => setRenaming(!isRenaming)}>
        {isRenaming ? "Done" : "Rename"}
      </Button>
      <Button kind="quiet" label={`Remove ${name}`} act={() => removeScript(kept)}>
        ×
      </Button>
    </li>
  );
}

function BundledEntries({ areReadyMade, close }: { areReadyMade: boolean; close: () => void }) {
  const scripts = catalog.scripts.filter(([name]) => catalog.ready_made.includes(name) === areReadyMade);
  return (
    <ul class="entries">
      {scripts.map(([name, text]) => (
        <li key={name}>
          <Entry
            text={text}
            name={name === "script" ? "Write your own" : titleOf(text)}
            about={text.slice("// ".length, text.indexOf("\n"))}
            close={close}
          />
        </li>
      ))}
    </ul>
  );
}

export function GameList({ close = () => {} }: { close?: () => void }) {
  const own = keptScripts.items.value;
  return (
    <>
      <BundledEntries areReadyMade close={close} />
      <h3>Yours</h3>
      <p class="aside">
        {own.length > 0 && "The latest is first. "}A script that you have changed is kept here when you take up another.
      </p>
      <ul class="entries" aria-label="Yours">
        {own.map((kept) => (
          <OwnEntry key={kept.text} kept={kept} close={close} />
        ))}
      </ul>
      <h3>To learn from</h3>
      <BundledEntries areReadyMade={false} close={close} />
    </>
  );
}

export function ChangeGame() {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button kind="quiet" act={() => setOpen(true)}>
        Change game
      </Button>
      {isOpen && (
        <Dialog title="Games" close={close}>
          <GameList close={close} />
        </Dialog>
      )}
    </>
  );
}
