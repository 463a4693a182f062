// The convoy's columns, as they stood after each round.

import { useState } from "preact/hooks";
import type { Board } from "../../engine";
import { More } from "../../parts/basics";
import { Choice } from "../../parts/inputs";

export function Columns({ boards }: { boards: Board[] }) {
  const [chosen, choose] = useState("");
  const board = boards.find((one) => one.title === chosen) ?? boards.at(-1);
  return (
    <More title="The convoy's columns">
      {boards.length > 1 && (
        <Choice
          label="As it stood"
          value={board?.title ?? ""}
          set={choose}
          options={boards.map(({ title }) => [title, title])}
        />
      )}
      <div class="sea">
        {board?.panels.map((panel) => (
          <div key={panel.name}>
            <h3>{panel.name}</h3>
            <ul>
              {panel.counters.map(({ name, figure, state, tone, is_own }, number) => (
                <li key={number} class={`counter ${name ? tone : "down"} ${is_own ? "own" : ""}`}>
                  {name || <span class="unseen">Face down</span>}
                  <b>{figure}</b>
                  {state && <em>{state}</em>}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </More>
  );
}
