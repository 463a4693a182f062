// Opening a map, or the sample one.

import { make } from "../engine";
import { copyOf } from "../state/files";
import { useTask } from "../state/work";
import { mapRegiments, world } from "../state/world";
import { Button, Progress } from "./basics";
import { FileButton } from "./files";

export function MapOpener({ after, hasSample }: { after?: () => void; hasSample?: boolean }) {
  const task = useTask();
  const open = (chosen: File) =>
    task.run(async (options) => {
      // It is read before it is copied, since the engine refuses one that is too large.
      const regiments = await mapRegiments.get(chosen, options);
      const copy = await copyOf(chosen);
      mapRegiments.set(copy, regiments);
      await world.replace(() => copy, `The map is now ${chosen.name}.`);
      after?.();
    });
  const openSample = async () => open(new File([(await make("sample_map", null)).made], "sample.map"));
  return (
    <>
      <FileButton take={open}>Open a .map</FileButton>
      {hasSample && <Button act={openSample}>Try the sample world</Button>}
      <Progress share={task.share} cancel={task.cancel} label="Opening the map" />
    </>
  );
}
