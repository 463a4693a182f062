// Each game's session.

import { convoy } from "./convoy";
import { script } from "./script";
import { FightSession } from "./session";

export const battle = new FightSession("battle", "battle");
export const call = new FightSession("reinforcement", "reinforce");
export const dice = new FightSession("dice", "dice");
export const war = new FightSession("war", "battle/war");
/** A history of wars is stored as a fight with no orders. */
export const past = new FightSession("war-history", "battle/history", [], { game: "war" });

/** Those that need no map, and so can make tables and be printed. */
export const SESSIONS = [convoy, battle, call, dice, script];

export function sessionFor(game: string): FightSession {
  const session = [...SESSIONS, war].find((one) => one.game === game);
  if (!session) throw new Error(`This app has no screen for the game ${game}.`);
  return session;
}
