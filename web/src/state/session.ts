// One game's stored state: its set-up, a pinned set-up to compare that with, and the last fight.

import type { Signal } from "@preact/signals";
import { ask, catalog, type FightView, type JsonValue, newSeed, type StoredFight } from "../engine";
import { at, changed, type Path, same, text } from "./json";
import { CONVOY_MIGRATIONS, type Migration } from "./migrations";
import { tell } from "./notices";
import { stored } from "./storage";

export type SessionState = {
  setup: JsonValue;
  pinned: JsonValue;
  fight: StoredFight | null;
  /** The `lastModified` of the map that the armies were picked from. A result is written to no other. */
  map: number | null;
};

/** A fight as it is stored, and as it stands. */
export type FightAndView = { fight: StoredFight; fought: FightView };

const EMPTY = { pinned: null, fight: null, map: null };

export class FightSession {
  readonly #state: Signal<SessionState>;
  readonly starter: JsonValue;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly game: string,
    readonly screen: string,
    migrations: Migration[] = [],
  ) {
    this.starter = catalog.starters[game] ?? null;
    this.#state = stored<SessionState>(game, { setup: this.starter, ...EMPTY }, migrations);
  }

  get now(): SessionState {
    return this.#state.value;
  }

  put(some: Partial<SessionState>): void {
    this.#state.value = { ...this.now, ...some };
  }

  edit(path: Path, to: JsonValue | undefined): void {
    this.put({ setup: changed(this.now.setup, path, to) });
  }

  /** Makes a change that would lose something, and offers to undo it. */
  replace(some: Partial<SessionState>, news: string): void {
    const before = this.now;
    this.put("setup" in some ? { map: null, ...some } : some);
    const after = this.now;
    const undo = () =>
      this.now === after ? this.put(before) : this.replace(before, "Your changes since are gone too.");
    if (!same(before, after)) tell(news, undo);
  }

  /** Starts a new fight, and stores it if the engine accepts it. */
  async begin(orders: string[], options?: { signal: AbortSignal }): Promise<FightAndView> {
    const asked = { setup: this.now.setup, seed: newSeed(), orders };
    const fought = await ask("fight", asked, options);
    const fight = { ...asked, seen: fought.seen };
    this.put({ fight });
    return { fight, fought };
  }

  /** Quick changes to the fight are carried out in turn, and each is kept only if the engine takes it. */
  revise(change: (fight: StoredFight) => Partial<StoredFight>): Promise<FightAndView | undefined> {
    const turn = this.#queue.then(async () => {
      const { fight } = this.now;
      if (!fight) return;
      const next = { ...fight, ...change(fight), seen: undefined };
      const fought = await ask("fight", next);
      if (this.now.fight !== fight) return;
      const revised = { ...next, seen: fought.seen };
      this.put({ fight: revised });
      return { fight: revised, fought };
    });
    this.#queue = Promise.allSettled([turn]);
    return turn;
  }
}

/** A script that a player has worked on is saved before another takes its place. */
class ScriptSession extends FightSession {
  readonly saved = stored<string[]>("scripts", []);

  get text(): string {
    return text(at(this.now.setup, ["script"]));
  }

  get isKept(): boolean {
    return [...this.saved.value, ...catalog.scripts.map(([, one]) => one), ""].includes(this.text);
  }

  keep(): void {
    if (!this.isKept) this.saved.value = [this.text, ...this.saved.value];
  }

  override replace(some: Partial<SessionState>, news: string): void {
    this.keep();
    super.replace(some, news);
  }
}

export const script = new ScriptSession("script", "script");
export const convoy = new FightSession("convoy", "convoy", CONVOY_MIGRATIONS);
export const battle = new FightSession("battle", "battle");
export const call = new FightSession("reinforcement", "reinforce");

export const SESSIONS = [convoy, battle, call, script];

export function sessionFor(game: string): FightSession {
  const session = SESSIONS.find((one) => one.game === game);
  if (!session) throw new Error(`This app has no screen for the game ${game}.`);
  return session;
}
