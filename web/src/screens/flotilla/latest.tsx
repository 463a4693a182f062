// What the last order did: an attack's result in large type, or a few lines of news.

import { useState } from "preact/hooks";
import type { FlotillaView } from "../../engine";
import { Button, Card, More, Report, useScrollIntoView } from "../../parts/basics";
import { BoatTable } from "../../parts/boats";
import { count } from "../../state/wording";
import { Correction } from "./results";

export function LatestOrder({ view, file }: { view: FlotillaView; file: File }) {
  const { latest, news, log } = view;
  const scrolled = useScrollIntoView<HTMLDivElement>(latest && file);
  const [isCorrecting, setCorrecting] = useState(false);
  return (
    <div ref={scrolled} class="sight">
      {latest && (
        <Card title="Result" kind="result">
          <div role="status">
            <p class="headline" key={latest.number}>
              <b>{count(latest.tons)}</b> <span>Tons</span>
            </p>
            <p>{latest.remarks.join(" ")}</p>
          </div>
          <BoatTable boats={latest.boats} />
          <More title={`Attack ${latest.number}, ${latest.date}`}>
            <p class="aside">{latest.summary}</p>
            {log && <Report html={log} />}
          </More>
          <Button act={() => setCorrecting(true)}>Correct this result</Button>
          {isCorrecting && <Correction attack={latest} close={() => setCorrecting(false)} />}
        </Card>
      )}
      <div role="status">{news && <Report html={news} kind="news" />}</div>
    </div>
  );
}
