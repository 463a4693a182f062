// A link holds a set-up, a seed and orders, as deflated JSON. It comes after the #, so no host sees it.

import { ask, type JsonValue, type StoredFight } from "../engine";
import { at } from "./json";
import { LINK_MIGRATIONS, latestVersion, migrated } from "./migrations";
import { go } from "./route";
import { withScriptHeld, withScriptNamed } from "./script";
import { type FightSession, fightViews } from "./session";
import { sessionFor } from "./sessions";

type Link = { version: number; pinned?: JsonValue } & Partial<StoredFight>;

const VERSION = latestVersion(LINK_MIGRATIONS);
const LIMIT = 1e6;

const isSound = (setup: JsonValue): Promise<boolean> => ask("check", setup).then(Boolean, () => false);

/** A link to the fight on the screen, or to the set-up, which has the fight too unless that is old. */
export async function linkTo(session: FightSession, subject: "setup" | "fight"): Promise<string> {
  const { setup, fight, pinned } = session.now;
  const hasFight = fight && (subject === "fight" || !session.isFightOld);
  const shown = hasFight ? { ...fight, begun: undefined } : { setup };
  await ask("check", shown.setup);
  // A faulty pinned set-up is not on the screen, and would make the whole link fail.
  const link: Link = {
    version: VERSION,
    pinned: pinned && (await isSound(pinned)) ? withScriptNamed(pinned) : undefined,
    ...shown,
    setup: withScriptNamed(shown.setup),
  };
  const packed = new Blob([JSON.stringify(link)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.href.split("#")[0]}#/${session.screen}?s=${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(code: string): Promise<JsonValue> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > LIMIT) throw new RangeError();
      onward.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json();
  } catch {
    throw new Error(
      size > LIMIT
        ? "This link is over the limit of 1 MB."
        : "This link is cut short or damaged. Ask for it again, and copy all of it.",
    );
  }
}

/** Opens the link in the address, if there is one and the engine accepts all of it. */
export async function followLink(): Promise<void> {
  const [address, code] = location.hash.split("?s=");
  if (code === undefined) return;
  history.replaceState(null, "", address);
  const link = await unpack(code);
  const version = at(link, ["version"]);
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1 || version > VERSION) {
    // It stays in the address, for the next version to find.
    history.replaceState(null, "", `${address}?s=${code}`);
    throw new Error("This link is not for this version of Sandtable. Go online and reload.");
  }
  const { seed, orders = [], seen, ...setups } = migrated(link, version, LINK_MIGRATIONS) as Link;
  const [setup = null, pinned = null] = [setups.setup, setups.pinned].map((one) => one && withScriptHeld(one));
  const fight = seed === undefined ? null : { setup, seed, orders, seen, begun: Date.now() };
  const session = sessionFor((await ask("check", setup)).game);
  await Promise.all([pinned !== null && ask("check", pinned), fight && fightViews.get(fight)]);
  session.replace({ setup, pinned, fight }, "The link is opened.");
  go(session.screen);
}
