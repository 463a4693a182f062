// A finished fight: its outcome in large type, and its log.

import type { ComponentChildren } from "preact";
import { ask, type FightView } from "../engine";

import type { FightSession } from "../state/session";
import { type Reply, useReply } from "../state/work";
import { Card, More, ProblemMessage, Report, useScrollIntoView, Warnings } from "./basics";
import { Text } from "./inputs";
import { LinkButton } from "./scenario";

export function useFightView({ now: { fight } }: FightSession) {
  return useReply([fight], (signal) => fight && ask("fight", fight, { signal }));
}

/** The same seed and set-up give the same fight, here and in the command. */
export function Seed({ session }: { session: FightSession }) {
  const { fight } = session.now;
  if (!fight) return null;
  const reseed = (words: string) => {
    if (!/^\s*\d{1,15}\s*$/.test(words)) throw new Error("A seed is a whole number, of up to 15 digits.");
    return session.revise(() => ({ seed: Number(words) }));
  };
  return (
    <div class="row seed">
      <Text label="Seed" value={String(fight.seed)} set={reseed} keys="numeric" late />
      <LinkButton session={session} setup={fight.setup} />
    </div>
  );
}

type Props = { session: FightSession; isLogOpen?: boolean; children?: (fought: FightView) => ComponentChildren };

export function Result(props: Props) {
  return <ResultOf {...props} view={useFightView(props.session)} />;
}

/** For a screen that needs the fight's view itself. `details` stands above the log. */
export function ResultOf({
  session,
  view: { value: fought, problem },
  isLogOpen,
  details,
  children,
}: Props & { view: Reply<FightView>; details?: ComponentChildren }) {
  const scrolled = useScrollIntoView<HTMLDivElement>(session.now.fight, Boolean(fought));
  const [first, ...others] = fought?.outcome ?? [];
  return (
    <div ref={scrolled} class="sight">
      <ProblemMessage problem={problem} />
      {fought && first && (
        <Card title="Result" kind="result">
          <div role="status">
            <p class={`headline ${first.number === null ? "words" : ""}`} key={session.now.fight?.seed}>
              <b>{first.text}</b> <span>{first.heading}</span>
            </p>
            <ul class="figures">
              {others
                .filter((figure) => figure.is_notable)
                .map((figure) => (
                  <li key={figure.name} class={figure.is_loss ? "bad" : ""}>
                    {figure.heading} <b>{figure.text}</b>
                  </li>
                ))}
            </ul>
            {fought.luck && <p>{fought.luck}</p>}
          </div>
          {details}
          <Warnings of={fought.warnings} />
          <p class="aside">{fought.summary}</p>
          <More title="Log" open={isLogOpen}>
            <Report html={fought.log} />
          </More>
          {children?.(fought)}
          <More title="Seed and link">
            <Seed session={session} />
          </More>
        </Card>
      )}
    </div>
  );
}
