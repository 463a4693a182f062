// A player's own game: its script, a form of its inputs, its odds, and a fight.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type JsonValue, type Problem, type ScriptForm } from "../../engine";
import { Actions, Button, Card, Progress } from "../../parts/basics";
import { download } from "../../parts/files";
import { Fields, type FormModel } from "../../parts/form";
import { Chances, OddsCard } from "../../parts/odds";
import { Result } from "../../parts/result";
import { ScenarioTools } from "../../parts/scenario";
import { at, changed, entries, same } from "../../state/json";
import { beforeFirstRoll, useOdds } from "../../state/odds";
import { go } from "../../state/route";
import { script } from "../../state/session";
import { change, NO_FILTERS } from "../../state/tables";
import { useReply, useTask } from "../../state/work";
import type { Mark } from "./codemirror";
import { Editor } from "./editor";
import { SavedScripts, titleOf } from "./saved";

const TYPING_MS = 400;

/** The value as it stood at the last pause in its changes. */
function usePaused<T>(value: T): T {
  const [paused, setPaused] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return paused;
}

const isArmy = (value: JsonValue | undefined) => value?.constructor === Object;

/** The set-up without values for inputs that the script no longer declares. */
function pruned(setup: JsonValue, usual: JsonValue | undefined, kept: string[] = []): JsonValue {
  if (!isArmy(setup)) return setup;
  const known = entries(setup).filter(([key]) => kept.includes(key) || at(usual, [key]) !== undefined);
  return Object.fromEntries(known.map(([key, value]) => [key, pruned(value, at(usual, [key]))]));
}

function Inputs({ form, problem }: { form: ScriptForm; problem: Problem | undefined }) {
  // An army is set whole, so its usual counts stand in until one is changed.
  const armies = Object.fromEntries(entries(form.usual).filter(([, usual]) => isArmy(usual)));
  const setup = { ...armies, ...Object.fromEntries(entries(script.now.setup)) };
  const model: FormModel = {
    setup,
    problem,
    edit: (path, to) => script.edit(path.slice(0, 1), at(changed(setup, path, to), path.slice(0, 1))),
  };
  return (
    <>
      {form.groups.map(({ title, fields }) => (
        <fieldset class="item" key={fields[0]?.key} aria-label={title || "Inputs"}>
          {title && <h3>{title}</h3>}
          <Fields fields={fields} model={model} />
        </fieldset>
      ))}
    </>
  );
}

function marksOf(form: ScriptForm | undefined, problem: Problem | undefined): Mark[] {
  const warnings = form?.warnings.map(
    ([line, column, message]): Mark => ({ line, column, message, severity: "warning" }),
  );
  if (!problem?.place) return warnings ?? [];
  const [line, column] = problem.place;
  const message = [problem.cause, problem.hint].filter(Boolean).join("; ");
  return [{ line, column, message, severity: "error" }, ...(warnings ?? [])];
}

function toTables(): void {
  change({ source: "setup:script", ...NO_FILTERS });
  go("tables");
}

export function Script() {
  const text = usePaused(script.text);
  const { value: form, problem } = useReply([text], async (signal) => {
    const form = await ask("form", text, { signal });
    const setup = pruned(script.now.setup, form.usual, ["game", "version", "title", "script"]);
    if (script.text === text && !same(setup, script.now.setup)) script.put({ setup });
    return form;
  });
  // The inputs stay while an error is corrected, or the editor below them would jump.
  const inputs = useRef(form);
  inputs.current = form ?? inputs.current;
  const odds = useOdds(beforeFirstRoll(usePaused(script.now)));
  const task = useTask();
  const above = (
    <>
      <Chances odds={odds} />
      <Progress share={task.share} cancel={task.cancel} label="Fighting" />
    </>
  );
  return (
    <div class="spread even">
      <div class="lead">
        <Result session={script} isLogOpen />
      </div>
      <div class="setup">
        <Card title={form?.title ?? titleOf(text)} tools={<SavedScripts />}>
          {inputs.current && <Inputs form={inputs.current} problem={odds.problem} />}
          <ScenarioTools session={script} />
        </Card>
        <Card title="Its rules">
          <Editor
            text={script.text}
            set={(typed) => script.edit(["script"], typed)}
            marks={marksOf(form, problem ?? odds.problem)}
          />
          <div class="row tools">
            <Button act={() => script.keep()} disabled={script.isKept}>
              Keep a copy
            </Button>
            <Button act={() => download(`${titleOf(script.text)}.rhai`, new Blob([script.text]))}>Download</Button>
            <Button act={toTables}>Make tables</Button>
          </div>
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} session={script} />
      </div>
      <Actions above={above}>
        <Button
          kind="main"
          act={() => task.run((options) => script.begin(["run"], options))}
          disabled={Boolean(problem)}
        >
          Fight
        </Button>
      </Actions>
    </div>
  );
}
