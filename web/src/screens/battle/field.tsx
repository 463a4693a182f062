// The battle as it is fought. It is only a seed and a list of orders, so undo drops the last.

import { useEffect, useState } from "preact/hooks";
import type { FightView, MapRegiments, StoredFight } from "../../engine";
import { Actions, Button, Card, More, Progress, Report, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Flag } from "../../parts/inputs";
import { MapOpener } from "../../parts/map-opener";
import { Chances, OddsCard } from "../../parts/odds";
import { RankingButton } from "../../parts/ranking";
import { Seed, useFightView } from "../../parts/result";
import { type Odds, useOdds } from "../../state/odds";
import { battle } from "../../state/sessions";
import { useTask } from "../../state/work";
import { applyToMap, type MapTie, useMapTie } from "./map";
import { Orders } from "./orders";
import { SideStatus, Troops } from "./side";
import { tieWarning } from "./world";

const leave = () => battle.replace({ fight: null }, "You have left the battle.");

function UndoButton({ fight }: { fight: StoredFight }) {
  return (
    <Button act={() => battle.undoOrder()} disabled={fight.orders.length === 0}>
      Undo
    </Button>
  );
}

function FightingActions({ fight, odds }: { fight: StoredFight; odds: Odds }) {
  return (
    <Actions above={<Chances odds={odds} />}>
      <UndoButton fight={fight} />
      <Button act={() => battle.orderIfUnderWay("run")}>Run</Button>
      <Button kind="main" act={() => battle.orderIfUnderWay("next")} repeats>
        Step
      </Button>
    </Actions>
  );
}

function EndActions({ fight, fought, tie }: { fight: StoredFight; fought: FightView; tie: MapTie | undefined }) {
  const task = useTask();
  const [takesField, setTakesField] = useState(false);
  const above = (
    <>
      {tie?.is === "writable" && (
        <Flag label="The winners take the field, and any burg on it" isOn={takesField} set={setTakesField} />
      )}
      <Progress share={task.share} cancel={task.cancel} label="Writing the map" />
    </>
  );
  return (
    <Actions above={above}>
      <UndoButton fight={fight} />
      <Button act={() => battle.order("next")} disabled={!fought.can_go_on}>
        Fight on
      </Button>
      {tie?.is === "writable" ? (
        <Button kind="main" act={() => task.run((options) => applyToMap(tie, takesField, options))}>
          Download the map
        </Button>
      ) : (
        <Button kind="main" act={leave} disabled={!tie}>
          Done
        </Button>
      )}
    </Actions>
  );
}

export function Field({ fight, map }: { fight: StoredFight; map: MapRegiments | undefined }) {
  const { value: fought, problem } = useFightView(battle);
  const odds = useOdds({ fight, other: null, is_begun: true });
  const tie = useMapTie(fight.setup, fight.orders);
  const board = fought?.boards.at(-1);
  // The opening and the ending are told at the top.
  const ending = fought?.is_over && fought.rounds;
  useEffect(() => scrollTo(0, 0), [ending]);
  const tools = (
    <Button kind="quiet" act={leave}>
      Leave
    </Button>
  );
  if (!fought || !board) {
    return (
      <Card title="The battle" tools={tools}>
        <Complaint problem={problem} />
      </Card>
    );
  }
  return (
    <div class="spread even">
      <div class="setup">
        <Card title={board.title} tools={tools}>
          <div role="status">
            <p class="iteration">
              {fought.rounds === 0 ? "Before the first iteration" : `After iteration ${fought.rounds}`}
              {fought.is_over && ": the battle is over"}
            </p>
            {fought.story && <p class="story">{fought.story}</p>}
          </div>
          <Warnings of={[...fought.warnings, tieWarning(tie)]} />
          {(tie?.is === "map closed" || tie?.is === "unwritable") && (
            <div class="row">
              <MapOpener />
            </div>
          )}
          <div class="sides">
            {board.panels.map((panel) => (
              <SideStatus key={panel.name} panel={panel} isOver={fought.is_over} />
            ))}
          </div>
          {!fought.is_over && <RankingButton session={battle} fight={fight} />}
          <Orders fight={fight} fought={fought} board={board} map={map} tie={tie} />
          <More title="Log">
            <Report html={fought.log} kind="iterations" />
          </More>
          <More title="Seed and link">
            <Seed session={battle} />
          </More>
        </Card>
      </div>
      <div class="rest">
        {board.panels.map((panel) => (
          <Troops key={panel.name} panel={panel} isOver={fought.is_over} />
        ))}
        {!fought.is_over && <OddsCard odds={odds} title="Odds from here" />}
      </div>
      {fought.is_over ? (
        <EndActions fight={fight} fought={fought} tie={tie} />
      ) : (
        <FightingActions fight={fight} odds={odds} />
      )}
    </div>
  );
}
