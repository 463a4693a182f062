// A StratCon contract, played on its hex map.

import { useEffect, useState } from "preact/hooks";
import { type CampaignAction, type CampaignView, catalog } from "../../engine";
import { Actions, Button, Card, More, Report, Tally, useScrollIntoView, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Choice, Select } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { useAnswer } from "../../state/answers";
import { capital } from "../../state/wording";
import { Recommendation, useOrderAdvice } from "./advice";
import { Hexes } from "./hexes";
import { CampaignFile, Contract, Records } from "./records";
import { campaign, order } from "./save";
import { DeployAt, Scenario } from "./scenario";

function Sectors({ view, file }: { view: CampaignView; file: File }) {
  const [shown, show] = useState("");
  const [place, setPlace] = useState("");
  const sector =
    view.sectors.find(({ name }) => (shown ? name === shown : view.scenarios[0]?.place.startsWith(`${name} `))) ??
    view.sectors[0];
  const scenario = view.scenarios.find((one) => one.place === place);
  const give = (action: CampaignAction) => order(action).then(() => setPlace(""));
  if (!sector) return null;
  const placeOf = (column: number, row: number) => `${sector.name} ${sector.columns[column]}${row + 1}`;
  const mark = sector.marks.find(({ column, row }) => placeOf(column, row) === place);
  return (
    <>
      {view.sectors.length > 1 && (
        <Choice label="Sector" value={sector.name} set={show} options={view.sectors.map(({ name }) => [name, name])} />
      )}
      <Hexes key={sector.name} sector={sector} choose={setPlace} />
      <ul class="legend">
        {sector.marks.map(({ column, row, meaning }) => (
          <li key={placeOf(column, row)}>
            <b>
              {sector.columns[column]}
              {row + 1}
            </b>{" "}
            {meaning}
          </li>
        ))}
      </ul>
      <p class="aside">{sector.title}. Tap a hex to see it, or to deploy there.</p>
      {place && (
        <Dialog title={place} close={() => setPlace("")}>
          {!scenario && <p>{capital(mark?.meaning ?? "nothing is known to be here")}</p>}
          {scenario ? (
            <Scenario scenario={scenario} view={view} file={file} give={give} isAdvised />
          ) : (
            <DeployAt view={view} file={file} place={place} give={give} isAdvised={mark?.tone === "bad"} />
          )}
        </Dialog>
      )}
    </>
  );
}

function Forces({ view }: { view: CampaignView }) {
  return (
    <Card title="Forces">
      <ul class="entries">
        {view.forces.map(({ name, role, power, strength, fatigue, place }) => (
          <li key={name}>
            <span>
              <b>{name}</b>
              <small>
                {capital(place)}; power {Math.round(power)}, strength {Math.round(100 * strength)}%, fatigue {fatigue}
              </small>
            </span>
            <Select
              label={`Role of ${name}`}
              options={catalog.roles}
              value={role}
              set={(chosen) => order({ do: "assign", force: name, role: chosen })}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Goals({ view }: { view: CampaignView }) {
  return (
    <Card title="How to win">
      <p>{view.how_it_is_won}</p>
      <ul class="entries">
        {view.goals.map(([asked, standing, isMet]) => (
          <li key={asked}>
            <span>
              {asked}
              <small>Now: {standing}</small>
            </span>
            <b class={isMet ? "good" : "bad"}>{isMet ? "Met" : "Not met"}</b>
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** The action bar has room for so many. Each scenario says that it is on its last day, too. */
const MOST_WARNINGS = 2;

function Playing({ view, file }: { view: CampaignView; file: File }) {
  const scrolled = useScrollIntoView<HTMLDivElement>(file);
  // A new campaign is opened from the foot of the page.
  useEffect(() => scrollTo(0, 0), []);
  const place = view.advised_place;
  const advice = useOrderAdvice(file, place ?? "", place !== null);
  const isOver = view.success !== null;
  const due = view.scenarios.find((one) => one.is_today && one.forces.length > 0);
  const standing: [string, string | number][] = [
    ["Support", view.support_points],
    ["Victory", view.victory_points],
    ["Enemy", capital(view.morale)],
  ];
  return (
    <div class="spread even">
      <div class="setup">
        <div ref={scrolled} class="sight">
          <Card title={view.title} tools={<span class="tag">{view.today}</span>}>
            {isOver && <p class="story">{view.success ? "The contract is won." : "The contract is lost."}</p>}
            <Tally of={standing} />
            <div role="status">{view.news && <Report html={view.news} kind="news" />}</div>
            {view.battle_log && (
              <More title="The battle's log">
                <Report html={view.battle_log} kind="iterations" />
              </More>
            )}
            {place && <Recommendation advice={advice} view={view} place={place} give={order} />}
            {view.notes.length > 0 && (
              <More title="Notes and assumptions" open={!view.can_undo}>
                {view.notes.map((note) => (
                  <p key={note} class="aside">
                    {note}
                  </p>
                ))}
              </More>
            )}
            <Sectors view={view} file={file} />
            {view.can_convert && (
              <Button act={() => order({ do: "convert" })}>Trade a victory point for support</Button>
            )}
          </Card>
        </div>
      </div>
      <div class="rest">
        <Card title="Scenarios">
          {view.scenarios.length === 0 && <p class="aside">None is open.</p>}
          {view.scenarios.map((scenario) => (
            <Scenario key={scenario.id} scenario={scenario} view={view} file={file} give={order} isAdvised={false} />
          ))}
        </Card>
        <Goals view={view} />
        <Forces view={view} />
        <Records view={view} file={file} />
      </div>
      <Actions above={<Warnings of={view.warnings.slice(0, MOST_WARNINGS)} />}>
        <Button act={() => order({ do: "undo" })} disabled={!view.can_undo}>
          Undo
        </Button>
        <Button act={() => order({ do: "advance", days: 7 })} disabled={isOver || Boolean(due)}>
          A week
        </Button>
        {due ? (
          <Button kind="main" act={() => order({ do: "fight", scenario: due.id })}>
            Fight at {due.place}
          </Button>
        ) : (
          <Button kind="main" act={() => order({ do: "advance", days: 1 })} disabled={isOver}>
            Next day
          </Button>
        )}
      </Actions>
    </div>
  );
}

export function Campaign() {
  const file = campaign.stored.file.value;
  const { value: view, problem } = useAnswer(campaign.views, file);
  // Whatever is half entered for one campaign must not be sent to the next.
  if (file && view) return <Playing key={campaign.stored.earlier[0]?.id} view={view} file={file} />;
  if (file !== null && !problem) return null;
  return (
    <Card title="A new contract" kind="narrow">
      <Complaint problem={problem} />
      <p class="aside">
        Hold a front of hex sectors until the contract ends. The campaign is saved in this browser after every order.
      </p>
      <Contract />
      <CampaignFile />
    </Card>
  );
}
