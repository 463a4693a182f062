// The odds in a player's own MekHQ campaign. The save is read, and never kept.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { ask, newSeed, type Options, type Problem } from "../../engine";
import { Button, Card, More, Progress, Report, Warnings } from "../../parts/basics";
import { FileButton } from "../../parts/files";
import { LateText, Select } from "../../parts/inputs";
import { inPlainWords } from "../../state/problems";
import { go } from "../../state/route";
import { stored } from "../../state/storage";
import { refusalOf, useReply, useTask } from "../../state/work";
import { CAMPAIGN, campaign } from "./save";

/** It stays when a later save is opened. */
const whatIf = stored("mekhq", "");

/** `problem` says why the report is without the what-if. */
const advice = signal<{ file: File; html: string; problem?: Problem } | undefined>();

const report = (file: File, changes: string, options?: Options) => ask("mekhq", changes, { ...options, files: [file] });

async function open(file: File, options: Options): Promise<void> {
  try {
    advice.value = { file, html: await report(file, whatIf.value, options) };
  } catch (thrown) {
    if (!whatIf.value) throw thrown;
    advice.value = { file, html: await report(file, "", options), problem: refusalOf(thrown) };
  }
}

async function suppose(file: File, changes: string): Promise<void> {
  const html = await report(file, changes);
  // Another save may have been opened in the meantime.
  if (advice.value?.file !== file) return;
  advice.value = { file, html };
  whatIf.value = changes;
}

function PlayContract({ file }: { file: File }) {
  const { value: contracts } = useReply([file], (signal) => ask("mekhq_contracts", null, { files: [file], signal }));
  const [chosen, choose] = useState("1");
  if (!contracts?.length) return null;
  const start = async (forces: File[]) => {
    await campaign.begin({ do: "new", seed: newSeed(), settings: [], contract: Number(chosen) }, [file, ...forces]);
    go(CAMPAIGN);
  };
  return (
    <More title="Play its contract as a campaign" open>
      <Select
        label="Contract"
        value={chosen}
        set={choose}
        options={contracts.map((name, index) => [String(index + 1), name])}
      />
      <p class="aside">
        The forces are the save's combat teams, or the bundled ones if it has none. A starter file can give your own.
      </p>
      <div class="row">
        <Button act={() => start([])}>Start the campaign</Button>
        <FileButton take={(forces) => start([forces])}>Start with my forces</FileButton>
      </div>
    </More>
  );
}

function Advice({ file, html, problem }: { file: File; html: string; problem?: Problem }) {
  const [isRefused, setRefused] = useState(false);
  const change = async (changes: string) => {
    setRefused(false);
    await suppose(file, changes).catch((thrown) => {
      setRefused(true);
      throw thrown;
    });
  };
  const madeWith = whatIf.value && !problem ? `“${whatIf.value}”` : "no what-if";
  return (
    <>
      <PlayContract file={file} />
      <LateText
        label="What if"
        takesKeys
        usual="rules=current administration=6"
        value={whatIf.value}
        set={change}
        problem={problem}
      />
      <Warnings of={[(isRefused || problem) && `Old report. It was made with ${madeWith}.`]} />
      <Report html={inPlainWords(html)} />
    </>
  );
}

export function MekHq() {
  const task = useTask();
  return (
    <Card title="Your MekHQ campaign">
      <p class="aside">Ranks your forces for each open scenario. The save is only read, and stays on this device.</p>
      <FileButton take={(file) => task.run((options) => open(file, options))} large>
        Open a save (.cpnx or .cpnx.gz)
      </FileButton>
      <Progress share={task.share} cancel={task.cancel} label="Reading the save" />
      {advice.value && <Advice key={advice.value.file} {...advice.value} />}
    </Card>
  );
}
