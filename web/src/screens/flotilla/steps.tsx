// An attack that waits for the player's roll, or for an order between rounds.

import { type AttackPlan, ask } from "../../engine";
import { Actions, Button, Card, More, Report, useScrollIntoView } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Answers, useAnswer } from "../../state/answers";
import { enterAttack, FLOTILLA, flotilla, underWay } from "../../state/flotilla";
import { offerToRestore, undoable } from "../../state/history";
import { joined } from "../../state/wording";

const questions = new Answers((plan: AttackPlan, options) => {
  const file = flotilla.stored.file.peek();
  return ask("flotilla_question", plan, { ...options, files: file ? [file] : [] }).then((question) => ({ question }));
});

const snapshot = undoable<AttackPlan>({
  name: "flotilla-attack",
  screen: FLOTILLA,
  state: underWay,
  describe: ({ boats }) => `An unfinished attack by ${joined(boats)}`,
  displacedBy: () => underWay.value ?? undefined,
  restore: (plan) => {
    underWay.value = plan;
  },
});

/** Keeps the plan until it has its next answer, or enters its attack if that is over. */
export async function proceed(plan: AttackPlan): Promise<void> {
  const from = underWay.value;
  const { question } = await questions.get(plan);
  // Another answer has been given in the meantime.
  if (underWay.value !== from) return;
  if (question) underWay.value = plan;
  else await enter(plan);
}

/** The plan is put away first, so that a page which is closed meanwhile cannot enter it twice. */
async function enter(plan: AttackPlan): Promise<void> {
  const from = underWay.value;
  underWay.value = null;
  await enterAttack({ do: "attack", plan }).catch((thrown) => {
    underWay.value = from;
    throw thrown;
  });
}

function discard(plan: AttackPlan): void {
  underWay.value = null;
  offerToRestore("The attack is discarded.", [snapshot(plan)]);
}

export function Steps({ plan }: { plan: AttackPlan }) {
  const { value, problem } = useAnswer(questions, plan);
  const question = value?.question;
  const scrolled = useScrollIntoView<HTMLDivElement>(plan);
  const answer = (step: string) => proceed({ ...plan, steps: [...plan.steps, step] });
  const asked = question && (
    <>
      <p class="situation" role="status">
        {question.text}
      </p>
      <div class="faces">
        {question.faces.map((face) => (
          <Button key={face} repeats act={() => answer(face)}>
            {face}
          </Button>
        ))}
      </div>
    </>
  );
  const [usual, ...others] = question?.others ?? [];
  return (
    <div ref={scrolled} class="sight steps">
      <Card title={`The attack by ${joined(plan.boats)}`} kind="narrow">
        <Complaint problem={problem} />
        <div class="row">
          {others.map(([step, label]) => (
            <Button key={step} act={() => answer(step)}>
              {label}
            </Button>
          ))}
          {value && !question && <Button act={() => enter(plan)}>Enter its result</Button>}
          <Button kind="quiet" act={() => discard(plan)}>
            Discard the attack
          </Button>
        </div>
        {question && <Report html={question.news} />}
        <More title="Log">{question && <Report html={question.log} />}</More>
      </Card>
      <Actions above={asked}>
        <Button act={() => proceed({ ...plan, steps: plan.steps.slice(0, -1) })} disabled={plan.steps.length === 0}>
          Undo
        </Button>
        {usual && (
          <Button kind="main" repeats act={() => answer(usual[0])}>
            {usual[1]}
          </Button>
        )}
      </Actions>
    </div>
  );
}
