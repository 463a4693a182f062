// Each boat's own tons, ships and fate.

import type { BoatRecord } from "../engine";
import { count } from "../state/wording";
import { TableHead } from "./basics";

function toneOf({ fate, promoted }: BoatRecord): string {
  if (fate === "sunk") return "bad";
  const isHarmed = fate === "damaged" || fate === "returning";
  return promoted && !isHarmed ? "good" : "";
}

export function BoatTable({ boats }: { boats: BoatRecord[] }) {
  return (
    <table class="losses boats" aria-label="Boat by boat">
      <TableHead headings={["Boat", "Tons", "Ships", "Fate"]} />
      <tbody>
        {boats.map((boat, number) => (
          <tr key={number}>
            <th scope="row">{boat.name}</th>
            <td>{count(boat.tons)}</td>
            <td>{boat.ships_sunk}</td>
            <td class={toneOf(boat)}>{boat.fate_text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
