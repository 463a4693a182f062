// The war diary, the journal, the flotilla's file, and starting another.

import { useState } from "preact/hooks";
import { type AttackView, ask, type FlotillaReport, type FlotillaView, newSeed } from "../../engine";
import { Button, Card, More, Report } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { download, FileButton } from "../../parts/files";
import { Stepper } from "../../parts/inputs";
import { Journal, SaveTools } from "../../parts/saves";
import { flotilla } from "../../state/flotilla";
import { go, PRINT } from "../../state/route";
import { useRefusal, useReply } from "../../state/work";
import { Correction } from "./results";

const start = (files: File[]) => flotilla.begin({ do: "new", seed: newSeed() }, files);

async function downloadReport(report: FlotillaReport, file: File, name: string): Promise<void> {
  download(name, new Blob([await ask("flotilla_report", report, { files: [file] })]));
}

export function NewFlotilla() {
  return (
    <div class="row">
      <Button kind="main" act={() => start([])}>
        Start with six boats
      </Button>
      <FileButton take={(_, all) => start(all)} many>
        Use a roster (CSV) or a starter
      </FileButton>
    </div>
  );
}

export const FlotillaFile = () => <SaveTools save={flotilla} earlierTitle="Earlier flotillas" />;

function DiaryPages({ file }: { file: File }) {
  const { value: html, problem } = useReply([file], (signal) =>
    ask("flotilla_report", "diary", { files: [file], signal }),
  );
  return html ? <Report html={html} /> : <Complaint problem={problem} />;
}

function EarlierAttack({ attacks, file }: { attacks: number; file: File }) {
  const [number, setNumber] = useState("");
  const [attack, setAttack] = useState<AttackView>();
  const [refusal, run] = useRefusal([number]);
  const open = async () => setAttack(await ask("flotilla_attack", number || String(attacks), { files: [file] }));
  return (
    <More title="Correct an attack">
      <div class="row">
        <Stepper
          label="Attack's number"
          value={number}
          set={setNumber}
          usual={String(attacks)}
          least={1}
          most={attacks}
          problem={refusal}
        />
        <Button act={() => run(open)}>Open it</Button>
      </div>
      {attack && <Correction attack={attack} close={() => setAttack(undefined)} />}
    </More>
  );
}

export function Diary({ view, file }: { view: FlotillaView; file: File }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Card title="War diary">
      <div class="row">
        <Button act={() => go(`${PRINT}/flotilla`)}>Print</Button>
        <Button act={() => downloadReport("diary_page", file, "diary.html")}>Web page</Button>
        <Button act={() => downloadReport("diary_sheet", file, "diary.csv")}>CSV</Button>
      </div>
      <More title="Read the diary" onToggle={setOpen}>
        {isOpen && <DiaryPages file={file} />}
      </More>
      {view.attacks > 0 && <EarlierAttack attacks={view.attacks} file={file} />}
    </Card>
  );
}

export function Records({ file }: { file: File }) {
  return (
    <Card title="Records">
      <Button act={() => downloadReport("roster_sheet", file, "roster.csv")}>Download the roster (CSV)</Button>
      <Journal file={file} call="flotilla_journal" />
      <More title="A new flotilla">
        <NewFlotilla />
      </More>
      <FlotillaFile />
    </Card>
  );
}
