// Steel Wolves: one attack at a tap, and the evening's tonnage.

import { useState } from "preact/hooks";
import { ask, type Board, catalog, type StoredFight } from "../engine";
import { Actions, Button, Card, count, More, Warnings } from "../parts/basics";
import { Fields, List } from "../parts/form";
import { Choice } from "../parts/inputs";
import { Chances, OddsCard } from "../parts/odds";
import { Result } from "../parts/result";
import { formModelOf, ScenarioTools } from "../parts/scenario";
import { same } from "../state/json";
import { tell } from "../state/notices";
import { beforeFirstRoll, useOdds } from "../state/odds";
import { convoy } from "../state/session";
import { stored } from "../state/storage";
import { useReply } from "../state/work";

type Attack = { fight: StoredFight; summary: string; verdict: string; tons: number; ships: number };

const evening = stored<Attack[]>("evening", []);

async function attack(): Promise<void> {
  const { fight, fought } = await convoy.begin(["run"]);
  const figure = (name: string) => fought.outcome.find((one) => one.name === name)?.number ?? 0;
  const { summary, verdict } = fought;
  evening.value = [...evening.value, { fight, summary, verdict, tons: figure("tons"), ships: figure("ships_sunk") }];
}

function keepOnly(attacks: Attack[], news: string): void {
  const before = evening.value;
  evening.value = attacks;
  // Undo restores the old list, and keeps any attacks that have been made since.
  tell(news, () => {
    evening.value = [...before, ...evening.value.filter((one) => !before.some((old) => same(old, one)))];
  });
}

const total = (attacks: Attack[], of: "tons" | "ships"): string =>
  count(attacks.reduce((sum, one) => sum + one[of], 0));

function Evening() {
  const attacks = evening.value;
  if (attacks.length === 0) return null;
  const fresh = (
    <Button kind="quiet" act={() => keepOnly([], "A new evening has begun.")}>
      New evening
    </Button>
  );
  let running = 0;
  const lines = attacks.map((one, number) => {
    running += one.tons;
    return (
      <li key={number}>
        <button type="button" class="entry" onClick={() => convoy.put({ fight: { ...one.fight } })}>
          <span class="number">{number + 1}</span>
          <span>
            {one.verdict}
            <small>{one.summary}</small>
          </span>
          <b>{count(running)} t</b>
        </button>
        <Button
          kind="quiet"
          label={`Strike out attack ${number + 1}`}
          act={() => keepOnly(attacks.toSpliced(number, 1), `Attack ${number + 1} is struck out.`)}
        >
          ×
        </Button>
      </li>
    );
  });
  return (
    <Card title="The evening" tools={fresh}>
      <dl class="tally">
        {[
          ["Tons", total(attacks, "tons")],
          ["Ships", total(attacks, "ships")],
          ["Attacks", attacks.length],
        ].map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <ol class="entries">{lines.reverse()}</ol>
    </Card>
  );
}

function Columns({ boards }: { boards: Board[] }) {
  const [chosen, choose] = useState("");
  const board = boards.find((one) => one.title === chosen) ?? boards.at(-1);
  return (
    <More title="The convoy's columns">
      {boards.length > 1 && (
        <Choice
          label="As it stood"
          value={board?.title ?? ""}
          set={choose}
          options={boards.map(({ title }) => [title, title])}
        />
      )}
      <div class="sea">
        {board?.panels.map((panel) => (
          <div key={panel.name}>
            <h3>{panel.name}</h3>
            <ul>
              {panel.counters.map(({ name, figure, state, tone, is_own }, number) => (
                <li key={number} class={`counter ${name ? tone : "down"} ${is_own ? "own" : ""}`}>
                  {name || <span class="unseen">Face down</span>}
                  <b>{figure}</b>
                  {state && <em>{state}</em>}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </More>
  );
}

export function Convoy() {
  const { setup } = convoy.now;
  const odds = useOdds(beforeFirstRoll(convoy.now));
  const about = useReply([setup], (signal) => ask("check", setup, { signal }));
  const model = formModelOf(convoy, odds);
  const { forms } = catalog;
  return (
    <div class="spread">
      <div class="lead">
        <Result session={convoy}>{({ boards }) => <Columns boards={boards} />}</Result>
      </div>
      <div class="setup">
        <Card title="The attack">
          <Fields fields={forms.convoy.main} model={model} />
          <Warnings of={about.value?.notes} />
          <List model={model} name="boats" noun="kind of boat" fewest={1} fresh={() => ({ class: "VIIC" })}>
            {(path) => (
              <>
                <Fields fields={forms.boat.main} model={model} within={path} />
                <More title="Name and state">
                  <Fields fields={forms.boat.more} model={model} within={path} />
                </More>
              </>
            )}
          </List>
          <More title="Rules and doctrine">
            <Fields fields={forms.convoy.more} model={model} />
          </More>
          <ScenarioTools session={convoy} />
        </Card>
      </div>
      <div class="rest">
        <Evening />
        <OddsCard odds={odds} session={convoy} />
      </div>
      <Actions above={<Chances odds={odds} />}>
        {evening.value.length > 0 && (
          <p class="running">
            <b>{total(evening.value, "tons")} t</b> this evening
          </p>
        )}
        <Button kind="main" act={attack} disabled={Boolean(odds.problem)}>
          Attack
        </Button>
      </Actions>
    </div>
  );
}
