// What stands beside a campaign's play: signing a contract, the journal, and the campaigns that went before.

import { ask, type CampaignView, type Field, type JsonValue, newSeed } from "../../engine";
import { Button, Card, More, Report } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { FileButton } from "../../parts/files";
import { draftModel, Fields } from "../../parts/form";
import { Journal, SaveTools } from "../../parts/saves";
import { at, text } from "../../state/json";
import { stored } from "../../state/storage";
import { useRefusal, useReply } from "../../state/work";
import { campaign } from "./save";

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
  const sign = (starter: File[]) => campaign.begin({ do: "new", seed: newSeed(), settings }, starter);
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
      <p class="aside">
        To play a contract from your own MekHQ save, open it under <a href="#/reinforce/mekhq">MekHQ</a>.
      </p>
    </>
  );
}

export const CampaignFile = () => <SaveTools save={campaign} earlierTitle="Earlier campaigns" />;

export function Records({ view, file }: { view: CampaignView; file: File }) {
  return (
    <Card title="Records">
      <More title="The contract">
        <Report html={view.about} />
      </More>
      <Journal file={file} call="journal" />
      <More title="A new campaign">
        <Contract />
      </More>
      <CampaignFile />
    </Card>
  );
}
