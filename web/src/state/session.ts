// One game's stored state: its set-up, a pinned set-up to compare that with, and the last fight.

import type { Signal } from "@preact/signals";
import { ask, catalog, type FightView, type JsonValue, newSeed, type Options, type StoredFight } from "../engine";
import { Answers } from "./answers";
import { offerToRestore, type Snapshot, undoable } from "./history";
import { changed, type Path, same } from "./json";
import type { Migration } from "./migrations";
import { stored } from "./storage";

export type SessionState = { setup: JsonValue; pinned: JsonValue; fight: StoredFight | null };

/** A fight as it is stored, and as it stands. */
export type FightAndView = { fight: StoredFight; fought: FightView };

/** Gives what to change in a fight, or nothing to leave it as it is. */
type Revision = (before: FightAndView) => Partial<StoredFight> | undefined;

export const fightViews = new Answers((fight: StoredFight, options) => ask("fight", fight, options));

/** Fights it, and gives it with its outcome, ready to be stored. */
async function fightAnew(asked: StoredFight, options?: Options): Promise<FightAndView> {
  const fought = await ask("fight", { ...asked, seen: undefined }, options);
  const fight = { ...asked, seen: fought.seen };
  fightViews.set(fight, fought);
  return { fight, fought };
}

async function describe({ setup, pinned, fight }: Partial<SessionState>): Promise<string> {
  const what = setup ? "A set-up" : fight ? `A fight with seed ${fight.seed}` : "A pinned set-up";
  const checked = await ask("check", setup ?? fight?.setup ?? pinned ?? null).catch(() => undefined);
  return checked ? `${what}: ${checked.summary}` : what;
}

export class FightSession {
  readonly starter: JsonValue;
  readonly #state: Signal<SessionState>;
  protected readonly snapshot: (some: Partial<SessionState>) => Snapshot;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly game: string,
    readonly screen: string,
    migrations: Migration[] = [],
  ) {
    this.starter = catalog.starters[game] ?? null;
    this.#state = stored<SessionState>(game, { setup: this.starter, pinned: null, fight: null }, migrations);
    const restore = (some: Partial<SessionState>) => this.displace(some);
    this.snapshot = undoable({ name: game, screen, migrations, state: this.#state, describe, restore });
  }

  get now(): SessionState {
    return this.#state.value;
  }

  /** Whether the fight was fought with another set-up than the one on the screen. */
  get isFightOld(): boolean {
    return this.now.fight !== null && !same(this.now.fight.setup, this.now.setup);
  }

  /** Only for a change that loses nothing. */
  put(some: Partial<SessionState>): void {
    this.#state.value = { ...this.now, ...some };
  }

  edit(path: Path, to: JsonValue | undefined): void {
    this.put({ setup: changed(this.now.setup, path, to) });
  }

  /** Makes a change that would lose something, and keeps that in the history. */
  replace(some: Partial<SessionState>, news: string): void {
    offerToRestore(news, this.exchange(some));
  }

  /** Makes a change, and gives what it displaced, for the caller to keep in the history. */
  exchange(some: Partial<SessionState>): Snapshot[] {
    const displaced = this.displace(some);
    return displaced ? [this.snapshot(displaced)] : [];
  }

  /** Makes a change, and gives the parts that it changed as they were, unless all were empty. */
  protected displace(some: Partial<SessionState>): Partial<SessionState> | undefined {
    const keys = Object.keys(some) as (keyof SessionState)[];
    const before = keys.filter((key) => !same(this.now[key], some[key])).map((key) => [key, this.now[key]]);
    if (before.length > 0) this.put(some);
    return before.some(([, value]) => value !== null) ? Object.fromEntries(before) : undefined;
  }

  /** Shows another fight. One that may still be under way is kept in the history. */
  show(fight: StoredFight): void {
    if (fightViews.known(this.now.fight)?.is_over) this.put({ fight });
    else this.replace({ fight }, "The unfinished fight is put aside.");
  }

  /** Starts a new fight, and stores it if the engine accepts it. */
  async begin(orders: string[], options?: Options): Promise<void> {
    const begun = await fightAnew({ setup: this.now.setup, seed: newSeed(), orders }, options);
    this.show(begun.fight);
    this.afterFighting(undefined, begun);
  }

  /**
   * Quick changes to the fight are carried out in turn, and each is kept only if the engine takes it.
   * If `newsOf` gives any news, the fight as it was is kept in the history.
   */
  revise(change: Revision, newsOf?: (after: FightView) => string | undefined): Promise<void> {
    const turn = this.#queue.then(async () => {
      const { fight } = this.now;
      if (!fight) return;
      const before = { fight, fought: await fightViews.get(fight) };
      const changes = change(before);
      if (!changes) return;
      const after = await fightAnew({ ...fight, ...changes });
      if (this.now.fight !== fight) return;
      const displaced = [...this.exchange({ fight: after.fight }), ...this.afterFighting(before, after)];
      const news = newsOf?.(after.fought);
      if (news) offerToRestore(news, displaced);
    });
    this.#queue = Promise.allSettled([turn]);
    return turn;
  }

  /** Gives an order to a fight that is under way. One that was given just before the end is dropped. */
  order(order: string, newsOf?: (after: FightView) => string | undefined): Promise<void> {
    return this.revise(
      ({ fight, fought }) => (fought.is_over ? undefined : { orders: [...fight.orders, order] }),
      newsOf,
    );
  }

  undoOrder(): Promise<void> {
    return this.revise(({ fight }) => ({ orders: fight.orders.slice(0, -1) }));
  }

  /** Brings whatever else a game keeps into step with its fight, and gives what that displaced. */
  protected afterFighting(_before: FightAndView | undefined, _after: FightAndView): Snapshot[] {
    return [];
  }
}
