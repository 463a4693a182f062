// What a player has on the table for one game: a set-up, another to hold it against, and the last fight.

import type { Signal } from "@preact/signals";
import { ask, catalog, type Fight, type JsonValue, newSeed } from "../engine";
import { changed, type Path, same } from "./json";
import { tell } from "./notices";
import { stored } from "./storage";

export type Spread = { setup: JsonValue; pinned: JsonValue; fight: Fight | null };

export class Sitting {
  readonly #spread: Signal<Spread>;
  readonly starter: JsonValue;

  constructor(
    readonly game: string,
    readonly screen: string,
  ) {
    this.starter = catalog.starters[game] ?? null;
    this.#spread = stored<Spread>(game, { setup: this.starter, pinned: null, fight: null });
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
    this.put(some);
    if (!same(before, this.now)) tell(news, () => this.put(before));
  }

  /** Starts a fight, if the engine will have it. */
  async begin(orders: string[]) {
    const fight = { setup: this.now.setup, seed: newSeed(), orders };
    const fought = await ask("fight", fight);
    this.put({ fight });
    return { fight, fought };
  }
}

export const convoy = new Sitting("convoy", "convoy");
export const battle = new Sitting("battle", "battle");
export const call = new Sitting("reinforcement", "reinforce");

export const SITTINGS = [convoy, battle, call];

export function sittingFor(game: string): Sitting {
  const sitting = SITTINGS.find((one) => one.game === game);
  if (!sitting) throw new Error(`This app has no screen for the game ${game}.`);
  return sitting;
}
