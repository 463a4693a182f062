// The advice for one of the campaign's battles.

import { useMemo } from "preact/hooks";
import { ask, type CampaignAction, type CampaignView, type OrderAdviceView, type OrderOptionView } from "../../engine";
import { Button } from "../../parts/basics";
import { Complaint } from "../../parts/complaints";
import { Answers, useAnswer } from "../../state/answers";
import type { Reply } from "../../state/work";

const answers = new Answers(({ file, place }: { file: File; place: string }, options) =>
  ask("order_advice", place, { ...options, files: [file] }),
);

/** It takes thousands of battles, so it is worked out only where it `isWanted`. */
export function useOrderAdvice(file: File, place: string, isWanted: boolean): Reply<OrderAdviceView> {
  return useAnswer(
    answers,
    useMemo(() => (isWanted ? { file, place } : null), [file, place, isWanted]),
  );
}

type Props = {
  advice: Reply<OrderAdviceView>;
  view: CampaignView;
  place: string;
  give: (action: CampaignAction) => unknown;
};

function orderFor(
  { force, extra_support, instant }: OrderOptionView,
  view: CampaignView,
  place: string,
): CampaignAction {
  const joined = view.scenarios.find((scenario) => scenario.place === place && scenario.forces.length > 0);
  return joined
    ? { do: "reinforce", scenario: joined.id, force, extra_support, instant }
    : { do: "deploy", force, place };
}

export function Recommendation({ advice: { value, problem }, view, place, give }: Props) {
  if (problem) return <Complaint problem={problem} />;
  const advised = value?.options.find((option) => option.is_advised);
  return (
    <div class="advised" aria-busy={!value}>
      <p>{value?.recommendation ?? "Working out the chances…"}</p>
      {advised && <Button act={() => give(orderFor(advised, view, place))}>Follow the advice</Button>}
    </div>
  );
}

/** A line for each of a force's options. */
export function Chances({ advice, force }: { advice: OrderAdviceView | undefined; force: string }) {
  const own = advice?.options.filter((option) => option.force === force) ?? [];
  return (
    <>
      {own.map(({ extras, chances, is_advised }) => (
        <small key={extras} class={is_advised ? "good" : ""}>
          {extras && `Called${extras}: `}
          {chances}
          {is_advised && ". Advised"}
        </small>
      ))}
    </>
  );
}
