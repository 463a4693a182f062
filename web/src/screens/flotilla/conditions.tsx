// The flotilla's date, and the keys that hold for every attack.

import { useState } from "preact/hooks";
import type { FlotillaView, Form } from "../../engine";
import { Button, Card } from "../../parts/basics";
import { flotilla } from "../../state/flotilla";
import { KeysDialog } from "./keys";

export function Conditions({ view, form }: { view: FlotillaView; form: Form }) {
  const [isChanging, setChanging] = useState(false);
  return (
    <Card title="Date and rules">
      <p>{view.conditions}</p>
      <div class="row">
        <Button act={() => flotilla.order({ do: "advance", days: 7 })}>A week on</Button>
        <Button act={() => setChanging(true)}>Change them</Button>
      </div>
      {isChanging && (
        <KeysDialog
          title="Change the date and rules"
          form={form}
          moreTitle="Doctrine"
          keys={view.keys}
          save={(keys) => flotilla.order({ do: "set", keys })}
          close={() => setChanging(false)}
        />
      )}
    </Card>
  );
}
