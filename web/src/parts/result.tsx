// A fight's outcome in large type, or the choice that it waits for, and its log.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { FightView, OpenChoiceView } from "../engine";
import { useAnswer } from "../state/answers";
import { beforeFirstAnswer, endsWithAnswer } from "../state/orders";
import { type FightSession, fightViews } from "../state/session";
import type { Reply } from "../state/work";
import { Button, Card, More, Report, useScrollIntoView, Warnings } from "./basics";
import { Complaint } from "./complaints";
import { LateText } from "./inputs";
import { LinkButton } from "./scenario";

export const useFightView = (session: FightSession): Reply<FightView> => useAnswer(fightViews, session.now.fight);

export function seedIn(words: string): number {
  if (!/^\s*\d{1,15}\s*$/.test(words)) throw new Error("A seed is a whole number, of up to 15 digits.");
  return Number(words);
}

/** The same seed and set-up give the same fight, here and in the command. */
export function Seed({ session }: { session: FightSession }) {
  const { fight } = session.now;
  if (!fight) return null;
  const reseed = (words: string) => {
    const seed = seedIn(words);
    return session.revise(
      // The player's choices were answers to other rolls.
      ({ fight }) => ({ seed, orders: beforeFirstAnswer(fight.orders) }),
      () => `It is fought again with seed ${seed}.`,
    );
  };
  return (
    <div class="row seed">
      <LateText label="Seed" value={String(fight.seed)} set={reseed} keys="numeric" />
      <LinkButton session={session} subject="fight" />
    </div>
  );
}

/** It lies over the card, so that the form below stays where it is. */
function OldMark({ session }: { session: FightSession }) {
  const setup = session.now.fight?.setup;
  const goBack = () => session.replace({ setup }, "The set-up is that of the result again.");
  return (
    <p class="old-mark">
      <span>
        <b>Old result.</b> The set-up has changed.
      </span>
      <Button kind="quiet" act={goBack}>
        Change it back
      </Button>
    </p>
  );
}

function OpenChoice({ session, fought, open }: { session: FightSession; fought: FightView; open: OpenChoiceView }) {
  const { side, question, situation } = open.choice;
  const news = useRef<HTMLDivElement>(null);
  // If the news is long, its end is what the choice is about.
  useEffect(() => {
    news.current?.closest(".sight")?.scrollIntoView({ block: "start" });
    news.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [open]);
  return (
    <Card title="Your choice" kind={`result ${session.isFightOld ? "old" : ""}`}>
      {session.isFightOld && <OldMark session={session} />}
      <Warnings of={fought.warnings} />
      <div ref={news} aria-live="polite">
        <Report html={open.news} />
        {situation && <p class="situation">{situation}</p>}
        <div>
          <span class="unseen">
            {side}: {question}
          </span>
        </div>
      </div>
      <More title="Log">
        <Report html={fought.log} />
      </More>
      <More title="Seed and link">
        <Seed session={session} />
      </More>
      <div class="row tools">
        <Button kind="quiet" act={() => session.replace({ fight: null }, "The fight is discarded.")}>
          Discard the fight
        </Button>
      </div>
    </Card>
  );
}

function Costs({ session, html }: { session: FightSession; html: string }) {
  return (
    <div class="item">
      <h3>What your choices cost</h3>
      <Report html={html} kind="costs" />
      {endsWithAnswer(session.now.fight?.orders ?? []) && (
        <Button act={() => session.undoOrder()}>Undo the last choice</Button>
      )}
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
  const scrolled = useScrollIntoView<HTMLDivElement>(!fought?.open_choice && session.now.fight);
  const [first, ...others] = fought?.outcome ?? [];
  return (
    <div ref={scrolled} class="sight">
      <Complaint problem={problem} />
      {fought?.open_choice && <OpenChoice session={session} fought={fought} open={fought.open_choice} />}
      {fought && first && (
        <Card title="Result" kind={`result ${session.isFightOld ? "old" : ""}`}>
          {session.isFightOld && <OldMark session={session} />}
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
          {fought.costs && <Costs session={session} html={fought.costs} />}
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
