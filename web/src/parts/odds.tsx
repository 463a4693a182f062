// Odds: in brief beside the main button, and in full on a card.

import { ask } from "../engine";
import type { Odds } from "../state/odds";
import type { FightSession } from "../state/session";
import { Button, Card, count, ProblemMessage, Progress, Report } from "./basics";
import { download } from "./files";

export function Chances({ odds: { answer, problem } }: { odds: Odds }) {
  if (problem) return <ProblemMessage problem={problem} />;
  if (!answer) return null;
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
      </p>
    </div>
  );
}

/** With a session, its set-up can be pinned and compared with the next. */
export function OddsCard({ odds, session, title = "Odds" }: { odds: Odds; session?: FightSession; title?: string }) {
  const { answer, trials, share, stop, addTrials } = odds;
  const { setup = null, pinned = null } = session?.now ?? {};
  const basis = answer && <span class="tag">{answer.is_exact ? "Exact" : `${count(trials ?? 0)} trials`}</span>;
  return (
    <Card title={pinned ? "Side by side" : title} tools={basis}>
      <div class="row">
        {session && !pinned && (
          <Button act={() => session.put({ pinned: setup })} disabled={!answer}>
            Pin to compare
          </Button>
        )}
        {session && pinned && (
          <>
            <Button act={() => session.put({ pinned: null })}>Unpin</Button>
            <Button act={() => session.put({ pinned: setup, setup: pinned })}>Swap</Button>
          </>
        )}
        {addTrials && <Button act={addTrials}>More trials</Button>}
        <Progress share={share} cancel={stop} label="Trials" />
      </div>
      {pinned && <p class="aside">Change the set-up to compare it with the pinned one.</p>}
      {answer && (
        <>
          <Report html={answer.report} />
          <div class="row">
            <Button kind="quiet" act={() => download("odds.json", new Blob([JSON.stringify(answer.json, null, 2)]))}>
              Download these figures
            </Button>
            <Button
              kind="quiet"
              act={async () => download("odds.csv", new Blob([await ask("spreadsheet", answer.sheet)]))}
            >
              Download for a spreadsheet
            </Button>
          </div>
        </>
      )}
    </Card>
  );
}
