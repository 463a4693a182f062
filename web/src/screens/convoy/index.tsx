// Steel Wolves: one attack at a tap or a round at a time, and the evening's tonnage.

import { ask, catalog } from "../../engine";
import { Actions, Button, Card, More, Warnings } from "../../parts/basics";
import { Fields, List } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { ResultOf, useFightView } from "../../parts/result";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { convoy, evening, total } from "../../state/convoy";
import { beforeFirstRoll, type Odds, useOdds } from "../../state/odds";
import { count } from "../../state/wording";
import { useReply } from "../../state/work";
import { BoatTable } from "./boats";
import { Columns } from "./columns";
import { Evening } from "./evening";
import { BreakOff, RoundActions } from "./rounds";

function AttackActions({ odds }: { odds: Odds }) {
  const isRefused = Boolean(odds.problem);
  return (
    <Actions above={<Chances odds={odds} />}>
      <p class="running">
        <b>{count(total(evening.items.value, "tons"))} t</b> this evening
      </p>
      <Button act={() => convoy.begin(["next"])} disabled={isRefused}>
        By rounds
      </Button>
      <Button kind="main" act={() => convoy.begin(["run"])} disabled={isRefused}>
        Attack
      </Button>
    </Actions>
  );
}

export function Convoy() {
  const { setup, fight } = convoy.now;
  const odds = useOdds(beforeFirstRoll(convoy.now));
  const about = useReply([setup], (signal) => ask("check", setup, { signal }));
  const model = formModelOf(convoy, odds);
  const { forms } = catalog;
  const view = useFightView(convoy);
  const fought = view.value;
  const isUnderWay = fight !== null && fought?.is_over === false;
  const details = fought && (
    <>
      <BoatTable boats={fought.boats} />
      <BreakOff fought={fought} />
    </>
  );
  return (
    <div class="spread">
      <div class="lead">
        <ResultOf session={convoy} view={view} details={details}>
          {({ boards }) => <Columns boards={boards} />}
        </ResultOf>
      </div>
      <div class="setup">
        <Card title="The attack">
          <Fields fields={forms.convoy.main} model={model} />
          <Warnings of={about.value?.notes} />
          <List model={model} name="boats" noun="kind of boat" fewest={1} fresh={() => ({ class: "VIIC" })}>
            {(path) => (
              <>
                <Fields fields={forms.boat.main} model={model} within={path} />
                <More title="Name and state">
                  <Fields fields={forms.boat.more} model={model} within={path} />
                </More>
              </>
            )}
          </List>
          <More title="Rules and doctrine">
            <Fields fields={forms.convoy.more} model={model} />
          </More>
          <ScenarioTools session={convoy} />
        </Card>
      </div>
      <div class="rest">
        <Evening />
        <OddsCard odds={odds} session={convoy} />
      </div>
      {isUnderWay ? <RoundActions fight={fight} /> : <AttackActions odds={odds} />}
    </div>
  );
}
