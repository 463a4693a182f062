// One call for reinforcements: its target number, its exact odds, and the roll.

import { ask, catalog } from "../../engine";
import { Actions, Button, Card, More, Warnings } from "../../parts/basics";
import { Fields, List } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { Result } from "../../parts/result";
import { ScenarioTools, sheetOf } from "../../parts/scenario";
import { unfought, useOdds } from "../../state/odds";
import { call } from "../../state/sitting";
import { useReply } from "../../state/work";

export function Call() {
  const { setup } = call.now;
  const odds = useOdds(unfought(call.now));
  const about = useReply([setup], (signal) => ask("check", setup, { signal })).value;
  const sheet = sheetOf(call, odds);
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
        <Result sitting={call} isLogOpen />
      </div>
      <div class="setup">
        <Card title="The call">
          <Fields fields={forms.call.main} sheet={sheet} />
          <Warnings of={about?.notes} />
          <More title="The force's units">
            <List sheet={sheet} name="units" noun="unit" fewest={1} fresh={() => ({ walk: 4 })}>
              {(path) => <Fields fields={[...forms.unit.main, ...forms.unit.more]} sheet={sheet} within={path} />}
            </List>
          </More>
          <More title="More">
            <Fields fields={forms.call.more} sheet={sheet} />
          </More>
          <ScenarioTools sitting={call} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} sitting={call} />
      </div>
      <Actions above={above}>
        <Button kind="main" act={() => call.begin(["run"])} disabled={Boolean(odds.problem)}>
          Roll
        </Button>
      </Actions>
    </div>
  );
}
