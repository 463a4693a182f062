// A player's own game: its script, a form of its inputs, its odds, advice, and a fight.

import { ask, type Problem, type ScriptForm, type SetupSummary } from "../../engine";
import { AdviceCard } from "../../parts/advice";
import { Actions, Button, Card, Progress } from "../../parts/basics";
import { CardsInPlay } from "../../parts/cards";
import { ChoiceActions } from "../../parts/choice";
import { download } from "../../parts/files";
import { Fields, type FormModel } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { ResultOf, useFightView } from "../../parts/result";
import { formModelOf, ScenarioTools } from "../../parts/scenario";
import { at, changed, entries, isTable } from "../../state/json";
import { beforeFirstRoll, type Odds, useOdds } from "../../state/odds";
import { endsWithAnswer, ordersInForce, ordersToPlay } from "../../state/orders";
import { isKept, keepScript, script, titleOf } from "../../state/script";
import { useSummary } from "../../state/summary";
import { offerTablesOf } from "../../state/tables";
import { usePaused, useReply, useTask } from "../../state/work";
import type { Mark } from "./codemirror";
import { Editor } from "./editor";
import { KeptScripts } from "./kept";
import { PlayButton } from "./play";

const TYPING_MS = 400;

function Inputs({ form, odds }: { form: ScriptForm; odds: Odds }) {
  // An army is set whole, so its usual counts stand in until one is changed.
  const armies = Object.fromEntries(entries(form.usual).filter(([, usual]) => isTable(usual)));
  const setup = { ...armies, ...Object.fromEntries(entries(script.now.setup)) };
  const model: FormModel = {
    ...formModelOf(script, odds),
    setup,
    edit: (path, to) => script.edit(path.slice(0, 1), at(changed(setup, path, to), path.slice(0, 1))),
  };
  return (
    <>
      {form.groups.map(({ title, fields }) => (
        <fieldset class="item" key={fields[0]?.key} aria-label={title || "Inputs"}>
          {title && <h3>{title}</h3>}
          <Fields fields={fields} model={model} />
        </fieldset>
      ))}
    </>
  );
}

function marksOf(form: ScriptForm | undefined, problem: Problem | undefined): Mark[] {
  const warnings = form?.warnings.map(
    ([line, column, message]): Mark => ({ line, column, message, severity: "warning" }),
  );
  if (!problem?.place) return warnings ?? [];
  const [line, column] = problem.place;
  const message = [problem.cause, problem.hint].filter(Boolean).join("; ");
  return [{ line, column, message, severity: "error" }, ...(warnings ?? [])];
}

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

export function Script() {
  const text = usePaused(script.text, TYPING_MS);
  const reply = useReply([text], async (signal) => {
    const form = await ask("form", text, { signal });
    if (script.text === text) script.fitInputs(form.usual);
    return form;
  });
  const { value: form, problem } = reply;
  const odds = useOdds(beforeFirstRoll(script.now), TYPING_MS);
  const summary = useSummary(usePaused(script.now.setup, text === script.text ? 0 : TYPING_MS));
  const { fight } = script.now;
  const view = useFightView(script);
  const fought = view.value;
  return (
    <div class="spread even">
      <div class="lead">
        <ResultOf session={script} view={view} isLogOpen />
      </div>
      <div class="setup">
        <Card title={form?.title ?? titleOf(text)} tools={<KeptScripts />}>
          {/* The inputs stay while an error is corrected, or the editor below them would jump. */}
          {reply.last && <Inputs form={reply.last} odds={odds} />}
          <CardsInPlay session={script} summary={summary.value} problem={odds.problem} />
          <ScenarioTools session={script} />
        </Card>
        <Card title="Its rules">
          <Editor
            text={script.text}
            set={(typed, deleted) => script.write(typed, deleted)}
            marks={marksOf(form, problem ?? (odds.isOld ? undefined : odds.problem))}
          />
          <div class="row tools">
            <Button act={() => keepScript(script.text)} disabled={isKept(script.text)}>
              Keep a copy
            </Button>
            <Button act={() => download(`${titleOf(script.text)}.rhai`, new Blob([script.text]))}>Download</Button>
            <Button act={() => offerTablesOf(script)}>Make tables</Button>
          </div>
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={script} />
        <AdviceCard session={script} summary={summary.last} />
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
