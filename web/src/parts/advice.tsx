// Advice on a set-up: a side's aim, the search for its card, and what can be done with that.

import { type AdviceView, ask, type PlayerView, type SetupSummary } from "../engine";
import { AIMS, PLAY_BY, useAdvice, withEntry } from "../state/advice";
import { same } from "../state/json";
import { go, PRINT } from "../state/route";
import type { FightSession } from "../state/session";
import { Button, Card, Progress, Report } from "./basics";
import { Complaint } from "./complaints";
import { download } from "./files";
import { Choice, LateText, Stepper } from "./inputs";

type SideProps = { session: FightSession; player: PlayerView };

/** The aim is part of the set-up, so the odds, the fights and the advice all follow it. */
function AimField({ session, player: { side, aim }, examples }: SideProps & { examples: string[] }) {
  const set = async (typed: string) => {
    const withAim = () => withEntry(session.now.setup, AIMS, side, typed.trim() || undefined);
    await ask("check", withAim());
    session.put({ setup: withAim() });
  };
  const help = `Such as ${examples.map((example) => `“${example}”`).join(" or ")}. Empty it for the usual aim.`;
  return <LateText key={side} label="Aim" kind="wide" takesKeys value={aim} set={set} help={help} />;
}

function Found({ session, player: { side, label, card }, found }: SideProps & { found: AdviceView }) {
  const playBy = () =>
    session.replace(
      { setup: withEntry(session.now.setup, PLAY_BY, side, found.card) },
      `${label}: the card is in play.`,
    );
  const isInPlay = same(card, found.card);
  return (
    <>
      <Report html={found.report} kind="advice" />
      <div class="row tools">
        <Button act={playBy} disabled={isInPlay}>
          {isInPlay ? "This card is in play" : "Play by this card"}
        </Button>
        <Button act={() => go(`${PRINT}/${session.game}`)}>Print</Button>
        <Button act={() => download("card.html", new Blob([found.page]))}>Download the page</Button>
        <Button act={() => download("card.json", new Blob([found.json]))}>Download the card</Button>
      </div>
    </>
  );
}

type Props = { session: FightSession; summary: SetupSummary | undefined };

/** Nothing, for a game with no choices. */
export function AdviceCard({ session, summary }: Props) {
  const players = summary?.players ?? [];
  const advice = useAdvice(
    session,
    players.map(({ side }) => side),
  );
  const player = players.find(({ side }) => side === advice.side);
  if (!summary || !player) return null;
  const [usual, most] = summary.card_lines;
  const isAboutLines = advice.problem?.key === "lines";
  return (
    <Card title="Advice">
      <p class="aside">Finds the best play, and puts it on a card of a few lines.</p>
      <div class="fields">
        {players.length > 1 && (
          <Choice
            label="Advice for"
            options={players.map(({ side, label }) => [side, label])}
            value={player.side}
            set={(side) => advice.set({ side })}
          />
        )}
        <AimField session={session} player={player} examples={summary.example_aims} />
        <Stepper
          label="Most lines"
          value={advice.lines}
          set={(lines) => advice.set({ lines })}
          usual={String(usual)}
          least={1}
          most={most}
          problem={isAboutLines ? advice.problem : undefined}
        />
        <div class="row field-button">
          <Button act={advice.start} disabled={advice.share !== undefined || Boolean(advice.value)}>
            Advise
          </Button>
        </div>
      </div>
      <Progress share={advice.share} cancel={advice.cancel} label="Searching" />
      <Complaint problem={isAboutLines ? undefined : advice.problem} />
      {advice.value && <Found session={session} player={player} found={advice.value} />}
    </Card>
  );
}
