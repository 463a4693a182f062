// An attack that is fought a round at a time, so that boats can break off between rounds.

import type { FightView, StoredFight } from "../../engine";
import { Actions, Button } from "../../parts/basics";
import { Chances } from "../../parts/odds";
import { addAttack, evening } from "../../state/evening";
import { same } from "../../state/json";
import { tell } from "../../state/notices";
import { useOdds } from "../../state/odds";
import { convoy } from "../../state/session";

export async function begin(order: "next" | "run"): Promise<void> {
  const begun = await convoy.begin([order]);
  if (begun.fought.is_over) addAttack(begun);
}

const isSameAttack = (one: StoredFight, other: StoredFight) => one.seed === other.seed && same(one.setup, other.setup);

/** The order that ends the attack also enters it in the evening. Gives the attack if this one did. */
async function give(order: string): Promise<StoredFight | undefined> {
  const revised = await convoy.revise(({ orders }) => ({ orders: [...orders, order] }));
  if (!revised?.fought.is_over) return;
  // A second tap may come before the buttons have changed.
  if (evening.value.some(({ fight }) => isSameAttack(fight, revised.fight))) return;
  addAttack(revised);
  return revised.fight;
}

/** A finished attack has no Undo button, so breaking off the last boat offers its own. */
async function breakOff(order: string): Promise<void> {
  const ended = await give(order);
  if (!ended) return;
  tell("The attack is broken off.", () => {
    if (!same(convoy.now.fight, ended))
      throw new Error("That cannot be undone, since another attack has taken its place.");
    evening.value = evening.value.filter(({ fight }) => !isSameAttack(fight, ended));
    convoy.put({ fight: { ...ended, orders: ended.orders.slice(0, -1), seen: undefined } });
  });
}

export function BreakOff({ fought }: { fought: FightView }) {
  const control = fought.boards.at(-1)?.controls[0];
  if (!control) return null;
  const { name, order, options } = control;
  return (
    <>
      <p class="iteration">
        {fought.rounds === 0 ? "Before round 1" : `After round ${fought.rounds}`}: the attack goes on.
      </p>
      <div class="row">
        {options.map(([number, boat]) => (
          <Button key={number} act={() => breakOff(`${order} ${number}`)}>
            {name} {boat}
          </Button>
        ))}
        {options.length > 1 && <Button act={() => breakOff(order)}>{name} all</Button>}
        <Button kind="quiet" act={() => convoy.replace({ fight: null }, "The attack is discarded.")}>
          Discard the attack
        </Button>
      </div>
    </>
  );
}

export function RoundActions({ fight }: { fight: StoredFight }) {
  const odds = useOdds({ fight, other: null, is_begun: true });
  const undo = () => convoy.revise(({ orders }) => ({ orders: orders.slice(0, -1) }));
  return (
    <Actions above={<Chances odds={odds} />}>
      <Button act={undo} disabled={fight.orders.length === 0}>
        Undo
      </Button>
      <Button act={() => give("run")}>Run</Button>
      <Button kind="main" act={() => give("next")}>
        Next round
      </Button>
    </Actions>
  );
}
