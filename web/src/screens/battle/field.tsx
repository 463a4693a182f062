// The battle as it is fought. It is only a seed and a list of orders, so undo drops the last.

import { useEffect } from "preact/hooks";
import type { MapRegiments, StoredFight } from "../../engine";
import { Actions, Button, Card, capital, More, ProblemMessage, Progress, Report, Warnings } from "../../parts/basics";
import { Chances, OddsCard } from "../../parts/odds";
import { Seed, useFightView } from "../../parts/result";

import { useOdds } from "../../state/odds";
import { battle } from "../../state/session";
import { useTask } from "../../state/work";
import { applyToMap, isOnMap, useWriteProblem } from "./map";
import { Orders } from "./orders";
import { SideStatus, Troops } from "./side";

const revise = (change: (orders: string[]) => string[]) => battle.revise(({ orders }) => ({ orders: change(orders) }));

const give = (order: string) => revise((orders) => [...orders, order]);

export function Field({ fight, map }: { fight: StoredFight; map: MapRegiments | undefined }) {
  const { value: fought, problem } = useFightView(battle);
  const odds = useOdds({ fight, other: null, is_begun: true });
  const task = useTask();
  const writeProblem = useWriteProblem(fight.setup);
  const board = fought?.boards.at(-1);
  useEffect(() => scrollTo(0, 0), []);
  const leave = (
    <Button kind="quiet" act={() => battle.replace({ fight: null }, "You have left the battle.")}>
      Leave
    </Button>
  );
  if (!fought || !board) {
    return (
      <Card title="The battle" tools={leave}>
        <ProblemMessage problem={problem} />
      </Card>
    );
  }
  return (
    <div class="spread even">
      <div class="setup">
        <Card title={board.title} tools={leave}>
          <div role="status">
            <p class="iteration">
              {fought.rounds === 0 ? "Before the first iteration" : `After iteration ${fought.rounds}`}
              {fought.is_over && ": the battle is over"}
            </p>
            {fought.story && <p class="story">{fought.story}</p>}
          </div>
          <Warnings of={fought.warnings} />
          <Warnings of={writeProblem && [capital(writeProblem.cause)]} />
          <div class="sides">
            {board.panels.map((panel) => (
              <SideStatus key={panel.name} panel={panel} give={give} />
            ))}
          </div>
          <Orders fight={fight} give={give} board={board} map={map} />
          <More title="Log">
            <Report html={fought.log} />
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
      <Actions
        above={
          fought.is_over ? (
            <Progress share={task.share} cancel={task.cancel} label="Writing the map" />
          ) : (
            <Chances odds={odds} />
          )
        }
      >
        <Button act={() => revise((orders) => orders.slice(0, -1))} disabled={fight.orders.length === 0}>
          Undo
        </Button>
        {fought.is_over ? (
          <>
            {fought.can_go_on && <Button act={() => give("next")}>Fight on</Button>}
            {isOnMap(fight.setup) && !writeProblem ? (
              <Button
                kind="main"
                disabled={task.share !== undefined}
                act={() => task.run((options) => applyToMap(fight, options))}
              >
                Download the map
              </Button>
            ) : (
              <Button kind="main" act={() => battle.replace({ fight: null }, "You have left the battle.")}>
                Done
              </Button>
            )}
          </>
        ) : (
          <>
            <Button act={() => give("run")}>Run</Button>
            <Button kind="main" act={() => give("next")}>
              Step
            </Button>
          </>
        )}
      </Actions>
    </div>
  );
}
