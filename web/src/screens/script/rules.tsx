// A game's script, which is out of sight until it is asked for or has an error.

import type { Problem, ScriptForm } from "../../engine";
import { Button, Card } from "../../parts/basics";
import { download } from "../../parts/files";
import { isEditing, isKept, keepScript, script, titleOf } from "../../state/script";
import type { Mark } from "./codemirror";
import { Editor } from "./editor";

function marksOf(form: ScriptForm | undefined, problem: Problem | undefined): Mark[] {
  const warnings = form?.warnings.map(
    ([line, column, message]): Mark => ({ line, column, message, severity: "warning" }),
  );
  if (!problem?.place) return warnings ?? [];
  const [line, column] = problem.place;
  const message = [problem.cause, problem.hint].filter(Boolean).join("; ");
  return [{ line, column, message, severity: "error" }, ...(warnings ?? [])];
}

export function Rules({ form, problem }: { form: ScriptForm | undefined; problem: Problem | undefined }) {
  const marks = marksOf(form, problem);
  const hasError = Boolean(problem?.place);
  const write = (typed: string, deleted: number) => {
    // It stays open once the error is mended.
    isEditing.value = true;
    script.write(typed, deleted);
  };
  const turn = () => {
    isEditing.value = !isEditing.value;
  };
  const toggle = (
    <Button kind="quiet" act={turn} disabled={hasError}>
      {isEditing.value || hasError ? "Hide the script" : "Show the script"}
    </Button>
  );
  return (
    <Card title="Its rules" tools={toggle}>
      {(isEditing.value || hasError) && (
        <>
          <Editor text={script.text} set={write} marks={marks} />
          <div class="row tools">
            <Button act={() => keepScript(script.text)} disabled={isKept(script.text)}>
              Keep a copy
            </Button>
            <Button act={() => download(`${titleOf(script.text)}.rhai`, new Blob([script.text]))}>Download</Button>
          </div>
        </>
      )}
    </Card>
  );
}
