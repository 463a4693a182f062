// A Steel Wolves flotilla: tap its boats, and attack.

import { useState } from "preact/hooks";
import { ask, type FlotillaForms, type FlotillaView } from "../../engine";
import { Actions, Button, Card } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { useAnswer } from "../../state/answers";
import { chosenBoats, enterAttack, flotilla, planOf, underWay } from "../../state/flotilla";
import { at, text } from "../../state/json";
import { joined } from "../../state/wording";
import { useReply } from "../../state/work";
import { Conditions } from "./conditions";
import { LatestOrder } from "./latest";
import { Diary, FlotillaFile, NewFlotilla, Records } from "./records";
import { Roster } from "./roster";
import { Steps } from "./steps";
import { OtherWays } from "./ways";

type Props = { view: FlotillaView; file: File; forms: FlotillaForms };

function Playing({ view, file, forms }: Props) {
  const [isChoosingWay, setChoosingWay] = useState(false);
  // An order, an undo or another tab may have put a chosen boat out of action.
  const boats = chosenBoats.value.filter((name) => view.boats.some((boat) => boat.name === name && boat.can_attack));
  const plan = planOf(view, boats);
  const chosenTarget = plan.keys.target || text(at(view.keys, ["target"]));
  const target = forms.targets.find(([word]) => word === chosenTarget)?.[1];
  const hasNone = boats.length === 0;
  return (
    <div class="spread">
      <div class="lead">
        <LatestOrder view={view} file={file} />
      </div>
      <div class="setup">
        <Roster view={view} forms={forms} chosen={boats} />
      </div>
      <div class="rest">
        <Conditions view={view} form={forms.standing} />
        <Diary view={view} file={file} />
        <Records file={file} />
      </div>
      {isChoosingWay && <OtherWays plan={plan} close={() => setChoosingWay(false)} />}
      <Actions
        above={<p class="brief">{hasNone ? "Tap the boats that attack." : `${joined(boats)} against ${target}`}</p>}
      >
        <Button act={() => flotilla.order({ do: "undo" })} disabled={!view.can_undo}>
          Undo
        </Button>
        <Button act={() => setChoosingWay(true)} disabled={hasNone}>
          Other ways
        </Button>
        <Button kind="main" act={() => enterAttack({ do: "attack", plan })} disabled={hasNone}>
          Attack
        </Button>
      </Actions>
    </div>
  );
}

export function Flotilla() {
  const file = flotilla.stored.file.value;
  const { value: view, problem } = useAnswer(flotilla.views, file);
  const { value: forms, problem: formsProblem } = useReply([], (signal) => ask("flotilla_forms", null, { signal }));
  if (formsProblem) return <Complaint problem={formsProblem} />;
  if (file && view && underWay.value) return <Steps plan={underWay.value} />;
  // Whatever is half entered for one flotilla must not be sent to the next.
  if (file && view && forms)
    return <Playing key={flotilla.stored.earlier[0]?.id} view={view} file={file} forms={forms} />;
  if (file !== null && !problem) return null;
  return (
    <Card title="A new flotilla" kind="narrow">
      <Complaint problem={problem} />
      <p class="aside">
        Your boats keep their damage, their promotions and their tonnage from one attack to the next. The flotilla is
        saved in this browser after every order.
      </p>
      <NewFlotilla />
      <FlotillaFile />
    </Card>
  );
}
