// What stands beside the play of a campaign or a flotilla: its journal, its file, and those that went before.

import { useState } from "preact/hooks";
import { ask } from "../engine";
import type { GameSave } from "../state/saves";
import { count } from "../state/wording";
import { useReply } from "../state/work";
import { Button, More, Report } from "./basics";
import { Complaint } from "./complaints";
import { download, FileButton } from "./files";
import { HistoryList } from "./history";

/** How many of the journal's latest entries are shown at first. Each request for more doubles it. */
const FIRST_ENTRIES = 30;

type JournalProps = { file: File; call: "journal" | "flotilla_journal" };

function Entries({ file, call }: JournalProps) {
  const [wanted, setWanted] = useState(FIRST_ENTRIES);
  const { last: page, problem } = useReply([file, wanted], (signal) => ask(call, wanted, { files: [file], signal }));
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

export function Journal(props: JournalProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <More title="Journal" onToggle={setOpen}>
      {isOpen && <Entries {...props} />}
    </More>
  );
}

/** `earlierTitle` heads the list of the saves that this one has replaced. */
export function SaveTools<Action, View>({
  save,
  earlierTitle,
}: {
  save: GameSave<Action, View>;
  earlierTitle: string;
}) {
  const { earlier } = save.stored;
  const file = save.stored.file.value;
  return (
    <>
      {earlier.length > 0 && (
        <More title={earlierTitle}>
          <HistoryList entries={earlier} />
        </More>
      )}
      <div class="row tools">
        {file && <Button act={() => download(file.name, file)}>Export</Button>}
        <FileButton take={(chosen) => save.import(chosen)}>Import</FileButton>
      </div>
    </>
  );
}
