// StratCon: one call, the campaign, or a MekHQ save.

import { dismiss } from "../../state/notices";
import { route } from "../../state/route";
import { Call } from "./call";
import { Campaign } from "./campaign";
import { MekHq } from "./mekhq";

const PARTS = [
  { path: "reinforce", title: "One call", Part: Call },
  { path: "reinforce/campaign", title: "Campaign", Part: Campaign },
  { path: "reinforce/mekhq", title: "MekHQ", Part: MekHq },
];

export function Reinforce() {
  const Shown = PARTS.find(({ path }) => path === route.value)?.Part ?? Call;
  return (
    <>
      <nav class="parts" aria-label="Reinforce">
        {PARTS.map(({ path, title, Part }) => (
          <a key={path} href={`#/${path}`} aria-current={Part === Shown ? "page" : undefined} onClick={dismiss}>
            {title}
          </a>
        ))}
      </nav>
      <Shown />
    </>
  );
}
