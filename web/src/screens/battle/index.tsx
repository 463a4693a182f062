// The Fantasy Map Generator's game: one battle, a war, years of wars, or a game master's own changes.

import { PartTabs } from "../../parts/basics";
import { route } from "../../state/route";
import { ByHand } from "../war/by-hand";
import { History } from "../war/history";
import { War } from "../war/war";
import { OneBattle } from "./one-battle";

const BATTLE = { path: "battle", title: "One battle", Part: OneBattle };
const PARTS = [
  BATTLE,
  { path: "battle/war", title: "War", Part: War },
  { path: "battle/history", title: "Past", Part: History },
  { path: "battle/hand", title: "By hand", Part: ByHand },
];

export function Battle() {
  const shown = PARTS.find(({ path }) => path === route.value) ?? BATTLE;
  return (
    <>
      <PartTabs label="Battle" parts={PARTS.map(({ path, title }) => [path, title])} shown={shown.path} />
      <shown.Part />
    </>
  );
}
