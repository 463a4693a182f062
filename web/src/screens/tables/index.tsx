// Dice tables: make them, and then roll on them.

import { PartTabs } from "../../parts/basics";
import { isFormShowing, MAKING, ROLLING, tables } from "../../state/tables";
import { Maker } from "./maker";
import { Rolling } from "./rolling";

const PARTS: [string, string][] = [
  [ROLLING, "Your tables"],
  [MAKING, "Make tables"],
];

export function Tables() {
  const file = tables.file.value;
  if (file === undefined) return null;
  return (
    <>
      {file && <PartTabs label="Tables" parts={PARTS} shown={isFormShowing() ? MAKING : ROLLING} />}
      {file && !isFormShowing() ? <Rolling key={file} file={file} /> : <Maker />}
    </>
  );
}
