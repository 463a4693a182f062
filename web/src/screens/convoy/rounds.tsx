// An attack that is fought a round at a time, so that boats can break off between rounds.

import type { FightView, StoredFight } from "../../engine";
import { Actions, Button } from "../../parts/basics";
import { Chances } from "../../parts/odds";
import { RankingButton } from "../../parts/ranking";
import { convoy } from "../../state/convoy";
import { useOdds } from "../../state/odds";
import { hasOrderToUndo } from "../../state/orders";

/** A finished attack has no Undo button, so breaking off the last boat offers its own. */
const breakOff = (order: string) =>
  convoy.orderIfUnderWay(order, ({ is_over }) => (is_over ? "The attack is broken off." : undefined));

export function BreakOff({ fought }: { fought: FightView }) {
  const control = fought.boards.at(-1)?.controls[0];
  const { fight } = convoy.now;
  if (!control || !fight) return null;
  const { name, order, options } = control;
  return (
    <>
      <p class="iteration">
        {fought.rounds === 0 ? "Before round 1" : `After round ${fought.rounds}`}: the attack goes on.
      </p>
      <div class="row">
        <RankingButton session={convoy} fight={fight} />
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
  return (
    <Actions above={<Chances odds={odds} />}>
      <Button act={() => convoy.undoOrder()} disabled={!hasOrderToUndo(fight.orders)}>
        Undo
      </Button>
      <Button act={() => convoy.orderIfUnderWay("run")}>Run</Button>
      <Button kind="main" act={() => convoy.orderIfUnderWay("next")}>
        Next round
      </Button>
    </Actions>
  );
}
