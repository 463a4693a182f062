// What every screen about a whole world shares: the need for a map, and what can be done with a result on it.

import type { ComponentChildren } from "preact";
import { make, type Options, type StoredFight, type WorldView } from "../../engine";
import { Button, Card, type Parent, Report, Warnings } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { download } from "../../parts/files";
import { MapOpener } from "../../parts/map-opener";
import { useAnswer } from "../../state/answers";
import type { FightSession } from "../../state/session";
import { forNextWar, mapRegiments, onMap, world, worldViews } from "../../state/world";

/** Shows its children once a map is open and has been read. `purpose` says what the screen does with one. */
export function WithWorld({
  purpose,
  children,
}: {
  purpose: string;
  children: (view: WorldView) => ComponentChildren;
}) {
  const file = world.file.value;
  const { value: view, problem } = useAnswer(worldViews, file);
  if (view) return <>{children(view)}</>;
  if (file === undefined || (file && !problem)) return <p aria-busy="true">Reading the map…</p>;
  return (
    <Card title="Your world">
      <p>Open a world that was saved by Azgaar's Fantasy Map Generator, and {purpose}</p>
      <Complaint problem={problem} />
      <div class="row">
        <MapOpener hasSample />
      </div>
    </Card>
  );
}

export function WorldCard({ children }: Parent) {
  const file = world.file.value;
  const map = useAnswer(mapRegiments, file).value;
  return (
    <Card title={map?.name || "Your world"}>
      {children}
      <div class="row">
        <MapOpener />
        {file && <Button act={() => download(file.name, file)}>Download it</Button>}
      </div>
    </Card>
  );
}

export function MapCard({ view }: { view: WorldView }) {
  return (
    <WorldCard>
      <Report html={view.map} />
    </WorldCard>
  );
}

/** In place of a result whose map is not the one that is open. */
export function OtherMap({ noun, leave }: { noun: string; leave: () => unknown }) {
  return (
    <Card title={`A ${noun} on another map`}>
      <Warnings of={[`The map has changed since this ${noun} was begun, so it cannot be shown.`]} />
      <p>To see it, open its map again, or bring that back from History, at the top.</p>
      <div class="row">
        <MapOpener />
        <Button kind="main" act={leave}>
          Leave the {noun}
        </Button>
      </div>
    </Card>
  );
}

export type FileCall = "war_file" | "history_file";

const REPORTS = [
  { format: "html", extension: "html", label: "Download as a page" },
  { format: "markdown", extension: "md", label: "As Markdown" },
];

export function ReportButtons({ call, fight, name }: { call: FileCall; fight: StoredFight; name: string }) {
  return (
    <div class="row">
      {REPORTS.map(({ format, extension, label }) => (
        <Button
          key={format}
          act={async () => download(`${name}.${extension}`, (await make(call, { fight, format }, onMap())).made)}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}

async function changedMap(call: FileCall, fight: StoredFight, options: Options, file: File | null): Promise<File> {
  const { made } = await make(call, { fight, format: null }, onMap(options, file));
  return new File([made], file?.name ?? "");
}

export async function downloadMap(call: FileCall, fight: StoredFight, options: Options): Promise<void> {
  const after = await changedMap(call, fight, options, world.file.value ?? null);
  download(after.name, after);
}

/** The open map becomes the one that the session's fight leaves. One Undo brings back both. */
export function keepMap(call: FileCall, session: FightSession, options: Options): Promise<void> {
  const fight = session.now.fight as StoredFight;
  const write = async (file: File | null) => {
    const after = await changedMap(call, fight, options, file);
    if (session.now.fight !== fight) throw new Error("It changed while the map was being written. Nothing is written.");
    return after;
  };
  const moveOn = () => session.exchange({ fight: null, setup: forNextWar(session.now.setup) });
  return world.replace(write, "The map here now has the new borders.", moveOn);
}
