// One of the campaign's scenarios, with the orders that it can be given.

import { useState } from "preact/hooks";
import {
  type CampaignAction,
  type CampaignView,
  catalog,
  type OrderAdviceView,
  problemOf,
  type ScenarioView,
} from "../../engine";
import { Button, More } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Choice, Flag, Stepper, Text } from "../../parts/inputs";
import { capital } from "../../state/wording";
import { useRefusal } from "../../state/work";
import { Chances, Recommendation, useOrderAdvice } from "./advice";

const MOST_EXTRA = 99;

type GiveOrder = (action: CampaignAction) => unknown;
type Props = { scenario: ScenarioView; view: CampaignView; give: GiveOrder };
type DeployProps = { view: CampaignView; place: string; give: GiveOrder };
/** `isAdvised` has the advice worked out at once, and not only when its options are unfolded. */
type Advised = { file: File; isAdvised: boolean };

/** For a hex that has no scenario. */
export function DeployAt({ file, isAdvised, ...props }: DeployProps & Advised) {
  const advice = useOrderAdvice(file, props.place, isAdvised);
  return (
    <>
      {isAdvised && <Recommendation advice={advice} {...props} />}
      <Deploy {...props} advice={advice.value} />
    </>
  );
}

function Deploy({ view, place, give, advice }: DeployProps & { advice: OrderAdviceView | undefined }) {
  const free = view.forces.filter((force) => force.is_free);
  if (free.length === 0) return <p class="aside">No force is free.</p>;
  return (
    <>
      <ul class="entries">
        {free.map(({ name, role, power, strength, fatigue }) => (
          <li key={name}>
            <span>
              <b>{name}</b>
              <small>
                {capital(role)}, power {Math.round(power)}, strength {Math.round(100 * strength)}%, fatigue {fatigue}
              </small>
              <Chances advice={advice} force={name} />
            </span>
            <Button label={`Deploy ${name}`} act={() => give({ do: "deploy", force: name, place })}>
              Deploy
            </Button>
          </li>
        ))}
      </ul>
      {advice?.method && <p class="aside">{advice.method}</p>}
    </>
  );
}

function Reinforce({ scenario, view, give, advice }: Props & { advice: OrderAdviceView | undefined }) {
  const [extra, setExtra] = useState("");
  const [instant, setInstant] = useState(false);
  const isWhole = /^\s*\d*\s*$/.test(extra) && Number(extra) <= MOST_EXTRA;
  const problem = isWhole ? undefined : problemOf(`Extra support is a whole number of points, up to ${MOST_EXTRA}.`);
  return (
    <>
      {view.has_extras && (
        <div class="fields">
          <Stepper
            label="Extra support"
            help="The odds below are with none."
            value={extra}
            set={setExtra}
            problem={problem}
            usual="0"
            least={0}
            most={MOST_EXTRA}
          />
          <Flag label="Instant" isOn={instant} set={setInstant} />
        </div>
      )}
      {scenario.target && <p class="aside">{scenario.target}</p>}
      <ul class="entries">
        {scenario.candidates.map(([force, canGo, why]) => (
          <li key={force}>
            <span>
              <b>{force}</b>
              <small>{capital(why)}</small>
              <Chances advice={advice} force={force} />
            </span>
            {canGo && (
              <Button
                label={`Call ${force}`}
                disabled={!isWhole}
                act={() =>
                  give({ do: "reinforce", scenario: scenario.id, force, extra_support: Number(extra), instant })
                }
              >
                Call
              </Button>
            )}
          </li>
        ))}
      </ul>
      {advice?.method && <p class="aside">{advice.method}</p>}
    </>
  );
}

function Record({ scenario, give }: Props) {
  const [result, setResult] = useState(catalog.results[0]?.[0] ?? "");
  const [losses, setLosses] = useState(new Map<string, string>());
  const forces = scenario.forces.map(([force]) => force);
  const [refusal, run] = useRefusal([losses, result, scenario]);
  // A force that has left the scenario has no field, so what was typed for it does not count.
  const lost = [...losses].filter(([force, percent]) => forces.includes(force) && percent.trim());
  const faultyForce = forces.find((force) => refusal?.key === `losses.${force}`);
  return (
    <More title="Record a result played elsewhere">
      <div class="fields">
        <Choice label="Result" options={catalog.results} value={result} set={setResult} />
        {forces.map((force) => (
          <Text
            key={force}
            label={`${force} lost (%)`}
            keys="decimal"
            usual="0"
            value={losses.get(force) ?? ""}
            problem={force === faultyForce ? refusal : undefined}
            set={(words) => setLosses(new Map(losses).set(force, words))}
          />
        ))}
      </div>
      <Complaint problem={faultyForce ? undefined : refusal} />
      <Button act={() => run(() => give({ do: "record", scenario: scenario.id, result, lost }))}>Record</Button>
    </More>
  );
}

export function Scenario({ file, isAdvised, ...props }: Props & Advised) {
  const { scenario, view, give } = props;
  const { id, kind, place, required, deploy_by, battle, is_today, is_last_day_to_deploy, enemy_power, forces } =
    scenario;
  const [isOpen, setOpen] = useState(false);
  const advice = useOrderAdvice(file, place, isAdvised || isOpen);
  return (
    <section class="item" aria-label={`Scenario ${id}`}>
      <h3>
        {id}. {capital(kind)} at {place} {required && <span class="tag">Required</span>}
      </h3>
      <p>
        {is_last_day_to_deploy ? (
          <b class="bad">Today is the last day to deploy. </b>
        ) : (
          forces.length === 0 && `Deploy by ${deploy_by}. `
        )}
        {is_today ? <b class="bad">The battle is today.</b> : `The battle is on ${battle}.`} The enemy's power is{" "}
        {Math.round(enemy_power)}.{" "}
        {forces.map(([name, turn]) => (turn === null ? name : `${name} on turn ${turn}`)).join(", ")}
      </p>
      {(isAdvised || isOpen) && <Recommendation advice={advice} view={view} place={place} give={give} />}
      {forces.length === 0 ? (
        <More title="Deploy a force" onToggle={setOpen}>
          <Deploy view={view} place={place} give={give} advice={advice.value} />
        </More>
      ) : (
        <>
          <More title="Call reinforcements" onToggle={setOpen}>
            <Reinforce {...props} advice={advice.value} />
          </More>
          <Record {...props} />
          <Button act={() => give({ do: "fight", scenario: id })}>Fight it here</Button>
        </>
      )}
    </section>
  );
}
