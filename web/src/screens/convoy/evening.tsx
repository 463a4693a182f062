// The evening's attacks, with a running total of tons.

import type { StoredFight } from "../../engine";
import { Button, Card, count } from "../../parts/basics";
import { addMissingBoats, evening, keepOnly, total } from "../../state/evening";
import { useReply } from "../../state/work";
import { BoatLines } from "./boats";

export function Evening({ show }: { show: (fight: StoredFight) => void }) {
  const attacks = evening.value;
  useReply([attacks.length], addMissingBoats);
  if (attacks.length === 0) return null;
  const fresh = (
    <Button kind="quiet" act={() => keepOnly([], "A new evening has begun.")}>
      New evening
    </Button>
  );
  let running = 0;
  const lines = attacks.map((one, number) => {
    running += one.tons;
    return (
      <li key={number}>
        <button type="button" class="entry" onClick={() => show({ ...one.fight })}>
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
          act={() => keepOnly(attacks.toSpliced(number, 1), `Attack ${number + 1} is struck out.`)}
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
          ["Tons", count(total("tons"))],
          ["Ships", count(total("ships"))],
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
