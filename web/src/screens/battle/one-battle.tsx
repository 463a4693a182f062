// Regiment battles: first the armies, and then the field.

import { useState } from "preact/hooks";
import { catalog, type MapRegiments } from "../../engine";
import { AdviceCard } from "../../parts/advice";
import { Actions, Button, Card, More, Warnings } from "../../parts/basics";
import { CardsInPlay } from "../../parts/cards";
import { Fields } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { Dialog } from "../../parts/overlays";
import { PurchaseCard } from "../../parts/purchase";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { useAnswer } from "../../state/answers";
import { beforeFirstRoll, useOdds } from "../../state/odds";
import { battle } from "../../state/sessions";
import { useSummary } from "../../state/summary";
import { mapRegiments, world } from "../../state/world";
import { Armies, Roster } from "./armies";
import { Field } from "./field";
import { type MapTie, mapTie, useMapTie } from "./map";
import { pickRegiments, tieWarning, World } from "./world";

/** Asks before a battle of the map's regiments whose result the map could not take. */
function OffTheMap({ tie, close }: { tie: MapTie; close: () => void }) {
  const pick = () => {
    close();
    pickRegiments();
  };
  return (
    <Dialog title="Fight off the map?" close={close}>
      <Warnings of={[tieWarning(tie)]} />
      <p>To fight on the map, pick the regiments again. They then have the units that the map gives them.</p>
      <div class="row">
        <Button act={() => battle.begin([])}>Fight off the map</Button>
        <Button kind="main" act={pick}>
          Pick regiments
        </Button>
      </div>
    </Dialog>
  );
}

function ArmiesSetup({ map }: { map: MapRegiments | undefined }) {
  const odds = useOdds(beforeFirstRoll(battle.now));
  const model = formModelOf(battle, odds);
  const about = useSummary(battle.now.setup);
  const tie = useMapTie(battle.now.setup);
  const [doubt, setDoubt] = useState<MapTie>();
  const giveBattle = async () => {
    // The tie on the screen may not have caught up with the last edit.
    const latest = await mapTie(battle.now.setup, []);
    if (latest.is === "unwritable") setDoubt(latest);
    else await battle.begin([]);
  };
  // A set-up that cannot be fought has a complaint of its own.
  const warning = !odds.problem && tieWarning(tie);
  const brief = tie?.is === "writable" ? warning : "This battle cannot be written into the map.";
  return (
    <div class="spread">
      <div class="setup">
        <World map={map} tie={tie} />
        <Armies model={model} />
        <Warnings of={[warning]} />
        <Card title="The ground">
          <Fields fields={catalog.forms.battle.main} model={model} />
          <More title="Rules and options">
            <Fields fields={catalog.forms.battle.more} model={model} />
          </More>
          <Roster model={model} />
          <CardsInPlay session={battle} summary={about.value} problem={odds.problem} />
          <ScenarioTools session={battle} />
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={battle} />
        <AdviceCard session={battle} summary={about.last} />
        <PurchaseCard session={battle} summary={about.last} />
      </div>
      <Actions
        above={
          <>
            {warning && <b class="brief">{brief}</b>}
            <Chances odds={odds} />
          </>
        }
      >
        <Button kind="main" act={giveBattle} disabled={Boolean(odds.problem)}>
          Give battle
        </Button>
      </Actions>
      {doubt && <OffTheMap tie={doubt} close={() => setDoubt(undefined)} />}
    </div>
  );
}

export function OneBattle() {
  const map = useAnswer(mapRegiments, world.file.value).value;
  const { fight } = battle.now;
  return fight ? <Field fight={fight} map={map} /> : <ArmiesSetup map={map} />;
}
