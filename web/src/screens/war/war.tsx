// A war on the map: first its sides and its odds, and then the fighting.

import type { WorldView } from "../../engine";
import { Actions, Button, Card, More, Report } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Fields, type FormModel } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { beforeFirstRoll, type Odds, useOdds } from "../../state/odds";
import { war } from "../../state/sessions";
import { Fighting, leaveWar } from "./fighting";
import { chosen, MapOfSides, Sides } from "./sides";
import { OtherMap, WithWorld, WorldCard } from "./world";

function Options({ view, model }: { view: WorldView; model: FormModel }) {
  const { problem } = model;
  const fields = [...view.war_form.main, ...view.war_form.more];
  const hasField = problem?.key === "goal" || fields.some(({ key }) => key === problem?.key);
  return (
    <Card title="The war">
      <Sides view={view} model={model} />
      <Complaint problem={hasField ? undefined : problem} />
      <Fields fields={view.war_form.main} model={model} />
      <More title="Rules and options">
        <Fields fields={view.war_form.more} model={model} />
      </More>
      <ScenarioTools session={war} />
    </Card>
  );
}

function WarActions({ odds }: { odds: Odds | undefined }) {
  const disabled = !odds || Boolean(odds.problem);
  return (
    <Actions above={odds ? <Chances odds={odds} /> : <p class="brief">Choose two states.</p>}>
      <Button act={() => war.begin([])} disabled={disabled}>
        Season by season
      </Button>
      <Button kind="main" act={() => war.begin(["run"])} disabled={disabled}>
        Fight the war
      </Button>
    </Actions>
  );
}

function Setup({ view }: { view: WorldView }) {
  const { setup } = war.now;
  const isReady = chosen(view, setup, "attackers").length > 0 && chosen(view, setup, "defenders").length > 0;
  const subject = beforeFirstRoll(war.now);
  const odds = useOdds({ ...subject, fight: { ...subject.fight, checksum: view.checksum } }, 0, isReady);
  return (
    <div class="spread even">
      <div class="setup">
        <WorldCard>
          <MapOfSides view={view} />
          <More title="The states">
            <Report html={view.report} />
          </More>
        </WorldCard>
        <Options view={view} model={formModelOf(war, odds)} />
      </div>
      <div class="rest">{isReady && <OddsCard odds={odds} session={war} />}</div>
      <WarActions odds={isReady ? odds : undefined} />
    </div>
  );
}

export function War() {
  const { fight } = war.now;
  const screen = (view: WorldView) => {
    if (!fight) return <Setup view={view} />;
    return fight.checksum === view.checksum ? <Fighting fight={fight} /> : <OtherMap noun="war" leave={leaveWar} />;
  };
  return <WithWorld purpose="see what happens when one of its states invades another.">{screen}</WithWorld>;
}
