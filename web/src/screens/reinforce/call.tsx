// One call for reinforcements: its target number, its exact odds, and the roll.

import { ask, catalog } from "../../engine";
import { Actions, Button, Card, More, Warnings } from "../../parts/basics";
import { Fields, List } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { Result } from "../../parts/result";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { beforeFirstRoll, useOdds } from "../../state/odds";
import { call } from "../../state/sessions";
import { useReply } from "../../state/work";

export function Call() {
  const { setup } = call.now;
  const odds = useOdds(beforeFirstRoll(call.now));
  const about = useReply([setup], (signal) => ask("check", setup, { signal })).value;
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
          <ScenarioTools session={call} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={call} />
      </div>
      <Actions above={above}>
        <Button kind="main" act={() => call.begin(["run"])} disabled={Boolean(odds.problem)}>
          Roll
        </Button>
      </Actions>
    </div>
  );
}
