// Opening, saving and sharing a set-up, as a scenario file or a link.

import { useState } from "preact/hooks";
import { ask, type JsonValue, make } from "../engine";
import { at, changed, text } from "../state/json";
import { linkTo } from "../state/links";
import { tell } from "../state/notices";
import type { Odds } from "../state/odds";
import { go } from "../state/route";
import type { FightSession } from "../state/session";
import { sessionFor } from "../state/sessions";
import { isWar, onMap } from "../state/world";
import { Button } from "./basics";
import { download, FileButton } from "./files";
import type { FormModel } from "./form";
import { Dialog } from "./overlays";

export function formModelOf(session: FightSession, { problem }: Pick<Odds, "problem">): FormModel {
  return {
    setup: session.now.setup,
    edit: (path, to) => session.edit(path, to),
    remove: (path, news) => session.replace({ setup: changed(session.now.setup, path, undefined) }, news),
    problem,
  };
}

export function LinkButton({ session, subject }: { session: FightSession; subject: "setup" | "fight" }) {
  const [link, setLink] = useState("");
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    setLink("");
    tell("The link is copied.");
  };
  // A link has no room for a war's map.
  if (isWar(session.now.setup)) return null;
  return (
    <>
      <Button act={async () => setLink(await linkTo(session, subject))}>Link</Button>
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
  const session = sessionFor(text(at(setup, ["game"])));
  session.replace({ setup, fight: null }, `Opened ${first.name}.`);
  go(session.screen);
}

async function save({ game, now: { setup } }: FightSession): Promise<void> {
  const { made } = await (isWar(setup) ? make("save_war", setup, onMap()) : make("save", setup));
  download(`${game}.toml`, made);
}

/** `usual` is the set-up that Reset goes back to. */
export function ScenarioTools({ session, usual = session.starter }: { session: FightSession; usual?: JsonValue }) {
  return (
    <div class="row tools">
      <FileButton take={open} many>
        Open
      </FileButton>
      <Button act={() => save(session)}>Save</Button>
      <LinkButton session={session} subject="setup" />
      <Button act={() => session.replace({ setup: usual }, "The set-up has been reset.")}>Reset</Button>
    </div>
  );
}
