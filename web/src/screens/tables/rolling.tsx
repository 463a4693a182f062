// Finished tables: choose a case, roll on it, and download or print them.

import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type CaseView, make, newSeed } from "../../engine";
import { Actions, Button, Card, More, Progress, Report, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { download } from "../../parts/files";
import { Select, Text } from "../../parts/inputs";
import { WEB_PAGE } from "../../parts/print";
import { go, PRINT, screenName } from "../../state/route";
import { changedOrigin, lookAt, offerTablesOf, wantedCase } from "../../state/tables";
import { useRefusal, useReply, useTask } from "../../state/work";
import { CaseChoice } from "./case";
import { BuildProgress } from "./maker";

/** The last roll, with the tables and the case that it was made on. */
const lastRoll = signal<{ file: File; at: unknown; view: CaseView } | undefined>();

function Exports({ file, formats }: { file: File; formats: CaseView["formats"] }) {
  const [format, setFormat] = useState(WEB_PAGE);
  const task = useTask();
  const write = () =>
    task.run(async (options) => {
      const { reply, made } = await make("export", { format, at: wantedCase.value }, { ...options, files: [file] });
      download(`tables.${reply}`, made);
    });
  return (
    <div class="row tools">
      <Select label="Format" options={formats} value={format} set={setFormat} />
      <Button act={write}>Download</Button>
      <Button act={() => go(PRINT)}>Print</Button>
      <Progress share={task.share} cancel={task.cancel} label="Writing" />
    </div>
  );
}

function CaseTable({ view, isOld }: { view: CaseView; isOld: boolean }) {
  const holder = useRef<HTMLElement>(null);
  const [hasMore, setHasMore] = useState(false);
  const measure = () => {
    const { scrollLeft = 0, clientWidth = 0, scrollWidth = 0 } = holder.current ?? {};
    setHasMore(scrollWidth - scrollLeft - clientWidth > 1);
  };
  useEffect(() => {
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  useEffect(() => {
    measure();
    holder.current?.querySelector(".marked")?.scrollIntoView({ block: "center", inline: "center" });
  }, [view]);
  return (
    <div class={isOld ? "outdated" : ""}>
      <section ref={holder} class="sheet" tabindex={0} aria-label="The table" onScroll={measure}>
        <Report html={view.table} kind="dice-table" />
      </section>
      <p class="aside slide" style={{ visibility: hasMore ? undefined : "hidden" }}>
        Slide for more columns →
      </p>
    </div>
  );
}

function OldMark() {
  const session = changedOrigin();
  if (!session) return null;
  return (
    <p class="warning row">
      <span>
        <b>Old tables.</b> Your set-up in {screenName(session.screen)} has changed since they were built.
      </span>
      <Button act={() => offerTablesOf(session)}>Make them again</Button>
    </p>
  );
}

function Rolled({ view }: { view: CaseView | undefined }) {
  return (
    <div role="status">
      {view && (
        <p class="rolled" key={view}>
          {view.rolled.map((face, number) => (
            <span key={number} class="face">
              {face}
            </span>
          ))}
          <b>{view.verdict}</b>
        </p>
      )}
    </div>
  );
}

export function Rolling({ file }: { file: File }) {
  const at = wantedCase.value;
  const [ownDice, setOwnDice] = useState("");
  const [refusal, run] = useRefusal([ownDice, at]);
  const unrolled = useReply([at], (signal) => lookAt(file, at, signal));
  const rolled = lastRoll.value?.file === file && lastRoll.value.at === at ? lastRoll.value.view : undefined;
  const view = rolled ?? unrolled.last;
  const roll = async () => {
    lastRoll.value = undefined;
    lastRoll.value = { file, at, view: await ask("look", { at, seed: newSeed(), dice: ownDice }, { files: [file] }) };
    // Real dice are thrown anew for each roll.
    setOwnDice("");
  };
  const above = (
    <>
      <BuildProgress />
      <Rolled view={rolled} />
    </>
  );
  return (
    <>
      <Complaint problem={unrolled.problem} />
      {view && (
        <Card title={view.title} tools={<span class="tag">{view.dice}</span>}>
          <OldMark />
          <CaseChoice file={file} view={view} />
          <CaseTable view={view} isOld={!rolled && !unrolled.value} />
          <Text
            label="Your own dice"
            usual="Leave empty, and they are rolled for you"
            value={ownDice}
            set={setOwnDice}
            problem={refusal}
          />
          {view.steps.map((step) => (
            <p key={step} class="step">
              {step}
            </p>
          ))}
          <Warnings of={view.warnings} />
          <More title="How to read it, and how true it is">
            {view.about.map((text) => (
              <p key={text}>{text}</p>
            ))}
          </More>
          <Exports file={file} formats={view.formats} />
        </Card>
      )}
      <Actions above={above}>
        <Button kind="main" act={() => run(roll)} disabled={!view}>
          Roll
        </Button>
      </Actions>
    </>
  );
}
