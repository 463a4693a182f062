// The orders with which a player takes part in a fight's choices. The engine gives those that take an option.

import type { FightView, StoredFight } from "../engine";

/** Leaves the player's remaining choices to the game, and fights to the end. */
export const FINISH = "finish";

/** These come first, and make the fight stop at each choice of these sides. */
export const ordersToPlay = (sides: string[]): string[] => sides.map((side) => `play ${side}`);

const isAnswer = (order: string): boolean => order.startsWith("choose ") || order === FINISH;

/** Without those that no longer fit the fight. */
export const ordersInForce = ({ orders }: StoredFight, { open_choice }: FightView): string[] =>
  orders.slice(0, open_choice?.orders_kept);

export const endsWithAnswer = (orders: string[]): boolean => isAnswer(orders.at(-1) ?? "");

export const hasOrderToUndo = (orders: string[]): boolean => orders.some((order) => !order.startsWith("play "));

export function beforeFirstAnswer(orders: string[]): string[] {
  const first = orders.findIndex(isAnswer);
  return first < 0 ? orders : orders.slice(0, first);
}
