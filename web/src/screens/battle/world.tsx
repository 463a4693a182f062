// The card for the open map, and what it says of the battle's tie to that map.

import type { MapRegiments } from "../../engine";
import { Button, Card, Warnings } from "../../parts/basics";
import { download } from "../../parts/files";
import { MapOpener } from "../../parts/map-opener";
import { causeOf } from "../../state/problems";
import { plural } from "../../state/wording";
import { world } from "../../state/world";
import { type MapTie, madeUpNote, picking, repairMap } from "./map";
import { Picking } from "./picker";

/** What the player must know before fighting, if they expect the result to reach a map. */
export function tieWarning(tie: MapTie | undefined): string | undefined {
  switch (tie?.is) {
    case "map closed":
      return "These regiments' map is not open, so the result cannot be written into the map.";
    case "unwritable": {
      const cause = causeOf(tie.problem);
      return cause.includes("written") ? `${cause}.` : `${cause}, so the result cannot be written into the map.`;
    }
    case "writable":
      return madeUpNote(tie);
  }
}

export function pickRegiments(): void {
  picking.value = {};
}

export function World({ map, tie }: { map: MapRegiments | undefined; tie: MapTie | undefined }) {
  const file = world.file.value;
  return (
    <Card title={map?.name ?? "Your world"}>
      <p class="aside">
        {map
          ? `${file?.name}: ${plural(map.regiments.length, "regiment")}`
          : "Fight the regiments of a Fantasy Map Generator world, or build armies below."}
      </p>
      <Warnings of={map?.warnings} />
      <div class="row">
        {map && <Button act={pickRegiments}>Pick regiments</Button>}
        <MapOpener after={pickRegiments} />
        {file && <Button act={() => download(file.name, file)}>Download it</Button>}
        {file && <Button act={() => world.replace(() => null, "The map is put away.")}>Put it away</Button>}
        {map?.has_changed_line_ends && <Button act={repairMap}>Mend the line ends</Button>}
      </div>
      <Warnings
        of={[tie?.is === "own armies" && "The armies below are not from this map. Pick regiments to fight on it."]}
      />
      {picking.value && map && <Picking key={map} map={map} />}
    </Card>
  );
}
