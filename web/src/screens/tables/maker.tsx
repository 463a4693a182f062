// The form that says which tables to make.

import { ask, catalog } from "../../engine";
import { Button, Card, capital, More, ProblemMessage } from "../../parts/basics";
import { FileButton } from "../../parts/files";
import { Choice, Flag, Select, Text } from "../../parts/inputs";
import { SESSIONS, script } from "../../state/session";
import {
  build,
  building,
  change,
  chosen,
  importFile,
  NO_FILTERS,
  refusal,
  settings,
  source,
  tables,
} from "../../state/tables";
import { useReply } from "../../state/work";

/** Each use but the weight, which only one column can have, is named after the setting that lists its columns. */
const LISTS = ["results", "words", "axes", "ignore"] as const;

/** Lets the player say what each column of a CSV file is for. */
function Columns({ columns }: { columns: string[] }) {
  const now = settings.value;
  const roleOf = (column: string) =>
    now.weight === column ? "weight" : (LISTS.find((list) => now[list].includes(column)) ?? "");
  const assign = (column: string, role: string) => {
    const updated = (list: (typeof LISTS)[number]) => {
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
    ...SESSIONS.map(({ game, screen }): [string, string] => [`setup:${game}`, `My set-up in ${capital(screen)}`]),
    ["files", files.length > 0 ? files.map(({ name }) => name).join(", ") : "My own files"],
  ];
  const takeFiles = (_: File, all: File[]) => {
    chosen.value = all;
    change({ source: "files", ...NO_FILTERS });
  };
  const narrow = (axis: string, value: string) => {
    const others = Object.entries(now.only).filter(([name]) => name !== axis);
    change({ only: Object.fromEntries(value ? [...others, [axis, value]] : others) });
  };
  return (
    <Card title="Make tables">
      <Select label="From" options={sources} value={now.source} set={(one) => change({ source: one, ...NO_FILTERS })} />
      <FileButton take={takeFiles} many large>
        Choose or drop CSV files, or a booklet
      </FileButton>
      <ProblemMessage problem={survey.problem && { ...survey.problem, cause: survey.problem.message, hint: null }} />
      <div class="fields">
        {survey.value?.axes.map(({ name, title, options }) => (
          <Select
            key={name}
            label={title}
            options={[["", "All"], ...options]}
            value={now.only[name] ?? ""}
            set={(value) => narrow(name, value)}
          />
        ))}
        {origin.from === "files" && survey.value?.columns[0] !== undefined && (
          <Columns columns={survey.value.columns} />
        )}
        {origin.from === "setup" && (
          <Text
            label="A line for each"
            kind="wide"
            usual="KEY=0..2 KEY=A,B"
            help={`Keys, each with its values, as in skipper=0..2.${keys ? ` This game has ${keys}.` : ""}`}
            value={now.vary}
            set={(vary) => change({ vary })}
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
        {tables.file.value && (
          <Button act={build} disabled={Boolean(building.value)}>
            Build
          </Button>
        )}
        <FileButton take={importFile}>Open finished tables</FileButton>
      </div>
    </Card>
  );
}
