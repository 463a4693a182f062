// One call for reinforcements: its target number, its exact odds, and the roll.

import { catalog } from "../../engine";
import { AdviceCard } from "../../parts/advice";
import { Actions, Button, Card, More, Warnings } from "../../parts/basics";
import { CardsInPlay } from "../../parts/cards";
import { Fields, List } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { Result } from "../../parts/result";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { beforeFirstRoll, useOdds } from "../../state/odds";
import { call } from "../../state/sessions";
import { useSummary } from "../../state/summary";

export function Call() {
  const { setup } = call.now;
  const odds = useOdds(beforeFirstRoll(call.now));
  const { value: about, last } = useSummary(setup);
  const model = formModelOf(call, odds);
  const { forms } = catalog;
  const above = (
    <>
      <p class="workings" aria-live="polite">
        {about?.workings[0]}
      </p>
      <Chances odds={odds} />
    </>
  );
  return (
    <div class="spread">
      <div class="lead">
        <Result session={call} isLogOpen />
      </div>
      <div class="setup">
        <Card title="The call">
          <Fields fields={forms.call.main} model={model} />
          <Warnings of={about?.notes} />
          <More title="The force's units">
            <List model={model} name="units" noun="unit" fewest={1} fresh={() => ({ walk: 4 })}>
              {(path) => <Fields fields={[...forms.unit.main, ...forms.unit.more]} model={model} within={path} />}
            </List>
          </More>
          <More title="More">
            <Fields fields={forms.call.more} model={model} />
          </More>
          <CardsInPlay session={call} summary={about} problem={odds.problem} />
          <ScenarioTools session={call} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={call} />
        <AdviceCard session={call} summary={last} />
      </div>
      <Actions above={above}>
        <Button kind="main" act={() => call.begin(["run"])} disabled={Boolean(odds.problem)}>
          Roll
        </Button>
      </Actions>
    </div>
  );
}
