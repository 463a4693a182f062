// Each boat's own tons, ships and fate.

import type { BoatRecord } from "../../engine";
import { TableHead } from "../../parts/basics";
import { count, plural } from "../../state/wording";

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
            <td class={boat.fate === "sunk" ? "bad" : boat.promoted ? "good" : ""}>{boat.fate_text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The same for an entry in a list, where a table may not stand. */
export function BoatLines({ boats }: { boats: BoatRecord[] }) {
  return (
    <>
      {boats.map(({ name, tons, ships_sunk, fate_text }, number) => (
        <small key={number}>
          <b>{name}:</b> {count(tons)} t, {plural(ships_sunk, "ship")}. {fate_text}.
        </small>
      ))}
    </>
  );
}
