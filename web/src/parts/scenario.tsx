// A set-up's way in and out: links, and scenario files.

import { useState } from "preact/hooks";
import { ask, type JsonValue, make } from "../engine";
import { at, text } from "../state/json";
import { linkTo } from "../state/links";
import { tell } from "../state/notices";
import type { Odds } from "../state/odds";
import { go } from "../state/route";
import { type Sitting, sittingFor } from "../state/sitting";
import { Button } from "./basics";
import { Choose, download } from "./files";
import type { Sheet } from "./form";
import { Dialog } from "./overlays";

export function sheetOf(sitting: Sitting, { problem }: Odds): Sheet {
  return { setup: sitting.now.setup, edit: (path, to) => sitting.edit(path, to), problem };
}

export function LinkButton({ sitting, setup }: { sitting: Sitting; setup: JsonValue }) {
  const [link, setLink] = useState("");
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    setLink("");
    tell("The link is copied.");
  };
  return (
    <>
      <Button act={async () => setLink(await ask("check", setup).then(() => linkTo(sitting, setup)))}>Link</Button>
      {link && (
        <Dialog title="A link to this" close={() => setLink("")}>
          <p>It holds the whole set-up, and the dice of its fight if there is one.</p>
          <input
            type="text"
            readOnly
            aria-label="The link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <div class="row">
            {navigator.clipboard && (
              <Button kind="main" act={copy}>
                Copy
              </Button>
            )}
            {"share" in navigator && <Button act={() => navigator.share({ url: link })}>Share</Button>}
          </div>
        </Dialog>
      )}
    </>
  );
}

async function open(first: File, files: File[]): Promise<void> {
  const setup = await ask("open", null, { files });
  const sitting = sittingFor(text(at(setup, ["game"])));
  sitting.replace({ setup, fight: null }, `Opened ${first.name}.`);
  go(sitting.screen);
}

export function ScenarioTools({ sitting }: { sitting: Sitting }) {
  const { setup } = sitting.now;
  return (
    <div class="row tools">
      <Choose take={open} many>
        Open
      </Choose>
      <Button act={async () => download(`${sitting.game}.toml`, (await make("save", setup)).made)}>Save</Button>
      <LinkButton sitting={sitting} setup={setup} />
      <Button act={() => sitting.replace({ setup: sitting.starter }, "The set-up is the starter again.")}>Reset</Button>
    </div>
  );
}
