// The odds in a player's own MekHQ campaign. The save is read, and never kept.

import { signal } from "@preact/signals";
import { ask, type Options } from "../../engine";
import { Card, Progress, Report } from "../../parts/basics";
import { FileButton } from "../../parts/files";
import { Text } from "../../parts/inputs";
import { useTask } from "../../state/work";

const advice = signal<{ file: File; settings: string; html: string } | undefined>();

async function read(file: File, settings: string, options?: Options): Promise<void> {
  const words = settings.split(/[\s,;]+/).filter((word) => word && word !== "--set");
  advice.value = { file, settings, html: await ask("mekhq", words, { ...options, files: [file] }) };
}

export function MekHq() {
  const task = useTask();
  const shown = advice.value;
  return (
    <Card title="Your MekHQ campaign">
      <p class="aside">Ranks your forces for each open scenario. The save is only read, and stays on this device.</p>
      <FileButton take={(file) => task.run((options) => read(file, "", options))} large>
        Open a save (.cpnx or .cpnx.gz)
      </FileButton>
      <Progress share={task.share} cancel={task.cancel} label="Reading the save" />
      {shown && (
        <>
          <Text
            label="What if"
            usual="rules=current administration=6"
            value={shown.settings}
            set={(settings) => read(shown.file, settings)}
            late
          />
          <Report html={shown.html} />
        </>
      )}
    </Card>
  );
}
