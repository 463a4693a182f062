// Years of wars on the map, as a past for its world.

import { ask, newSeed, type Options, type StoredFight, type WorldView } from "../../engine";
import { Actions, Button, Card, More, Progress, Report, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Fields } from "../../parts/form";
import { LateText } from "../../parts/inputs";
import { seedIn } from "../../parts/result";
import { formModelOf } from "../../parts/scenario";
import { Answers, useAnswer } from "../../state/answers";
import { past } from "../../state/sessions";
import { useRefusal, useTask } from "../../state/work";
import { mapWidth, onMap } from "../../state/world";
import { downloadMap, keepMap, MapCard, OtherMap, ReportButtons, WithWorld } from "./world";

const HAS_CHANGED = "This was first made in another version of Sandtable, where it came out otherwise.";

const histories = new Answers((fight: StoredFight, options) =>
  ask("history", { fight, width: mapWidth() }, onMap(options)),
);

async function makeHistory(seed: number, options?: Options): Promise<void> {
  const asked = { setup: past.now.fight?.setup ?? past.now.setup, seed, orders: [] };
  const made = await histories.get(asked, options);
  const fight = { ...asked, seen: made.seen, checksum: made.checksum };
  histories.set(fight, made);
  past.replace({ fight }, "The past that was here is put aside.");
}

const leave = () => past.replace({ fight: null }, "That past is put aside.");

function Setup({ view }: { view: WorldView }) {
  const task = useTask();
  const [problem, run] = useRefusal([past.now.setup]);
  const fields = [...view.history_form.main, ...view.history_form.more];
  const model = formModelOf(past, { problem });
  return (
    <div class="spread even">
      <div class="setup">
        <Card title="A past for your world">
          <p class="aside">Its states go to war by their relations and their strength, and the borders move.</p>
          <Fields fields={view.history_form.main} model={model} />
          <More title="Rules and options">
            <Fields fields={view.history_form.more} model={model} />
          </More>
          <Complaint problem={fields.some(({ key }) => key === problem?.key) ? undefined : problem} />
        </Card>
      </div>
      <div class="rest">
        <MapCard view={view} />
      </div>
      <Actions above={<Progress share={task.share} cancel={task.cancel} label="Fighting" />}>
        <Button kind="main" act={() => task.run((options) => run(() => makeHistory(newSeed(), options)))}>
          Fight its wars
        </Button>
      </Actions>
    </div>
  );
}

function Result({ fight }: { fight: StoredFight }) {
  const { value: made, problem } = useAnswer(histories, fight);
  const task = useTask();
  const tools = (
    <Button kind="quiet" act={leave}>
      Leave
    </Button>
  );
  return (
    <>
      <Card title={made?.title ?? "Fighting…"} tools={tools} kind="narrow">
        <Complaint problem={problem} />
        <Warnings of={[made?.has_changed && HAS_CHANGED]} />
        {made && <Report html={made.report} />}
        {made && <ReportButtons call="history_file" fight={fight} name="history" />}
        <div class="row seed">
          <LateText
            label="Seed"
            value={String(fight.seed)}
            set={(words) => makeHistory(seedIn(words))}
            keys="numeric"
          />
        </div>
      </Card>
      <Actions above={<Progress share={task.share} cancel={task.cancel} label="Fighting" />}>
        <Button act={() => task.run((options) => makeHistory(newSeed(), options))}>Another</Button>
        <Button act={() => task.run((options) => keepMap("history_file", past, options))}>Keep it</Button>
        <Button kind="main" act={() => task.run((options) => downloadMap("history_file", fight, options))}>
          Download the map
        </Button>
      </Actions>
    </>
  );
}

export function History() {
  const { fight } = past.now;
  const screen = (view: WorldView) => {
    if (!fight) return <Setup view={view} />;
    return fight.checksum === view.checksum ? <Result fight={fight} /> : <OtherMap noun="past" leave={leave} />;
  };
  return <WithWorld purpose="give it a past: years of wars, with a timeline and moving borders.">{screen}</WithWorld>;
}
