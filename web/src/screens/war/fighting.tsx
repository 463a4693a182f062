// A war as it unfolds. It is only a seed and a list of orders, so undo drops the last.

import { useEffect, useState } from "preact/hooks";
import type { StoredFight, WarView } from "../../engine";
import { Actions, Button, Card, More, Progress, Report, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Select } from "../../parts/inputs";
import { Chances } from "../../parts/odds";
import { Seed, useFightView } from "../../parts/result";
import { useOdds } from "../../state/odds";
import { war } from "../../state/sessions";
import { useRefusal, useTask } from "../../state/work";
import { downloadMap, keepMap, ReportButtons } from "./world";

export const leaveWar = (): void => war.replace({ fight: null }, "You have left the war.");

/** The choice, or the first option if that has gone. */
const among = (options: [string, string][], choice: string): string =>
  (options.find(([option]) => option === choice) ?? options[0])?.[0] ?? "";

function Orders({ fight, view }: { fight: StoredFight; view: WarView }) {
  const [choices, setChoices] = useState({ force: "", burg: "" });
  const [force, burg] = [among(view.forces, choices.force), among(view.burgs, choices.burg)];
  const [problem, run] = useRefusal([fight, choices]);
  const order = (words: string) => () => run(() => war.orderIfUnderWay(words));
  return (
    <Card title="Orders">
      <p class="aside">A force that has no order is left to its commander.</p>
      <div class="fields">
        <Select
          kind="wide"
          label="Force"
          options={view.forces}
          value={force}
          set={(to) => setChoices({ burg, force: to })}
        />
        <Select
          kind="wide"
          label="Burg"
          options={view.burgs}
          value={burg}
          set={(to) => setChoices({ force, burg: to })}
        />
      </div>
      <div class="row">
        <Button act={order(`march ${force} to ${burg}`)}>March there</Button>
        <Button act={order(`besiege ${force} at ${burg}`)}>Besiege it</Button>
        <Button act={order(`hold ${force}`)}>Hold</Button>
        <Button act={order(`free ${force}`)}>Cancel its order</Button>
      </div>
      <Complaint problem={problem} />
      <div class="row">
        <Button act={order("make peace")}>Make peace as things stand</Button>
        <Button act={order("make white peace")}>Make peace, and give all back</Button>
      </div>
    </Card>
  );
}

function UndoButton({ fight }: { fight: StoredFight }) {
  return (
    <Button act={() => war.undoOrder()} disabled={fight.orders.length === 0}>
      Undo
    </Button>
  );
}

function FightingActions({ fight }: { fight: StoredFight }) {
  const odds = useOdds({ fight, other: null, is_begun: true });
  return (
    <Actions above={<Chances odds={odds} />}>
      <UndoButton fight={fight} />
      <Button act={() => war.orderIfUnderWay("run")}>To the end</Button>
      <Button kind="main" act={() => war.orderIfUnderWay("next")} repeats>
        Next season
      </Button>
    </Actions>
  );
}

function EndActions({ fight }: { fight: StoredFight }) {
  const task = useTask();
  return (
    <Actions above={<Progress share={task.share} cancel={task.cancel} label="Writing the map" />}>
      <UndoButton fight={fight} />
      <Button act={() => task.run((options) => keepMap("war_file", war, options))}>Keep it</Button>
      <Button kind="main" act={() => task.run((options) => downloadMap("war_file", fight, options))}>
        Download the map
      </Button>
    </Actions>
  );
}

export function Fighting({ fight }: { fight: StoredFight }) {
  const { value: fought, problem } = useFightView(war);
  // The opening and the ending are told at the top.
  useEffect(() => scrollTo(0, 0), [fought?.is_over]);
  const tools = (
    <Button kind="quiet" act={leaveWar}>
      Leave
    </Button>
  );
  if (!fought?.war) {
    return (
      <Card title="The war" tools={tools}>
        <Complaint problem={problem} />
      </Card>
    );
  }
  const view = fought.war;
  return (
    <div class="spread even">
      <div class="setup">
        <Card title={view.title} tools={tools}>
          <div role="status">{fought.story && <p class="story">{fought.story}</p>}</div>
          <Warnings of={[...fought.warnings, ...view.notes]} />
          <Report html={view.map} />
          <Report html={view.figures} />
          <More title="Seed">
            <Seed session={war} />
          </More>
        </Card>
      </div>
      <div class="rest">
        {!fought.is_over && <Orders fight={fight} view={view} />}
        <Card title="Chronicle">
          <Report html={fought.log} />
          <ReportButtons call="war_file" fight={fight} name="chronicle" />
        </Card>
      </div>
      {fought.is_over ? <EndActions fight={fight} /> : <FightingActions fight={fight} />}
    </div>
  );
}
