// The scripts to choose from: the player's own, and the examples.

import { useState } from "preact/hooks";
import { catalog } from "../../engine";
import { Button } from "../../parts/basics";
import { LateText } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { changed } from "../../state/json";
import { type KeptScript, keptScripts, nameOf, removeScript, renameScript, script, titleOf } from "../../state/script";
import { dateAndTime, plural } from "../../state/wording";

type EntryProps = { text: string; name: string; about: string; close: () => void };

function Entry({ text, name, about, close }: EntryProps) {
  const take = () => {
    // The game that is open keeps its inputs and its result.
    if (text !== script.text)
      script.replace(
        { setup: changed(script.starter, ["script"], text), pinned: null, fight: null },
        `The game is now ${name}.`,
      );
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

export function KeptScripts() {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button kind="quiet" act={() => setOpen(true)}>
        Games
      </Button>
      {isOpen && (
        <Dialog title="Games" close={close}>
          <h3>Yours</h3>
          <p class="aside">
            The latest is first. A script that you have changed is kept here when you take up another.
          </p>
          <ul class="entries">
            {keptScripts.items.value.map((kept) => (
              <OwnEntry key={kept.text} kept={kept} close={close} />
            ))}
          </ul>
          <h3>Examples</h3>
          <ul class="entries">
            {catalog.scripts.map(([name, text]) => (
              <li key={name}>
                <Entry
                  text={text}
                  name={titleOf(text)}
                  about={text.slice("// ".length, text.indexOf("\n"))}
                  close={close}
                />
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
