// Choosing what tables to make, and making them.

import { signal } from "@preact/signals";
import { ask, catalog, make, type Origin, type Problem, problemOf, type TablesRequest } from "../../engine";
import { Button, Card, Complaint, capital, More } from "../../parts/basics";
import { Choose } from "../../parts/files";
import { Choice, Flag, Select, Text } from "../../parts/inputs";
import { tell } from "../../state/notices";
import { SITTINGS } from "../../state/sitting";
import { Kept, stored } from "../../state/storage";
import { useReply } from "../../state/work";

export const tables = new Kept("tables");

/** A source is `booklet:NAME`, `setup:GAME` or `files`. */
type Wish = Omit<TablesRequest, "origin" | "vary"> & { source: string; vary: string };

const NARROWING = { only: {}, vary: "", axes: [], ignore: [] };
const wish = stored<Wish>("tables", {
  source: "booklet:convoy",
  layout: "",
  dice: "",
  budget: "",
  trials: 30_000,
  round: false,
  ...NARROWING,
});
const chosen = signal<File[]>([]);
const refusal = signal<Problem | undefined>();

/** It goes on while another screen is showing. */
export const building = signal<{ share: number; stop: AbortController } | undefined>();

function change(some: Partial<Wish>): void {
  wish.value = { ...wish.value, ...some };
  refusal.value = undefined;
}

const isBooklet = ({ name }: File): boolean => /\.(toml|json)$/i.test(name);

function source(): { origin: Origin; files: File[] } {
  const [kind, name = ""] = wish.value.source.split(":");
  const sitting = SITTINGS.find(({ game }) => game === name);
  if (kind === "setup" && sitting) return { origin: { from: "setup", setup: sitting.now.setup }, files: [] };
  if (kind !== "files") return { origin: { from: "booklet", name }, files: [] };
  const booklet = chosen.value.find(isBooklet);
  return { origin: booklet ? { from: "booklet", name: booklet.name } : { from: "trials" }, files: chosen.value };
}

async function keep(file: File): Promise<void> {
  const before = tables.file.value;
  await tables.replace(file);
  if (before) tell("These tables have taken the place of the last.", () => tables.replace(before));
}

export async function build(): Promise<void> {
  const { origin, files } = source();
  const stop = new AbortController();
  const progress = (share: number) => {
    building.value = { share, stop };
  };
  const vary = wish.value.vary.split(/\s+(?=[\w.]+=)/).filter((one) => one.trim());
  progress(0);
  refusal.value = undefined;
  try {
    const { made } = await make("build", { ...wish.value, origin, vary }, { files, progress, signal: stop.signal });
    await keep(new File([made], "tables.json"));
  } catch (thrown) {
    refusal.value = problemOf(thrown);
    if (stop.signal.aborted) refusal.value = undefined;
    throw thrown;
  } finally {
    building.value = undefined;
  }
}

async function bringIn(file: File): Promise<void> {
  await ask("look", { at: [], seed: null, dice: [] }, { files: [file] });
  await keep(new File([await file.arrayBuffer()], file.name));
}

function Columns({ columns }: { columns: string[] }) {
  const { axes, ignore } = wish.value;
  const assign = (column: string, use: string) => {
    const list = (old: string[], own: string) => [
      ...old.filter((one) => one !== column),
      ...(use === own ? [column] : []),
    ];
    change({ axes: list(axes, "axis"), ignore: list(ignore, "ignore") });
  };
  return (
    <>
      {columns.map((column) => (
        <Choice
          key={column}
          label={column}
          value={axes.includes(column) ? "axis" : ignore.includes(column) ? "ignore" : ""}
          set={(use) => assign(column, use)}
          options={[
            ["", "A result"],
            ["axis", "An axis"],
            ["ignore", "Leave out"],
          ]}
        />
      ))}
      <Flag label="Round fractions" isOn={wish.value.round} set={(round) => change({ round })} />
    </>
  );
}

export function Maker() {
  const now = wish.value;
  const { origin, files } = source();
  const isWaiting = now.source === "files" && files.length === 0;
  const survey = useReply([JSON.stringify(origin), chosen.value], (signal) =>
    isWaiting ? null : ask("survey", origin, { files, signal }),
  );
  const problem = (key: string) => (refusal.value?.key === key ? refusal.value : undefined);
  const sources: [string, string][] = [
    ...catalog.booklets.map(([name, title]): [string, string] => [`booklet:${name}`, `${title} booklet`]),
    ...SITTINGS.map(({ game, screen }): [string, string] => [`setup:${game}`, `My set-up in ${capital(screen)}`]),
    ["files", files.length > 0 ? files.map(({ name }) => name).join(", ") : "My own files"],
  ];
  const take = (_: File, all: File[]) => {
    chosen.value = all;
    change({ source: "files", ...NARROWING });
  };
  const narrow = (axis: string, value: string) => {
    const others = Object.entries(now.only).filter(([name]) => name !== axis);
    change({ only: Object.fromEntries(value ? [...others, [axis, value]] : others) });
  };
  return (
    <Card title="Make tables">
      <Select label="From" options={sources} value={now.source} set={(one) => change({ source: one, ...NARROWING })} />
      <Choose take={take} many large>
        Choose or drop CSV files, or a booklet
      </Choose>
      <Complaint problem={survey.problem && { ...survey.problem, cause: survey.problem.whole, hint: null }} />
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
        {origin.from === "trials" && survey.value && <Columns columns={survey.value.columns} />}
        {origin.from === "setup" && (
          <Text
            label="A line for each"
            kind="wide"
            usual="skipper=0..2 torpedo=0,1"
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
            help="Makes the smallest table that is this true."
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
        <Choose take={bringIn}>Open finished tables</Choose>
      </div>
    </Card>
  );
}
