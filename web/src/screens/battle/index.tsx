// Regiment battles: first the armies, and then the field.

import { catalog, type MapRegiments } from "../../engine";
import { Actions, Button, Card, More } from "../../parts/basics";
import { Fields } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { ScenarioTools, sheetOf } from "../../parts/scenario";
import { unfought, useOdds } from "../../state/odds";
import { battle } from "../../state/sitting";
import { Armies, Roster } from "./armies";
import { Field } from "./field";
import { useMuster } from "./map";
import { World } from "./world";

function Mustering({ muster }: { muster: MapRegiments | undefined }) {
  const odds = useOdds(unfought(battle.now));
  const sheet = sheetOf(battle, odds);
  return (
    <div class="spread">
      <div class="setup">
        <World muster={muster} />
        <Armies sheet={sheet} />
        <Card title="The ground">
          <Fields fields={catalog.forms.battle.main} sheet={sheet} />
          <More title="Rules and options">
            <Fields fields={catalog.forms.battle.more} sheet={sheet} />
          </More>
          <Roster sheet={sheet} />
          <ScenarioTools sitting={battle} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} sitting={battle} />
      </div>
      <Actions above={<Chances odds={odds} />}>
        <Button kind="main" act={() => battle.begin([])} disabled={Boolean(odds.problem)}>
          Give battle
        </Button>
      </Actions>
    </div>
  );
}

export function Battle() {
  const muster = useMuster();
  const { fight } = battle.now;
  return fight ? <Field fight={fight} muster={muster} /> : <Mustering muster={muster} />;
}
