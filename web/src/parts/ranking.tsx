// "What should I do?": the options from where a fight stands, best first. A tap on one carries it out.

import { useState } from "preact/hooks";
import { ask, type ChoiceView, type StoredFight } from "../engine";
import type { FightSession } from "../state/session";
import { useReply } from "../state/work";
import { Button, Progress } from "./basics";
import { Complaint } from "./complaints";
import { Choice } from "./inputs";
import { Dialog } from "./overlays";

export const RANKING_TITLE = "What should I do?";

export function Ranking({ choice, take }: { choice: ChoiceView; take: (orders: string[]) => unknown }) {
  const ranked = choice.ranking.flatMap((index) => choice.options[index] ?? []);
  return (
    <>
      <p>
        <b>{choice.question}</b> {choice.situation}
      </p>
      <ol class="ranking">
        {ranked.map(({ name, worth, remark, orders }, rank) => (
          <li key={rank}>
            <Button act={() => take(orders)}>
              <span>
                {name} <small>{remark}</small>
              </span>{" "}
              <b>{worth}</b>
            </Button>
          </li>
        ))}
      </ol>
      <p class="aside">{choice.notes.join(" ")} Tap an option to take it.</p>
    </>
  );
}

type Props = { session: FightSession; fight: StoredFight };

function RolloutDialog({ session, fight, close }: Props & { close: () => void }) {
  const [side, setSide] = useState<string | null>(null);
  const [share, progress] = useState(0);
  const { value, last, problem } = useReply([fight, side], (signal) => {
    progress(0);
    return ask("rank", { fight, side }, { signal, progress });
  });
  const take = (orders: string[]) => {
    close();
    return session.takeOption(fight, orders, ({ is_over }) => (is_over ? "That has ended the fight." : undefined));
  };
  const ranked = side === null || value?.side === side ? value : undefined;
  return (
    <Dialog title={RANKING_TITLE} close={close}>
      {last && last.sides.length > 1 && (
        <Choice label="Advice for" options={last.sides} value={side ?? last.side} set={setSide} />
      )}
      <Complaint problem={problem} />
      <Progress share={ranked || problem ? undefined : share} cancel={close} label="Trying each option" />
      {ranked?.choice && <Ranking choice={ranked.choice} take={take} />}
      {ranked && !ranked.choice && <p>This side has nothing to choose just now, or has no aim.</p>}
    </Dialog>
  );
}

/** For a fight that stands between two rounds. */
export function RankingButton({ session, fight }: Props) {
  const [askedIn, setAskedIn] = useState<StoredFight>();
  return (
    <>
      {/* It reads the fight at the tap, since finishing some typing may first have changed that. */}
      <Button act={() => setAskedIn(session.now.fight ?? undefined)}>{RANKING_TITLE}</Button>
      {askedIn === fight && <RolloutDialog session={session} fight={fight} close={() => setAskedIn(undefined)} />}
    </>
  );
}
