// A dialog in which some keys are changed, and then sent as one order.

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Form, JsonValue } from "../../engine";
import { Button, More, type Parent } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { draftModel, Fields } from "../../parts/form";
import { Dialog } from "../../parts/overlays";
import { at, entries, text } from "../../state/json";
import { useRefusal } from "../../state/work";

type Props = Parent & {
  title: string;
  form: Form;
  moreTitle: string;
  /** The values in force. A null is a key that is left out. */
  keys: JsonValue;
  /** The values that the form opens with, beside those. */
  suggested?: Record<string, string>;
  /** Is given the dotted keys that have changed, each with its new text. */
  save: (changes: Record<string, string>) => Promise<void>;
  close: () => void;
};

export function KeysDialog({ title, form, moreTitle, keys, suggested = {}, save, close, children }: Props) {
  const given = useMemo(() => Object.fromEntries(entries(keys).filter(([, value]) => value !== null)), []);
  const draft = useMemo(() => signal<JsonValue>({ ...given, ...suggested }), []);
  const [refusal, run] = useRefusal([draft.value]);
  const fields = [...form.main, ...form.more];
  const valueIn = (values: JsonValue, key: string) => text(at(values, key.split(".")));
  const send = async () => {
    const keysChanged = fields.map(({ key }) => key).filter((key) => valueIn(draft.value, key) !== valueIn(given, key));
    if (keysChanged.length > 0)
      await save(Object.fromEntries(keysChanged.map((key) => [key, valueIn(draft.value, key)])));
    close();
  };
  const model = draftModel(draft, refusal);
  return (
    <Dialog title={title} close={close}>
      <Fields fields={form.main} model={model} />
      <More title={moreTitle}>
        <Fields fields={form.more} model={model} />
      </More>
      <div class="foot">
        {!fields.some(({ key }) => key === refusal?.key) && <Complaint problem={refusal} />}
        <div class="row">
          {children}
          <Button kind="main" act={() => run(send)}>
            Save
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
