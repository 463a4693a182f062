// The evening's attacks, with a running total of tons.

import type { StoredFight } from "../../engine";
import { Button, Card } from "../../parts/basics";
import { addMissingBoats, convoy, evening, strikeOut, total } from "../../state/convoy";
import { attempt } from "../../state/notices";
import { fightViews } from "../../state/session";
import { count } from "../../state/wording";
import { useReply } from "../../state/work";
import { BoatLines } from "./boats";

async function show(listed: StoredFight): Promise<void> {
  // A copy, so that the result is scrolled to even if it is the one that is showing.
  const fight = { ...listed };
  await fightViews.get(fight);
  convoy.showFight(fight);
}

export function Evening() {
  const attacks = evening.items.value;
  useReply([attacks.length], addMissingBoats);
  if (attacks.length === 0) return null;
  const fresh = (
    <Button kind="quiet" act={() => strikeOut("all", "A new evening has begun.")}>
      New evening
    </Button>
  );
  let running = 0;
  const lines = attacks.map((one, number) => {
    running += one.tons;
    return (
      <li key={number}>
        <button type="button" class="entry" onClick={() => attempt(() => show(one.fight))}>
          <span class="number">{number + 1}</span>
          <span>
            {one.verdict}
            <BoatLines boats={one.boats ?? []} />
            <small>{one.summary}</small>
          </span>
          <b>{count(running)} t</b>
        </button>
        <Button
          kind="quiet"
          label={`Strike out attack ${number + 1}`}
          act={() => strikeOut(number, `Attack ${number + 1} is struck out.`)}
        >
          ×
        </Button>
      </li>
    );
  });
  return (
    <Card title="The evening" tools={fresh}>
      <dl class="tally">
        {[
          ["Tons", count(total(attacks, "tons"))],
          ["Ships", count(total(attacks, "ships"))],
          ["Attacks", attacks.length],
        ].map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <ol class="entries">{lines.reverse()}</ol>
    </Card>
  );
}
