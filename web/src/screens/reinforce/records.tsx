// What stands beside a campaign's play: signing a contract, the journal, and the campaigns that went before.

import { useState } from "preact/hooks";
import { ask, type CampaignView, type Field, type JsonValue, newSeed } from "../../engine";
import { Button, Card, More, Report } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { download, FileButton } from "../../parts/files";
import { draftModel, Fields } from "../../parts/form";
import { HistoryList } from "../../parts/history";
import { at, text } from "../../state/json";
import { stored } from "../../state/storage";
import { count } from "../../state/wording";
import { useRefusal, useReply } from "../../state/work";
import { begin, importFile, save } from "./save";

/** How many of the journal's latest entries are shown at first. Each request for more doubles it. */
const FIRST_ENTRIES = 30;

const terms = stored<JsonValue>("contract", {});

export function Contract() {
  const { value: fields, problem } = useReply([], (signal) => ask("contract", null, { signal }));
  return fields ? <ContractForm fields={fields} /> : <Complaint problem={problem} />;
}

function ContractForm({ fields }: { fields: Field[] }) {
  const [refusal, run] = useRefusal([terms.value]);
  const field = fields.find(({ key }) => key === refusal?.key);
  const settings = fields.flatMap(({ key }) => {
    const value = at(terms.value, key.split("."));
    return value === undefined ? [] : [`${key}=${key === "title" ? JSON.stringify(value) : text(value)}`];
  });
  const sign = (starter: File[]) => begin({ do: "new", seed: newSeed(), settings }, starter);
  return (
    <>
      <Fields fields={fields} model={draftModel(terms, refusal)} />
      {!field && <Complaint problem={refusal} />}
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

function Journal({ file }: { file: File }) {
  const [wanted, setWanted] = useState(FIRST_ENTRIES);
  const { last: page, problem } = useReply([file, wanted], (signal) =>
    ask("journal", wanted, { files: [file], signal }),
  );
  return (
    <>
      <Complaint problem={problem} />
      {page && page.earlier > 0 && (
        <Button act={() => setWanted(2 * wanted)}>Show earlier entries ({count(page.earlier)})</Button>
      )}
      {page && <Report html={page.html} />}
    </>
  );
}

export function SaveTools({ file }: { file: File | null }) {
  const earlier = save.earlier;
  return (
    <>
      {earlier.length > 0 && (
        <More title="Earlier campaigns">
          <HistoryList entries={earlier} />
        </More>
      )}
      <div class="row tools">
        {file && <Button act={() => download(file.name, file)}>Export</Button>}
        <FileButton take={importFile}>Import</FileButton>
      </div>
    </>
  );
}

export function Records({ view, file }: { view: CampaignView; file: File }) {
  const [isJournalOpen, setJournalOpen] = useState(false);
  return (
    <Card title="Records">
      <More title="The contract">
        <Report html={view.about} />
      </More>
      <More title="Journal" onToggle={setJournalOpen}>
        {isJournalOpen && <Journal file={file} />}
      </More>
      <More title="A new campaign">
        <Contract />
      </More>
      <SaveTools file={file} />
    </Card>
  );
}
