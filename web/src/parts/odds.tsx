// Odds: in brief beside the main button, and in full on a card.

import { ask, type OddsView } from "../engine";
import type { Odds } from "../state/odds";
import { causeOf } from "../state/problems";
import type { FightSession } from "../state/session";
import { count } from "../state/wording";
import { Button, Card, More, Progress, Report, Warnings } from "./basics";
import { ComplaintPointer } from "./complaints";
import { download } from "./files";
import { LateText } from "./inputs";

function Summary({ answer }: { answer: OddsView }) {
  if (answer.chances.length === 0) return <p class="brief">{answer.expected}</p>;
  const chances = answer.chances
    .map(([word, chance, text], number) => ({ word, chance, text, hue: `series${number % 6}` }))
    .filter(({ chance }) => chance > 0);
  return (
    <div class="chances">
      <div class="band" aria-hidden="true">
        {chances.map(({ word, chance, hue }) => (
          <i key={word} class={hue} style={{ flexGrow: 100 * chance }} />
        ))}
      </div>
      <p class="brief">
        {chances.map(({ word, text, hue }) => (
          <span key={word} class={`key ${hue}`}>
            {word} <b>{text}</b>
          </span>
        ))}
        {answer.second_chance && (
          <span class="second-chance">
            {answer.second_chance[0]} <b>{answer.second_chance[1]}</b>
          </span>
        )}
      </p>
    </div>
  );
}

/** For the action bar, which is always in view: the odds in a line, or what is wrong, and Cancel while they are slow. */
export function Chances({ odds: { answer, problem, isOld, share, stop } }: { odds: Odds }) {
  return (
    <div class="outlook">
      <div class={isOld ? "outdated" : ""}>
        {problem && <ComplaintPointer problem={problem} />}
        {answer?.left_out && <p class="brief">{answer.left_out}</p>}
        {answer && <Summary answer={answer} />}
      </div>
      <Progress share={share} cancel={stop} label="Trials" />
    </div>
  );
}

function Pinning({ session, canPin }: { session: FightSession; canPin: boolean }) {
  const { setup, pinned } = session.now;
  if (!pinned) {
    return (
      <Button act={() => session.put({ pinned: setup })} disabled={!canPin}>
        Pin to compare
      </Button>
    );
  }
  return (
    <>
      <Button act={() => session.replace({ pinned: null }, "The set-up is unpinned.")}>Unpin</Button>
      <Button act={() => session.swapWithPinned()}>Swap</Button>
    </>
  );
}

function Downloads({ answer, disabled }: { answer: OddsView; disabled: boolean }) {
  const json = () => download("odds.json", new Blob([JSON.stringify(answer.json, null, 2)]));
  const csv = async () => download("odds.csv", new Blob([await ask("spreadsheet", answer.sheet)]));
  return (
    <div class="row">
      <Button kind="quiet" act={json} disabled={disabled}>
        Download these figures
      </Button>
      <Button kind="quiet" act={csv} disabled={disabled}>
        Download for a spreadsheet
      </Button>
    </div>
  );
}

function Given({ odds: { answer, given, setGiven, givenProblem, isOld } }: { odds: Odds }) {
  return (
    <More title="Count only some fights">
      <LateText
        label="Given that"
        kind="wide"
        takesKeys
        value={given}
        set={(typed) => setGiven(typed.trim())}
        help={answer && `Such as ${answer.example}. Join conditions with “and”.`}
        problem={isOld ? undefined : givenProblem}
      />
    </More>
  );
}

function basisOf({ answer, trials = 0, isOld }: Odds): string {
  if (isOld) return "Working…";
  return answer?.is_exact ? "Exact" : `${count(trials)} trials`;
}

/** With a session, its set-up can be pinned and compared with the next. */
export function OddsCard({ odds, session, title = "Odds" }: { odds: Odds; session?: FightSession; title?: string }) {
  const { answer, isOld, pinnedProblem, addTrials } = odds;
  const isPinned = Boolean(session?.now.pinned);
  const pinnedFault =
    pinnedProblem && `The pinned set-up is left out. ${causeOf(pinnedProblem)}. Swap to mend it, or Unpin.`;
  return (
    <Card title={isPinned ? "Side by side" : title} tools={answer && <span class="tag">{basisOf(odds)}</span>}>
      <div class="row">
        {session && <Pinning session={session} canPin={Boolean(answer)} />}
        {!answer?.is_exact && (
          <Button act={() => addTrials?.()} disabled={!addTrials}>
            More trials
          </Button>
        )}
      </div>
      {isPinned && <p class="aside">Change the set-up to compare it with the pinned one.</p>}
      <Warnings of={[isPinned && pinnedFault]} />
      <Given odds={odds} />
      {answer && (
        <>
          <Report html={answer.report} kind={isOld ? "outdated" : ""} />
          <Downloads answer={answer} disabled={isOld} />
        </>
      )}
    </Card>
  );
}
