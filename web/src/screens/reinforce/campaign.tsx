// A StratCon contract, played on its hex map.

import { useState } from "preact/hooks";
import { ask, type CampaignAction, type CampaignView, catalog, type JsonValue, newSeed } from "../../engine";
import {
  Actions,
  Button,
  Card,
  capital,
  More,
  ProblemMessage,
  Report,
  useScrollIntoView,
  Warnings,
} from "../../parts/basics";
import { download, FileButton } from "../../parts/files";
import { Fields, type FormModel } from "../../parts/form";
import { Choice, Select } from "../../parts/inputs";
import { Dialog } from "../../parts/overlays";
import { at, changed, text } from "../../state/json";
import { storageTrouble } from "../../state/storage";
import { useRefusal, useReply } from "../../state/work";
import { Hexes } from "./hexes";
import { begin, goBack, importFile, news, order, previous, save } from "./save";
import { Deploy, Scenario } from "./scenario";

function Contract() {
  const [setup, setSetup] = useState<JsonValue>({});
  const [problem, run] = useRefusal();
  const model: FormModel = { setup, problem, edit: (path, to) => setSetup(changed(setup, path, to)) };
  const settings = catalog.forms.contract.main.flatMap(({ key }) => {
    const value = at(setup, key.split("."));
    return value === undefined ? [] : [`${key}=${key === "title" ? JSON.stringify(value) : text(value)}`];
  });
  const sign = (starter: File[]) => begin({ do: "new", seed: newSeed(), settings }, starter);
  return (
    <>
      <Fields fields={catalog.forms.contract.main} model={model} />
      {!catalog.forms.contract.main.some(({ key }) => key === problem?.key) && <ProblemMessage problem={problem} />}
      <div class="row">
        <Button kind="main" act={() => run(() => sign([]))}>
          Sign the contract
        </Button>
        <FileButton take={(_, all) => sign(all)} many>
          Use a starter file
        </FileButton>
      </div>
    </>
  );
}

function Sectors({ view }: { view: CampaignView }) {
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
            <Scenario scenario={scenario} view={view} give={give} />
          ) : (
            <Deploy view={view} place={place} give={give} />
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
        {view.forces.map(({ name, role, strength, fatigue, place }) => (
          <li key={name}>
            <span>
              <b>{name}</b>
              <small>
                {capital(place)}; strength {Math.round(100 * strength)}%, fatigue {fatigue}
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

function Playing({ view, file }: { view: CampaignView; file: File }) {
  const scrolled = useScrollIntoView<HTMLDivElement>(news.value);
  const isOver = view.success !== null;
  const due = view.scenarios.find((one) => one.is_today && one.forces.length > 0);
  const standing = [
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
            <dl class="tally">
              {standing.map(([name, figure]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{figure}</dd>
                </div>
              ))}
            </dl>
            <div role="status">{news.value.html && <Report html={news.value.html} kind="news" />}</div>
            <Sectors view={view} />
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
            <Scenario key={scenario.id} scenario={scenario} view={view} give={order} />
          ))}
        </Card>
        <Forces view={view} />
        <Card title="Records">
          <More title="The contract">
            <Report html={view.about} />
          </More>
          <More title="Journal">
            <Report html={view.journal} />
          </More>
          <More title="A new campaign">
            <Contract />
          </More>
          <div class="row tools">
            <Button act={() => download(file.name, file)}>Export</Button>
            <FileButton take={importFile}>Import</FileButton>
            {previous.file.value && <Button act={goBack}>Back to the last campaign</Button>}
          </div>
        </Card>
      </div>
      <Actions>
        <Button act={() => order({ do: "undo" })} disabled={!view.can_undo}>
          Undo
        </Button>
        {due ? (
          <Button kind="main" act={() => order({ do: "fight", scenario: due.id })}>
            Fight at {due.place}
          </Button>
        ) : (
          <>
            <Button act={() => order({ do: "advance", days: 7 })} disabled={isOver}>
              A week
            </Button>
            <Button kind="main" act={() => order({ do: "advance", days: 1 })} disabled={isOver}>
              Next day
            </Button>
          </>
        )}
      </Actions>
    </div>
  );
}

export function Campaign() {
  const file = save.file.value;
  const { value: view, problem } = useReply(
    [file],
    (signal) => file && ask("campaign", { do: "look" }, { files: [file], signal }),
  );
  return (
    <>
      <Warnings
        of={
          storageTrouble.value ? ["This browser cannot store the campaign. Export it before you close the page."] : []
        }
      />
      {file && view && <Playing view={view} file={file} />}
      {(file === null || problem) && (
        <Card title="A new contract">
          <ProblemMessage problem={problem} />
          <p class="aside">
            Hold a front of hex sectors until the contract ends. The campaign is saved in this browser after every
            order.
          </p>
          <Contract />
          <div class="row tools">
            <FileButton take={importFile}>Import</FileButton>
            {file && <Button act={() => download(file.name, file)}>Export</Button>}
          </div>
        </Card>
      )}
    </>
  );
}
