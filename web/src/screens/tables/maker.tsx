// The form that says which tables to make.

import { ask, catalog } from "../../engine";
import { Actions, Button, Card, More, Progress, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { FileButton } from "../../parts/files";
import { Choice, Flag, Select, Text } from "../../parts/inputs";
import { screenName } from "../../state/route";
import { script } from "../../state/script";
import { SESSIONS } from "../../state/sessions";
import {
  build,
  building,
  COLUMN_LISTS,
  change,
  chosen,
  importFile,
  refusal,
  settings,
  settingsInForce,
  source,
} from "../../state/tables";
import { joined } from "../../state/wording";
import { type Refusal, useReply } from "../../state/work";

/** The settings whose problems are shown beside their own fields. */
const FIELD_KEYS = ["layout", "dice", "budget", "vary"];

/** A problem in a file keeps its place. */
const withItsPlace = (problem: Refusal | undefined) =>
  problem?.place ? { ...problem, cause: problem.message, hint: null } : problem;

export function BuildProgress() {
  const job = building.value;
  return <Progress share={job?.share} cancel={() => job?.stop.abort()} label="Building" />;
}

/** Lets the player say what each column of a CSV file is for. */
function Columns({ columns }: { columns: string[] }) {
  const now = settings.value;
  const roleOf = (column: string) =>
    now.weight === column ? "weight" : (COLUMN_LISTS.find((list) => now[list].includes(column)) ?? "");
  const assign = (column: string, role: string) => {
    const updated = (list: (typeof COLUMN_LISTS)[number]) => {
      const others = now[list].filter((name) => name !== column);
      return role === list ? [...others, column] : others;
    };
    const otherWeight = now.weight === column ? null : now.weight;
    change({
      results: updated("results"),
      words: updated("words"),
      axes: updated("axes"),
      ignore: updated("ignore"),
      weight: role === "weight" ? column : otherWeight,
    });
  };
  return (
    <>
      {columns.map((column) => (
        <Select
          key={column}
          label={`Column ${column}`}
          value={roleOf(column)}
          set={(role) => assign(column, role)}
          options={[
            ["", "Automatic"],
            ["results", "A result"],
            ["words", "A result in words"],
            ["axes", "An axis"],
            ["weight", "The weight: how often"],
            ["ignore", "Leave out"],
          ]}
        />
      ))}
      <Flag label="Round fractions" isOn={settings.value.round} set={(round) => change({ round })} />
    </>
  );
}

export function Maker() {
  const now = settings.value;
  const { origin, files } = source();
  const isWaiting = now.source === "files" && files.length === 0;
  const survey = useReply([JSON.stringify(origin), chosen.value], (signal) =>
    isWaiting ? null : ask("survey", origin, { files, signal }),
  );
  const rules = now.source === "setup:script" && script.text;
  const form = useReply([rules], (signal) => (rules ? ask("form", rules, { signal }) : null));
  const keys = rules && Object.keys(form.value?.usual ?? {}).join(", ");
  const problem = (key: string) => (refusal.value?.key === key ? refusal.value : undefined);
  const sources: [string, string][] = [
    ...catalog.booklets.map(([name, title]): [string, string] => [`booklet:${name}`, `${title} booklet`]),
    ...SESSIONS.map(({ game, screen }): [string, string] => [`setup:${game}`, `My set-up in ${screenName(screen)}`]),
    ["files", files.length > 0 ? files.map(({ name }) => name).join(", ") : "My own files"],
  ];
  const takeFiles = (_: File, all: File[]) => {
    chosen.value = all;
    change({ source: "files", fileNames: all.map(({ name }) => name) });
  };
  const narrow = (axis: string, value: string) => {
    const others = Object.entries(now.only).filter(([name]) => name !== axis);
    change({ only: Object.fromEntries(value ? [...others, [axis, value]] : others) });
  };
  const only = survey.value ? settingsInForce(survey.value).only : {};
  const filesWanted = now.fileNames.length > 0 ? `${joined(now.fileNames)} again` : "your files";
  const otherRefusal = FIELD_KEYS.includes(refusal.value?.key ?? "") ? undefined : refusal.value;
  return (
    <Card title="Make tables" kind="narrow">
      <Select label="From" options={sources} value={now.source} set={(one) => change({ source: one })} />
      <FileButton take={takeFiles} many large>
        Choose or drop CSV files, or a booklet
      </FileButton>
      <Warnings
        of={[isWaiting && `Choose ${filesWanted}. Files are not kept when the app is closed, but your settings are.`]}
      />
      <Complaint problem={withItsPlace(survey.problem ?? otherRefusal)} />
      <div class="fields">
        {survey.value?.axes.map(({ name, title, options }) => (
          <Select
            key={name}
            label={title}
            options={[["", "All"], ...options]}
            value={only[name] ?? ""}
            set={(value) => narrow(name, value)}
          />
        ))}
        {origin.from === "files" && survey.value?.columns[0] !== undefined && (
          <Columns columns={survey.value.columns} />
        )}
        {origin.from === "setup" && (
          <Text
            label="A line for each"
            takesKeys
            kind="wide"
            usual="KEY=0..2 KEY=A,B"
            help={`Keys, each with its values, as in skipper=0..2.${keys ? ` This game has ${keys}.` : ""}`}
            value={now.vary[now.source] ?? ""}
            problem={problem("vary")}
            set={(typed) => change({ vary: { ...now.vary, [now.source]: typed } })}
          />
        )}
        <Select
          label="Layout"
          value={now.layout}
          problem={problem("layout")}
          set={(layout) => change({ layout })}
          options={[
            ["", "Usual"],
            ["classic", "Classic"],
            ["percentile", "Percentile"],
            ["crt", "Combat results"],
          ]}
        />
        <Select
          label="Dice"
          value={now.dice}
          problem={problem("dice")}
          set={(dice) => change({ dice })}
          options={[["", "Usual"], ...catalog.dice.map((dice): [string, string] => [dice, dice])]}
        />
      </div>
      <More title="Trials and error">
        <div class="fields">
          <Choice
            label="Trials for each case"
            value={String(now.trials)}
            set={(trials) => change({ trials: Number(trials) })}
            options={[
              ["3000", "3,000"],
              ["30000", "30,000"],
              ["100000", "100,000"],
            ]}
          />
          <Text
            label="Error budget"
            takesKeys
            kind="wide"
            usual="distance=0.5"
            help="The most error to allow, such as distance=0.5. The smallest table within it is made."
            value={now.budget}
            problem={problem("budget")}
            set={(budget) => change({ budget })}
          />
        </div>
      </More>
      <div class="row tools">
        <FileButton take={importFile}>Open finished tables</FileButton>
      </div>
      <Actions above={<BuildProgress />}>
        <Button kind="main" act={build} disabled={isWaiting || Boolean(building.value)}>
          Build
        </Button>
      </Actions>
    </Card>
  );
}
