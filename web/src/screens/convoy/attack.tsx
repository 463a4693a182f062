// Steel Wolves: one attack, at a tap or a round at a time.

import { ask, catalog, type FightView, type StoredFight } from "../../engine";
import { AdviceCard } from "../../parts/advice";
import { Actions, Button, Card, More, Warnings } from "../../parts/basics";
import { BoatTable } from "../../parts/boats";
import { CardsInPlay } from "../../parts/cards";
import { ChoiceActions } from "../../parts/choice";
import { Fields, List } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { ResultOf, useFightView } from "../../parts/result";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { convoy } from "../../state/convoy";
import { beforeFirstRoll, type Odds, useOdds } from "../../state/odds";
import { hasOrderToUndo, ordersToPlay } from "../../state/orders";
import { useSummary } from "../../state/summary";
import { Columns } from "./columns";
import { BreakOff, RoundActions } from "./rounds";

/** If the doctrine leaves a choice to be made inside a round, the player makes it. */
async function beginByRounds(): Promise<void> {
  const { can_be_played, players } = await ask("check", convoy.now.setup);
  const sides = can_be_played ? players.map(({ side }) => side) : [];
  await convoy.begin([...ordersToPlay(sides), "next"]);
}

function AttackActions({ odds }: { odds: Odds }) {
  const isRefused = Boolean(odds.problem);
  return (
    <Actions above={<Chances odds={odds} />}>
      <Button act={beginByRounds} disabled={isRefused}>
        By rounds
      </Button>
      <Button kind="main" act={() => convoy.begin(["run"])} disabled={isRefused}>
        Attack
      </Button>
    </Actions>
  );
}

function UnderWayActions({ fight, fought }: { fight: StoredFight; fought: FightView }) {
  const choice = fought.open_choice?.choice;
  if (!choice) return <RoundActions fight={fight} />;
  return <ChoiceActions session={convoy} fight={fight} choice={choice} canUndo={hasOrderToUndo(fight.orders)} />;
}

export function OneAttack() {
  const { setup, fight } = convoy.now;
  const odds = useOdds(beforeFirstRoll(convoy.now));
  const about = useSummary(setup);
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
          <CardsInPlay session={convoy} summary={about.value} problem={odds.problem} />
          <ScenarioTools session={convoy} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={convoy} />
        <AdviceCard session={convoy} summary={about.last} />
      </div>
      {isUnderWay ? <UnderWayActions fight={fight} fought={fought} /> : <AttackActions odds={odds} />}
    </div>
  );
}
