// The cards that a set-up's sides play by.

import type { Problem, SetupSummary } from "../engine";
import { AIMS, PLAY_BY, withEntry } from "../state/advice";
import { at, changed } from "../state/json";
import type { FightSession } from "../state/session";
import { Button } from "./basics";
import { Complaint } from "./complaints";

const NOUNS = new Map([
  [AIMS, "aims"],
  [PLAY_BY, "cards"],
]);

/** A change to the set-up, or to its script, may leave an aim or a card that the game refuses. */
function Refused({ session, problem }: { session: FightSession; problem: Problem | undefined }) {
  const key = problem?.key?.split(".")[0] ?? "";
  const noun = NOUNS.get(key);
  if (!noun || at(session.now.setup, [key]) === undefined) return null;
  const remove = () =>
    session.replace({ setup: changed(session.now.setup, [key], undefined) }, `The ${noun} are removed.`);
  return (
    <div class="item">
      <Complaint problem={problem} />
      <Button act={remove}>Remove the {noun}</Button>
    </div>
  );
}

type Props = { session: FightSession; summary: SetupSummary | undefined; problem: Problem | undefined };

export function CardsInPlay({ session, summary, problem }: Props) {
  const remove = (side: string) =>
    session.replace({ setup: withEntry(session.now.setup, PLAY_BY, side, undefined) }, "The card is removed.");
  return (
    <>
      {summary?.players.map(
        ({ side, label, card }) =>
          card && (
            <fieldset class="item" key={side} aria-label={`${label}: the card in play`}>
              <h3>{label}: the card in play</h3>
              <ol class="card-lines">
                {card.map((line, number) => (
                  <li key={number}>{line}</li>
                ))}
              </ol>
              <Button kind="quiet" act={() => remove(side)}>
                Remove this card
              </Button>
            </fieldset>
          ),
      )}
      <Refused session={session} problem={problem} />
    </>
  );
}
