// What else a game master may do between iterations.

import { useState } from "preact/hooks";
import type { Board, JsonValue, MapRegiments, StoredFight } from "../../engine";
import { catalog } from "../../engine";
import { Button, capital, More, ProblemMessage } from "../../parts/basics";
import { Fields } from "../../parts/form";
import { Text } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { at, changed, items } from "../../state/json";
import { attempt } from "../../state/notices";
import { useRefusal } from "../../state/work";
import { kindsOf, Regiment, SIDES, type Side } from "./armies";
import { engage, idsOf, isOnMap } from "./map";
import { type GiveOrder, Override } from "./side";
import { Picker } from "./world";

type Props = { fight: StoredFight; give: GiveOrder };

function Joining({ fight, give, map, close }: Props & { map: MapRegiments | undefined; close: () => void }) {
  const kinds = kindsOf(fight.setup);
  const [setup, setSetup] = useState<JsonValue>({ name: "Reinforcements", units: { [kinds[0] ?? ""]: 500 } });
  const [problem, run] = useRefusal();
  const model = {
    setup,
    edit: (path: (string | number)[], to: JsonValue | undefined) => setSetup(changed(setup, path, to)),
  };
  const add = (side: Side, regiment: JsonValue | undefined) =>
    give(`add ${side} ${JSON.stringify(regiment)}`).then(close);
  const fromMap = (id: string, side: Side) =>
    attempt(async () => {
      const leads = (one: Side) => [...idsOf(fight.setup, one).slice(0, 1), ...(one === side ? [id] : [])];
      const engaged = await engage({ attackers: leads("attackers"), defenders: leads("defenders") });
      await add(side, items(at(engaged, [side])).at(-1));
    });
  const present = SIDES.flatMap((side) => idsOf(fight.setup, side));
  return (
    <Dialog title="Add a regiment" close={close}>
      <More title="A new one" open={!isOnMap(fight.setup)}>
        <Regiment model={model} path={[]} kinds={kinds} />
        <Fields fields={catalog.forms.regiment.more.filter(({ key }) => key !== "joins_after")} model={model} />
        <ProblemMessage problem={problem} />
        <div class="row">
          {SIDES.map((side) => (
            <Button key={side} act={() => run(() => add(side, setup))}>
              Join the {side}
            </Button>
          ))}
        </div>
      </More>
      {map && isOnMap(fight.setup) && (
        <Picker
          regiments={map.regiments.filter(({ id }) => !present.includes(id))}
          sideOf={() => undefined}
          pick={fromMap}
        />
      )}
    </Dialog>
  );
}

export function Orders({ fight, give, board, map }: Props & { board: Board; map: MapRegiments | undefined }) {
  const [isAdding, setAdding] = useState(false);
  return (
    <More title="Overrule">
      <div class="fields">
        <Text label="Battle's name" kind="wide" value={board.title} set={(name) => give(`rename ${name}`)} late />
        <Text label="Place" value="" usual="A new name" set={(name) => give(`place ${name}`)} late />
        {board.controls.map((control) => (
          <Override key={control.name} control={control} give={give} />
        ))}
        {board.panels.flatMap((panel) =>
          panel.gauges.map(
            ({ name, text, order }) =>
              order && (
                <Text
                  key={order}
                  label={`${panel.name}' ${name.toLowerCase()}`}
                  keys="decimal"
                  value={text}
                  set={(words) => give(`${order} ${words}`)}
                  late
                />
              ),
          ),
        )}
        {SIDES.map((side) => (
          <Button key={side} act={() => give(`reroll ${side}`)}>
            Re-roll {side}' die
          </Button>
        ))}
        {SIDES.map((side) => (
          <Button key={side} act={() => give(`withdraw ${side}`)}>
            {capital(side)} withdraw
          </Button>
        ))}
        <Button act={() => give("reroll")}>Re-roll dice and phases</Button>
        <Button act={() => setAdding(true)}>Add a regiment</Button>
        <Button act={() => give("stop")}>End it as it stands</Button>
      </div>
      {isAdding && <Joining fight={fight} give={give} map={map} close={() => setAdding(false)} />}
    </More>
  );
}
