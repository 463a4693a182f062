// The action bar of a fight that waits for the player's choice.

import { useState } from "preact/hooks";
import type { ChoiceView, StoredFight } from "../engine";
import { FINISH } from "../state/orders";
import type { FightSession } from "../state/session";
import { usePaused, useTask } from "../state/work";
import { Actions, Button, Progress } from "./basics";
import { Dialog } from "./overlays";
import { RANKING_TITLE, Ranking } from "./ranking";

/** A choice that takes longer than this to carry out shows its progress, and can be cancelled. */
const SLOW_MS = 600;

type Props = { session: FightSession; fight: StoredFight; choice: ChoiceView; canUndo: boolean };

export function ChoiceActions({ session, fight, choice, canUndo }: Props) {
  const [rankedIn, setRankedIn] = useState<StoredFight>();
  const task = useTask();
  const isWorking = task.share !== undefined;
  const isSlow = usePaused(isWorking, SLOW_MS);
  const take = (orders: string[]) => {
    setRankedIn(undefined);
    // A tap on another option must not cancel the first.
    return isWorking || task.run((options) => session.takeOption(fight, orders, undefined, options));
  };
  const above = (
    <>
      <Progress share={isSlow ? task.share : undefined} cancel={task.cancel} label="Fighting" />
      <div>
        <fieldset class="options">
          <legend>
            {choice.side}: {choice.question}
          </legend>
          {choice.options.map(({ name, orders }, index) => (
            <Button key={index} kind="main" act={() => take(orders)}>
              {name}
            </Button>
          ))}
        </fieldset>
      </div>
    </>
  );
  return (
    <>
      <Actions above={above} kind="choosing">
        <Button act={() => session.undoOrder()} disabled={!canUndo}>
          Undo
        </Button>
        <Button act={() => take([FINISH])}>Finish for me</Button>
        <Button act={() => setRankedIn(fight)}>{RANKING_TITLE}</Button>
      </Actions>
      {rankedIn === fight && (
        <Dialog title={RANKING_TITLE} close={() => setRankedIn(undefined)}>
          <Ranking choice={choice} take={take} />
        </Dialog>
      )}
    </>
  );
}
