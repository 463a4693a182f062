// Dice tables: make them, roll on them, print them.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type Format, make, newSeed, type Sight } from "../../engine";
import { Actions, Button, Card, Complaint, More, Progress, Report, useSight, Warnings } from "../../parts/basics";
import { download } from "../../parts/files";
import { Select, Text } from "../../parts/inputs";
import { stored } from "../../state/storage";
import { build, building, tables } from "../../state/tables";
import { useReply, useTask } from "../../state/work";
import { Maker } from "./maker";

const FORMATS: Record<Format, string> = {
  html: "Web page",
  markdown: "Markdown",
  csv: "CSV",
  latex: "LaTeX",
  text: "Plain text",
  json: "JSON, to open again",
  foundry13: "Foundry VTT 13, this case",
  foundry12: "Foundry VTT 12, this case",
};

/** The values of axes that were chosen, the latest first. */
const wanted = stored<[string, string][]>("case", []);

async function print(page: Blob): Promise<void> {
  document.querySelector("iframe")?.remove();
  const frame = Object.assign(document.createElement("iframe"), {
    srcdoc: await page.text(),
    className: "unseen",
    title: "Tables to print",
    tabIndex: -1,
  });
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

function Exports({ file }: { file: File }) {
  const [format, setFormat] = useState<Format>("html");
  const task = useTask();
  const write = (as: Format, then: (made: Blob, extension: string) => unknown) =>
    task.run(async (options) => {
      const { reply, made } = await make("export", { format: as, at: wanted.value }, { ...options, files: [file] });
      await then(made, reply);
    });
  return (
    <div class="row tools">
      <Select label="Format" options={Object.entries(FORMATS)} value={format} set={(one) => setFormat(one as Format)} />
      <Button act={() => write(format, (made, extension) => download(`tables.${extension}`, made))}>Download</Button>
      <Button act={() => write("html", print)}>Print</Button>
      <Progress share={task.share} cancel={task.cancel} label="Writing" />
    </div>
  );
}

function Table({ sight }: { sight: Sight }) {
  const holder = useRef<HTMLElement>(null);
  useEffect(() => {
    holder.current?.querySelector(".marked")?.scrollIntoView({ block: "center", inline: "nearest" });
  }, [sight]);
  return (
    <section ref={holder} class="sheet" tabindex={0} aria-label="The table">
      <Report html={sight.table} kind="dice-table" />
    </section>
  );
}

export function Tables() {
  const file = tables.file.value;
  const [own, setOwn] = useState("");
  const [roll, setRoll] = useState<{ file: File; seed: number; dice: string[] }>();
  const at = wanted.value;
  const top = useSight<HTMLDivElement>(file);
  const looked = useReply(
    [file, at],
    (signal) => file && ask("look", { at, seed: null, dice: [] }, { files: [file], signal }),
  );
  const rolled = useReply([file, at, roll], (signal) =>
    file && roll?.file === file
      ? ask("look", { at, seed: roll.seed, dice: roll.dice }, { files: [file], signal })
      : null,
  );
  const sight = rolled.value ?? looked.value;
  const choose = (axis: string, value: string) => {
    wanted.value = [[axis, value], ...at.filter(([name]) => name !== axis)];
    setRoll(undefined);
  };
  const job = building.value;
  const above = (
    <>
      <Progress share={job?.share} cancel={() => job?.stop.abort()} label="Building" />
      <div role="status">
        {sight?.verdict && (
          <p class="rolled">
            {sight.rolled.map((face, number) => (
              <span key={number} class="face">
                {face}
              </span>
            ))}
            <b>{sight.verdict}</b>
          </p>
        )}
      </div>
    </>
  );
  return (
    <div class="spread">
      <div class="lead sight" ref={top}>
        <Complaint problem={looked.problem} />
        {file && sight && (
          <Card title={sight.title} tools={<span class="tag">{sight.dice}</span>}>
            <div class="fields">
              {sight.axes.map(({ name, title, value, options }) => (
                <Select key={name} label={title} value={value} options={options} set={(one) => choose(name, one)} />
              ))}
            </div>
            <Table sight={sight} />
            {sight.steps.map((step) => (
              <p key={step} class="step">
                {step}
              </p>
            ))}
            <Text
              label="Your own dice"
              usual="Leave empty, and they are rolled for you"
              value={own}
              set={setOwn}
              problem={rolled.problem}
            />
            <More title="How to read it, and how true it is">
              {sight.about.map((text) => (
                <p key={text}>{text}</p>
              ))}
            </More>
            <Warnings of={sight.warnings} />
            <Exports file={file} />
          </Card>
        )}
      </div>
      <div class="setup">
        <Maker />
      </div>
      <Actions above={above}>
        {file ? (
          <Button
            kind="main"
            act={() =>
              setRoll({ file, seed: newSeed(), dice: own.trim() ? own.trim().split(/\s*,\s*|(?<!\+)\s+(?!\+)/) : [] })
            }
          >
            Roll
          </Button>
        ) : (
          <Button kind="main" act={build} disabled={Boolean(job)}>
            Build
          </Button>
        )}
      </Actions>
    </div>
  );
}
