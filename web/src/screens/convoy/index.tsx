// Steel Wolves: one attack, or a flotilla that keeps the score.

import { PartTabs } from "../../parts/basics";
import { FLOTILLA } from "../../state/flotilla";
import { route } from "../../state/route";
import { Flotilla } from "../flotilla";
import { OneAttack } from "./attack";

const ONE_ATTACK = "convoy";

export function Convoy() {
  const isFlotilla = route.value === FLOTILLA;
  const parts: [string, string][] = [
    [ONE_ATTACK, "One attack"],
    [FLOTILLA, "Flotilla"],
  ];
  return (
    <>
      <PartTabs label="Convoy" parts={parts} shown={isFlotilla ? FLOTILLA : ONE_ATTACK} />
      {isFlotilla ? <Flotilla /> : <OneAttack />}
    </>
  );
}
