// One game's stored state: its set-up, a pinned set-up to compare that with, and the last fight.

import type { Signal } from "@preact/signals";
import { ask, catalog, type FightView, type JsonValue, newSeed, type Options, type StoredFight } from "../engine";
import { Answers } from "./answers";
import { offerToRestore, undoable } from "./history";
import { changed, type Path, same } from "./json";
import type { Migration } from "./migrations";
import { ordersInForce } from "./orders";
import type { Snapshot } from "./snapshots";
import { stored } from "./storage";
import { isWar, mapWidth, onMap, warInWords } from "./world";

/** `begun` is a time, which tells apart two fights with the same set-up, seed and orders. */
export type Fight = StoredFight & { begun?: number };

export type SessionState = { setup: JsonValue; pinned: JsonValue; fight: Fight | null };

/** A fight as it is stored, and as it stands. */
export type FightAndView = { fight: Fight; fought: FightView };

/** Gives what to change in a fight, or nothing to leave it as it is. */
type Revision = (before: FightAndView) => Partial<StoredFight> | undefined;

/** Gives what to tell the player of a change, if the fight as it was should be kept in the history. */
type NewsOf = (after: FightView) => string | undefined;

const askFight = (fight: StoredFight, options?: Options): Promise<FightView> =>
  isWar(fight.setup) ? ask("war", { fight, width: mapWidth() }, onMap(options)) : ask("fight", fight, options);

export const fightViews = new Answers(askFight);

/** Fights it, and gives it with its outcome, ready to be stored. */
async function fightAnew(asked: Fight, has_new_order: boolean, options?: Options): Promise<FightAndView> {
  const fought = await askFight({ ...asked, seen: undefined, has_new_order }, options);
  const fight = { ...asked, seen: fought.seen, ...(fought.war && { checksum: fought.war.checksum }) };
  fightViews.set(fight, fought);
  return { fight, fought };
}

async function describe({ setup, pinned, fight }: Partial<SessionState>): Promise<string> {
  const what = fight ? `A fight with seed ${fight.seed}` : setup ? "A set-up" : pinned ? "A pinned set-up" : "";
  const subject = fight?.setup ?? setup ?? pinned ?? null;
  if (isWar(subject)) return `${what}: ${warInWords(subject)}`;
  const checked = await ask("check", subject).catch(() => undefined);
  return checked ? `${what}: ${checked.summary.replace(/\.$/, "")}` : what;
}

export class FightSession {
  readonly #state: Signal<SessionState>;
  protected readonly snapshot: (some: Partial<SessionState>) => Snapshot;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly game: string,
    readonly screen: string,
    migrations: Migration[] = [],
    readonly starter: JsonValue = catalog.starters[game] ?? null,
  ) {
    this.#state = stored<SessionState>(game, { setup: this.starter, pinned: null, fight: null }, migrations);
    this.snapshot = undoable<Partial<SessionState>>({
      name: game,
      screen,
      migrations,
      state: this.#state,
      describe,
      displacedBy: (some) => this.#displacedBy(some),
      restore: (some) => this.overwrite(some),
    });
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
    const displaced = this.#displacedBy(some);
    this.overwrite(some);
    return displaced ? [this.snapshot(displaced)] : [];
  }

  swapWithPinned(): void {
    this.overwrite({ setup: this.now.pinned, pinned: this.now.setup });
  }

  /** Every change that puts one whole thing in another's place comes through here. */
  protected overwrite(some: Partial<SessionState>): void {
    if (!same({ ...this.now, ...some }, this.now)) this.put(some);
  }

  /** The parts that a change would alter, as they are now, unless all are empty. */
  #displacedBy(some: Partial<SessionState>): Partial<SessionState> | undefined {
    const keys = Object.keys(some) as (keyof SessionState)[];
    const parts = keys.filter((key) => !same(this.now[key], some[key])).map((key) => [key, this.now[key]]);
    return parts.some(([, value]) => value !== null) ? Object.fromEntries(parts) : undefined;
  }

  /** A fight that may still be under way is kept in the history. */
  showFight(fight: Fight): void {
    if (fightViews.known(this.now.fight)?.is_over) this.put({ fight });
    else this.replace({ fight }, "The unfinished fight is put aside.");
  }

  /** Starts a new fight, and stores it if the engine accepts it. */
  async begin(orders: string[], options?: Options): Promise<void> {
    const begun = await fightAnew({ setup: this.now.setup, seed: newSeed(), orders, begun: Date.now() }, true, options);
    this.showFight(begun.fight);
  }

  /** Quick changes to the fight are carried out in turn, and each is kept only if the engine takes it. */
  revise(change: Revision, newsOf?: NewsOf, options?: Options): Promise<void> {
    const turn = this.#queue.then(async () => {
      const { fight } = this.now;
      if (!fight) return;
      const before = { fight, fought: await fightViews.get(fight, options) };
      const changes = change(before);
      if (!changes) return;
      const next = { ...fight, ...changes };
      const after = await fightAnew(next, next.orders.length > fight.orders.length, options);
      if (this.now.fight !== fight) return;
      const displaced = this.exchange({ fight: after.fight });
      const news = newsOf?.(after.fought);
      if (news) offerToRestore(news, displaced);
    });
    this.#queue = Promise.allSettled([turn]);
    return turn;
  }

  /** Gives an order, even to a fight that is over. */
  order(order: string): Promise<void> {
    return this.revise(({ fight }) => ({ orders: [...fight.orders, order] }));
  }

  /** Drops the order if the fight has ended, or has come to a choice, while it waited its turn. */
  orderIfUnderWay(order: string, newsOf?: NewsOf): Promise<void> {
    return this.revise(
      ({ fight, fought }) => (fought.is_over || fought.open_choice ? undefined : { orders: [...fight.orders, order] }),
      newsOf,
    );
  }

  /** Gives an option's orders, unless the fight has moved on from where that option was offered. */
  takeOption(offeredIn: StoredFight, orders: string[], newsOf?: NewsOf, options?: Options): Promise<void> {
    const change: Revision = ({ fight, fought }) =>
      fight === offeredIn ? { orders: [...ordersInForce(fight, fought), ...orders] } : undefined;
    const dropsOrders = (fightViews.known(offeredIn)?.open_choice?.orders_kept ?? Infinity) < offeredIn.orders.length;
    return this.revise(change, dropsOrders ? () => "The choices that no longer fit are dropped." : newsOf, options);
  }

  undoOrder(): Promise<void> {
    return this.revise(({ fight, fought }) => ({ orders: ordersInForce(fight, fought).slice(0, -1) }));
  }
}
