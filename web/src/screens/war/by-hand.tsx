// A game master's own changes to the map: moving a regiment, taking its losses, and handing over a burg.

import { useState } from "preact/hooks";
import { type ChangeByHand, make, type WorldView } from "../../engine";
import { Button, Card } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { FileButton } from "../../parts/files";
import { Select, Text } from "../../parts/inputs";
import { useAnswer } from "../../state/answers";
import { count } from "../../state/wording";
import { useRefusal } from "../../state/work";
import { mapRegiments, onMap, world, worldViews } from "../../state/world";
import { MapCard, WithWorld } from "./world";

type Choices = [string, string][];

const withPrompt = (options: Choices): Choices => [["", "Choose…"], ...options];

async function change(asked: ChangeByHand, ...others: File[]): Promise<void> {
  let news: string[] = [];
  const write = async (file: File | null) => {
    const { made, reply } = await make("change_map", asked, { files: [...(onMap({}, file).files ?? []), ...others] });
    const after = new File([made], file?.name ?? "");
    news = reply;
    // The screen then goes straight to the new map, and its forms keep their choices.
    await Promise.all([worldViews.get(after), mapRegiments.get(after)]);
    return after;
  };
  await world.replace(write, () => news.join(" "));
}

function Regiments({ view }: { view: WorldView }) {
  const all = useAnswer(mapRegiments, world.file.value).value?.regiments ?? [];
  const [typed, setTyped] = useState({ regiment: "", place: "", losses: "" });
  const [problem, run] = useRefusal([typed]);
  const { regiment, place, losses } = typed;
  const regiments: Choices = all.map(({ id, name, state, total }) => [id, `${state}: ${name} (${count(total)})`]);
  const others: Choices = regiments.filter(([id]) => id !== regiment).map(([id, label]) => [id, `Beside ${label}`]);
  const takeLosses = async () => {
    await change({ kind: "losses", regiment, losses });
    setTyped((now) => (now.losses === losses ? { ...now, losses: "" } : now));
  };
  return (
    <Card title="A regiment">
      <div class="fields">
        <Select
          label="Regiment"
          options={withPrompt(regiments)}
          value={regiment}
          set={(to) => setTyped({ ...typed, regiment: to })}
          help={all.find(({ id }) => id === regiment)?.units}
        />
        <Select
          label="Place"
          options={withPrompt([...view.burgs, ...others])}
          value={place}
          set={(to) => setTyped({ ...typed, place: to })}
          help="A battle is fought where its defenders stand."
        />
        <Text
          label="Losses"
          kind="wide"
          value={losses}
          set={(to) => setTyped({ ...typed, losses: to })}
          help="Such as 300, or 15%, or 200 infantry, 10% archers."
        />
      </div>
      <Complaint problem={problem} />
      <div class="row">
        <Button act={() => run(() => change({ kind: "move", regiment, place }))} disabled={!regiment || !place}>
          Move it there
        </Button>
        <Button act={() => run(takeLosses)} disabled={!regiment || !losses.trim()}>
          Take the losses
        </Button>
        <FileButton take={(file) => run(() => change({ kind: "listed_losses" }, file))}>Losses from a file</FileButton>
      </div>
    </Card>
  );
}

function Burgs({ view }: { view: WorldView }) {
  const [typed, setTyped] = useState({ burg: "", state: "" });
  const [problem, run] = useRefusal([typed]);
  const { burg, state } = typed;
  const states: Choices = view.states.map(({ id, name }) => [String(id), name]);
  return (
    <Card title="A burg or a province">
      <div class="fields">
        <Select
          label="Burg or province"
          options={withPrompt([...view.burgs, ...view.provinces])}
          value={burg}
          set={(to) => setTyped({ state, burg: to })}
        />
        <Select
          label="New owner"
          options={withPrompt(states)}
          value={state}
          set={(to) => setTyped({ burg, state: to })}
        />
      </div>
      <Complaint problem={problem} />
      <Button act={() => run(() => change({ kind: "give", burg, state }))} disabled={!burg || !state}>
        Hand it over
      </Button>
    </Card>
  );
}

export function ByHand() {
  const screen = (view: WorldView) => (
    <div class="spread even">
      <div class="setup">
        <Regiments view={view} />
        <Burgs view={view} />
      </div>
      <div class="rest">
        <MapCard view={view} />
      </div>
    </div>
  );
  return <WithWorld purpose="move its regiments, take their losses and hand over its burgs.">{screen}</WithWorld>;
}
