// Dice tables: make them, roll on them, print them.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type CaseView, make, newSeed } from "../../engine";
import {
  Actions,
  Button,
  Card,
  More,
  ProblemMessage,
  Progress,
  Report,
  useScrollIntoView,
  Warnings,
} from "../../parts/basics";
import { download } from "../../parts/files";
import { Select, Text } from "../../parts/inputs";
import { stored } from "../../state/storage";
import { build, building, tables } from "../../state/tables";
import { useReply, useTask } from "../../state/work";
import { Maker } from "./maker";

/** The format that is printed, and that is first offered for download. */
const WEB_PAGE = "html";

/** The values of axes that were chosen, the latest first. */
const wanted = stored<[string, string][]>("case", []);

/** Splits the player's rolls at commas. What a space separates depends on the dice, so the engine reads those. */
function splitRolls(typed: string): string[] {
  return typed.trim() ? typed.split(",") : [];
}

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

function Exports({ file, formats }: { file: File; formats: CaseView["formats"] }) {
  const [format, setFormat] = useState(WEB_PAGE);
  const task = useTask();
  const write = (as: string, then: (made: Blob, extension: string) => unknown) =>
    task.run(async (options) => {
      const { reply, made } = await make("export", { format: as, at: wanted.value }, { ...options, files: [file] });
      await then(made, reply);
    });
  return (
    <div class="row tools">
      <Select label="Format" options={formats} value={format} set={setFormat} />
      <Button act={() => write(format, (made, extension) => download(`tables.${extension}`, made))}>Download</Button>
      <Button act={() => write(WEB_PAGE, print)}>Print</Button>
      <Progress share={task.share} cancel={task.cancel} label="Writing" />
    </div>
  );
}

function CaseTable({ view }: { view: CaseView }) {
  const holder = useRef<HTMLElement>(null);
  useEffect(() => {
    holder.current?.querySelector(".marked")?.scrollIntoView({ block: "center", inline: "nearest" });
  }, [view]);
  return (
    <section ref={holder} class="sheet" tabindex={0} aria-label="The table">
      <Report html={view.table} kind="dice-table" />
    </section>
  );
}

export function Tables() {
  const file = tables.file.value;
  const [ownDice, setOwnDice] = useState("");
  const [roll, setRoll] = useState<{ file: File; seed: number; dice: string[] }>();
  const at = wanted.value;
  const top = useScrollIntoView<HTMLDivElement>(file);
  const unrolled = useReply(
    [file, at],
    (signal) => file && ask("look", { at, seed: null, dice: [] }, { files: [file], signal }),
  );
  const rolled = useReply([file, at, roll], (signal) =>
    file && roll?.file === file
      ? ask("look", { at, seed: roll.seed, dice: roll.dice }, { files: [file], signal })
      : null,
  );
  const view = rolled.value ?? unrolled.value;
  const choose = (axis: string, value: string) => {
    wanted.value = [[axis, value], ...at.filter(([name]) => name !== axis)];
    setRoll(undefined);
  };
  const job = building.value;
  const above = (
    <>
      <Progress share={job?.share} cancel={() => job?.stop.abort()} label="Building" />
      <div role="status">
        {view?.verdict && (
          <p class="rolled">
            {view.rolled.map((face, number) => (
              <span key={number} class="face">
                {face}
              </span>
            ))}
            <b>{view.verdict}</b>
          </p>
        )}
      </div>
    </>
  );
  return (
    <div class="spread">
      <div class="lead sight" ref={top}>
        <ProblemMessage problem={unrolled.problem} />
        {file && view && (
          <Card title={view.title} tools={<span class="tag">{view.dice}</span>}>
            <div class="fields">
              {view.axes.map(({ name, title, value, options }) => (
                <Select key={name} label={title} value={value} options={options} set={(next) => choose(name, next)} />
              ))}
            </div>
            <CaseTable view={view} />
            {view.steps.map((step) => (
              <p key={step} class="step">
                {step}
              </p>
            ))}
            <Text
              label="Your own dice"
              usual="Leave empty, and they are rolled for you"
              value={ownDice}
              set={setOwnDice}
              problem={rolled.problem}
            />
            <More title="How to read it, and how true it is">
              {view.about.map((text) => (
                <p key={text}>{text}</p>
              ))}
            </More>
            <Warnings of={view.warnings} />
            <Exports file={file} formats={view.formats} />
          </Card>
        )}
      </div>
      <div class="setup">
        <Maker />
      </div>
      <Actions above={above}>
        {file ? (
          <Button kind="main" act={() => setRoll({ file, seed: newSeed(), dice: splitRolls(ownDice) })}>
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
