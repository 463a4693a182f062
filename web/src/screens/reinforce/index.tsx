// StratCon: one call, the campaign, or a MekHQ save.

import { PartTabs } from "../../parts/basics";
import { route } from "../../state/route";
import { Call } from "./call";
import { Campaign } from "./campaign";
import { MekHq } from "./mekhq";

const CALL = { path: "reinforce", title: "One call", Part: Call };
const PARTS = [
  CALL,
  { path: "reinforce/campaign", title: "Campaign", Part: Campaign },
  { path: "reinforce/mekhq", title: "MekHQ", Part: MekHq },
];

export function Reinforce() {
  const shown = PARTS.find(({ path }) => path === route.value) ?? CALL;
  return (
    <>
      <PartTabs label="Reinforce" parts={PARTS.map(({ path, title }) => [path, title])} shown={shown.path} />
      <shown.Part />
    </>
  );
}
