// What else a game master may do between iterations.

import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { type Board, catalog, type FightView, type JsonValue, type MapRegiments, type StoredFight } from "../../engine";
import { Button, More } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { draftModel, Fields } from "../../parts/form";
import { LateText } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { at, items } from "../../state/json";
import { attempt } from "../../state/notices";
import { battle } from "../../state/sessions";
import { capital } from "../../state/wording";
import { useRefusal } from "../../state/work";
import { kindsOf, Regiment, SIDES, type Side } from "./armies";
import { engage, idsOf, type MapTie } from "./map";
import { Picker } from "./picker";
import { Override } from "./side";

type Props = { fight: StoredFight; map: MapRegiments | undefined; tie: MapTie | undefined };

function Joining({ fight, map, tie, close }: Props & { close: () => void }) {
  const kinds = kindsOf(fight.setup);
  const draft = useSignal<JsonValue>({ name: "Reinforcements", units: { [kinds[0] ?? ""]: 500 } });
  const [problem, run] = useRefusal([draft.value]);
  const model = draftModel(draft);
  const add = (side: Side, regiment: JsonValue | undefined) =>
    battle.order(`add ${side} ${JSON.stringify(regiment)}`).then(close);
  const fromMap = (id: string, side: Side) =>
    attempt(async () => {
      const leads = (one: Side) => [...idsOf(fight.setup, one).slice(0, 1), ...(one === side ? [id] : [])];
      const engaged = await engage({ attackers: leads("attackers"), defenders: leads("defenders") });
      await add(side, items(at(engaged, [side])).at(-1));
    });
  const others = tie?.is === "writable" ? map?.regiments.filter(({ id }) => !tie.on_map.includes(id)) : undefined;
  return (
    <Dialog title="Add a regiment" close={close}>
      <More title="A new one" open={!others}>
        <Regiment model={model} path={[]} kinds={kinds} />
        <Fields fields={catalog.forms.regiment.more.filter(({ key }) => key !== "joins_after")} model={model} />
        <Complaint problem={problem} />
        <div class="row">
          {SIDES.map((side) => (
            <Button key={side} act={() => run(() => add(side, draft.value))}>
              Join the {side}
            </Button>
          ))}
        </div>
      </More>
      {others && <Picker regiments={others} sideOf={() => undefined} pick={fromMap} />}
    </Dialog>
  );
}

/** The orders that only a battle under way takes. */
function FightingOrders({ board }: { board: Board }) {
  const gauges = board.panels.flatMap((panel) => panel.gauges.map((gauge) => ({ ...gauge, side: panel.name })));
  return (
    <>
      {board.controls.map((control) => (
        <Override key={control.name} control={control} />
      ))}
      {gauges.map(
        ({ side, name, text, order }) =>
          order && (
            <LateText
              key={order}
              label={`${side}' ${name.toLowerCase()}`}
              keys="decimal"
              value={text}
              set={(words) => battle.order(`${order} ${words}`)}
            />
          ),
      )}
      {SIDES.map((side) => (
        <Button key={side} act={() => battle.order(`reroll ${side}`)}>
          Re-roll {side}' die
        </Button>
      ))}
      {SIDES.map((side) => (
        <Button key={side} act={() => battle.order(`withdraw ${side}`)}>
          {capital(side)} withdraw
        </Button>
      ))}
      <Button act={() => battle.order("reroll")}>Re-roll dice and phases</Button>
      <Button act={() => battle.order("stop")}>End it as it stands</Button>
    </>
  );
}

export function Orders({ fought, board, ...props }: Props & { fought: FightView; board: Board }) {
  const [isAdding, setAdding] = useState(false);
  return (
    <More title="Overrule">
      <div class="fields">
        <LateText
          label="Battle's name"
          kind="wide"
          value={board.title}
          set={(name) => battle.order(`rename ${name}`)}
        />
        <LateText
          label="Place"
          value=""
          usual="A new name"
          set={(name) => name.trim() && battle.order(`place ${name}`)}
        />
        {!fought.is_over && <FightingOrders board={board} />}
        <Button act={() => setAdding(true)} disabled={!fought.can_go_on}>
          Add a regiment
        </Button>
      </div>
      {fought.is_over && (
        <p class="aside">
          The result stands. A regiment that you add takes part only if you fight on. To change more, tap Undo.
        </p>
      )}
      {isAdding && <Joining {...props} close={() => setAdding(false)} />}
    </More>
  );
}
