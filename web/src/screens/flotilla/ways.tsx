// The other ways of settling an attack: the player's own dice, a round at a time, a table, or the board.

import { useState } from "preact/hooks";
import type { AttackPlan } from "../../engine";
import { Button, More } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Flag, Text } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { enterAttack } from "../../state/flotilla";
import { tables } from "../../state/tables";
import { joined } from "../../state/wording";
import { useRefusal } from "../../state/work";
import { RecordForm } from "./results";
import { proceed } from "./steps";

type Props = { plan: AttackPlan; close: () => void };

function TableRoll({ plan, close }: Props) {
  const [dice, setDice] = useState("");
  const [usesOwnTables, setUsesOwnTables] = useState(false);
  const [refusal, run] = useRefusal([dice, usesOwnTables]);
  const own = tables.file.value;
  const roll = () => enterAttack({ do: "roll", plan, dice }, own && usesOwnTables ? [own] : []).then(close);
  return (
    <>
      <p class="aside">
        A table is made for exactly these boats. If you have rolled on a printed one, record its totals instead.
      </p>
      {own && <Flag label="Use the tables on the Tables screen" isOn={usesOwnTables} set={setUsesOwnTables} />}
      <Text label="Your dice" usual="rolled for you, or as in 7,3" value={dice} set={setDice} />
      <Complaint problem={refusal} />
      <Button act={() => run(roll)}>Roll</Button>
    </>
  );
}

export function OtherWays({ plan, close }: Props) {
  const [isRecording, setRecording] = useState(false);
  const begin = (has_own_dice: boolean) => proceed({ ...plan, has_own_dice, is_by_rounds: true }).then(close);
  return (
    <Dialog title={joined(plan.boats)} close={close}>
      {isRecording ? (
        <RecordForm plan={plan} done={close} />
      ) : (
        <>
          <Button act={() => setRecording(true)}>Record it from the board</Button>
          <Button act={() => begin(true)}>Roll my own dice</Button>
          <Button act={() => begin(false)}>Fight it by rounds</Button>
          <More title="Roll on a table" open>
            <TableRoll plan={plan} close={close} />
          </More>
        </>
      )}
    </Dialog>
  );
}
