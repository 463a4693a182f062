// The scripts to choose from: the player's own, and the examples.

import { useState } from "preact/hooks";
import { catalog } from "../../engine";
import { Button } from "../../parts/basics";
import { Dialog } from "../../parts/overlays";
import { changed } from "../../state/json";
import { tell } from "../../state/notices";
import { script } from "../../state/session";

/** Read without running it, since a draft may not run. */
export const titleOf = (text: string): string => /^\s*title\("(.+?)"\)/m.exec(text)?.[1] ?? "Untitled";

function forget(text: string): void {
  script.saved.value = script.saved.value.filter((other) => other !== text);
  tell(`${titleOf(text)} is removed.`, () => {
    script.saved.value = [text, ...script.saved.value];
  });
}

export function SavedScripts() {
  const [isOpen, setOpen] = useState(false);
  const entry = (text: string, about: string) => {
    const take = () => {
      const setup = changed(script.starter, ["script"], text);
      script.replace({ setup, pinned: null, fight: null }, `The game is now ${titleOf(text)}.`);
      setOpen(false);
    };
    return (
      <button type="button" class="entry" onClick={take}>
        <span>
          <b>{titleOf(text)}</b>
          <small>{about}</small>
        </span>
      </button>
    );
  };
  const own = script.saved.value;
  return (
    <>
      <Button kind="quiet" act={() => setOpen(true)}>
        Games
      </Button>
      {isOpen && (
        <Dialog title="Games" close={() => setOpen(false)}>
          <h3>Yours</h3>
          <p class="aside">
            The latest is first. A script that you have changed is kept here when you take up another.
          </p>
          <ul class="entries">
            {own.map((text) => (
              <li key={text}>
                {entry(text, `${text.trim().split("\n").length} lines`)}
                <Button kind="quiet" label={`Remove ${titleOf(text)}`} act={() => forget(text)}>
                  ×
                </Button>
              </li>
            ))}
          </ul>
          <h3>Examples</h3>
          <ul class="entries">
            {catalog.scripts.map(([name, text]) => (
              <li key={name}>{entry(text, text.slice("// ".length, text.indexOf("\n")))}</li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
