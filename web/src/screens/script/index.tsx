// A ready-made game or a player's own: a form of its inputs, its odds, advice, a fight, and its script.

import { ask, type SetupSummary } from "../../engine";
import { AdviceCard } from "../../parts/advice";
import { Actions, Button, Card, Progress } from "../../parts/basics";
import { CardsInPlay } from "../../parts/cards";
import { ChoiceActions } from "../../parts/choice";
import { Chances, OddsCard } from "../../parts/odds";
import { PurchaseCard } from "../../parts/purchase";
import { ResultOf, useFightView } from "../../parts/result";
import { ScenarioTools } from "../../parts/scenario";
import { changed, same } from "../../state/json";
import { beforeFirstRoll, type Odds, useOdds } from "../../state/odds";
import { endsWithAnswer, ordersInForce, ordersToPlay } from "../../state/orders";
import { hasPickedGame, isEditing, script, titleOf } from "../../state/script";
import { useSummary } from "../../state/summary";
import { offerTablesOf } from "../../state/tables";
import { usePaused, useReply, useTask } from "../../state/work";
import { ChangeGame, GameList } from "./games";
import { Inputs } from "./inputs";
import { PlayButton } from "./play";
import { Rules } from "./rules";

const TYPING_MS = 400;

type FightActionsProps = { odds: Odds; summary: SetupSummary | undefined; isRefused: boolean };

function FightActions({ odds, summary, isRefused }: FightActionsProps) {
  const task = useTask();
  const play = (sides: string[]) => task.run((options) => script.begin([...ordersToPlay(sides), "run"], options));
  const above = (
    <>
      <Chances odds={odds} />
      <Progress share={task.share} cancel={task.cancel} label="Fighting" />
    </>
  );
  return (
    <Actions above={above}>
      {summary?.can_be_played && <PlayButton players={summary.players} play={play} />}
      <Button kind="main" act={() => play([])} disabled={isRefused}>
        Fight
      </Button>
    </Actions>
  );
}

function Game() {
  const text = usePaused(script.text, isEditing.value ? TYPING_MS : 0);
  const reply = useReply([text], async (signal) => {
    const form = await ask("form", text, { signal });
    if (script.text === text) script.fitInputs(form);
    return form;
  });
  const { value: form, problem } = reply;
  const pauseMs = text === script.text ? 0 : TYPING_MS;
  const odds = useOdds(beforeFirstRoll(script.now), pauseMs);
  const summary = useSummary(usePaused(script.now.setup, pauseMs));
  const { fight } = script.now;
  const view = useFightView(script);
  const fought = view.value;
  return (
    <div class="spread even">
      <div class="lead">
        <ResultOf session={script} view={view} isLogOpen />
      </div>
      <div class="setup">
        <Card title={form?.title ?? titleOf(text)} tools={<ChangeGame />}>
          {/* The inputs stay while an error is corrected, or the editor below them would jump. */}
          {reply.last && <Inputs form={reply.last} odds={odds} />}
          <CardsInPlay session={script} summary={summary.value} problem={odds.problem} />
          <ScenarioTools session={script} usual={changed(script.starter, ["script"], script.text)} />
          <Button act={() => offerTablesOf(script)}>Make tables</Button>
        </Card>
        <Rules form={form} problem={problem ?? (odds.isOld ? undefined : odds.problem)} />
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={script} />
        <AdviceCard session={script} summary={summary.last} />
        <PurchaseCard session={script} summary={summary.last} />
      </div>
      {fight && fought?.open_choice ? (
        <ChoiceActions
          session={script}
          fight={fight}
          choice={fought.open_choice.choice}
          canUndo={endsWithAnswer(ordersInForce(fight, fought))}
        />
      ) : (
        <FightActions odds={odds} summary={summary.value} isRefused={Boolean(problem)} />
      )}
    </div>
  );
}

export function Script() {
  const { setup, fight, pinned } = script.now;
  if (hasPickedGame.value || fight || pinned || !same(setup, script.starter)) return <Game />;
  return (
    <Card title="Pick your game" kind="narrow">
      <GameList />
    </Card>
  );
}
