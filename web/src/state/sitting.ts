// What a player has on the table for one game: a set-up, another to hold it against, and the last fight.

import type { Signal } from "@preact/signals";
import { ask, catalog, type StoredFight, type JsonValue, newSeed } from "../engine";
import { at, changed, type Path, same, text } from "./json";
import { tell } from "./notices";
import { stored } from "./storage";

export type Spread = {
  setup: JsonValue;
  pinned: JsonValue;
  fight: StoredFight | null;
  /** The `lastModified` of the map that the armies were picked from. A result is written to no other. */
  map: number | null;
};

const BARE = { pinned: null, fight: null, map: null };

export class Sitting {
  readonly #spread: Signal<Spread>;
  readonly starter: JsonValue;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly game: string,
    readonly screen: string,
  ) {
    this.starter = catalog.starters[game] ?? null;
    this.#spread = stored<Spread>(game, { setup: this.starter, ...BARE });
  }

  get now(): Spread {
    return this.#spread.value;
  }

  put(some: Partial<Spread>): void {
    this.#spread.value = { ...this.now, ...some };
  }

  edit(path: Path, to: JsonValue | undefined): void {
    this.put({ setup: changed(this.now.setup, path, to) });
  }

  /** A change that would lose something, and so can be taken back. */
  replace(some: Partial<Spread>, news: string): void {
    const before = this.now;
    this.put("setup" in some ? { map: null, ...some } : some);
    const after = this.now;
    const undo = () =>
      this.now === after ? this.put(before) : this.replace(before, "Your changes since are gone too.");
    if (!same(before, after)) tell(news, undo);
  }

  /** Takes a new fight up, if the engine will have it. */
  async begin(orders: string[], options?: { signal: AbortSignal }) {
    const asked = { setup: this.now.setup, seed: newSeed(), orders };
    const fought = await ask("fight", asked, options);
    const fight = { ...asked, seen: fought.seen };
    this.put({ fight });
    return { fight, fought };
  }

  /** Quick changes to the fight are carried out in turn, and each is kept only if the engine takes it. */
  revise(change: (fight: StoredFight) => Partial<StoredFight>): Promise<void> {
    const turn = this.#queue.then(async () => {
      const { fight } = this.now;
      if (!fight) return;
      const next = { ...fight, ...change(fight), seen: undefined };
      const { seen } = await ask("fight", next);
      if (this.now.fight === fight) this.put({ fight: { ...next, seen } });
    });
    this.#queue = Promise.allSettled([turn]);
    return turn;
  }
}

/** A script that a player has worked on is shelved before another takes its place. */
class Scripting extends Sitting {
  readonly shelf = stored<string[]>("scripts", []);

  get text(): string {
    return text(at(this.now.setup, ["script"]));
  }

  get isKept(): boolean {
    return [...this.shelf.value, ...catalog.scripts.map(([, one]) => one), ""].includes(this.text);
  }

  keep(): void {
    if (!this.isKept) this.shelf.value = [this.text, ...this.shelf.value];
  }

  override replace(some: Partial<Spread>, news: string): void {
    this.keep();
    super.replace(some, news);
  }
}

export const script = new Scripting("script", "script");
export const convoy = new Sitting("convoy", "convoy");
export const battle = new Sitting("battle", "battle");
export const call = new Sitting("reinforcement", "reinforce");

export const SITTINGS = [convoy, battle, call, script];

export function sittingFor(game: string): Sitting {
  const sitting = SITTINGS.find((one) => one.game === game);
  if (!sitting) throw new Error(`This app has no screen for the game ${game}.`);
  return sitting;
}
