// Regiment battles: first the armies, and then the field.

import { catalog, type MapRegiments } from "../../engine";
import { Actions, Button, Card, capital, More, Warnings } from "../../parts/basics";
import { Fields } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { beforeFirstRoll, useOdds } from "../../state/odds";
import { battle } from "../../state/session";
import { Armies, Roster } from "./armies";
import { Field } from "./field";
import { useMapRegiments, useWriteProblem } from "./map";
import { World } from "./world";

function ArmiesSetup({ map }: { map: MapRegiments | undefined }) {
  const odds = useOdds(beforeFirstRoll(battle.now));
  const model = formModelOf(battle, odds);
  const mapProblem = useWriteProblem(battle.now.setup);
  // A set-up that cannot be fought has a complaint of its own.
  const writeProblem = odds.problem ? undefined : mapProblem;
  return (
    <div class="spread">
      <div class="setup">
        <World map={map} />
        <Armies model={model} />
        <Warnings of={writeProblem && [capital(writeProblem.cause)]} />
        <Card title="The ground">
          <Fields fields={catalog.forms.battle.main} model={model} />
          <More title="Rules and options">
            <Fields fields={catalog.forms.battle.more} model={model} />
          </More>
          <Roster model={model} />
          <ScenarioTools session={battle} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={battle} />
      </div>
      <Actions
        above={
          <>
            {writeProblem && <b class="brief">This battle cannot be written into the map.</b>}
            <Chances odds={odds} />
          </>
        }
      >
        <Button kind="main" act={() => battle.begin([])} disabled={Boolean(odds.problem)}>
          Give battle
        </Button>
      </Actions>
    </div>
  );
}

export function Battle() {
  const map = useMapRegiments();
  const { fight } = battle.now;
  return fight ? <Field fight={fight} map={map} /> : <ArmiesSetup map={map} />;
}
