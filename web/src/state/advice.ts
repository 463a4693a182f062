// Advice on a set-up, and the aims and cards that a set-up holds for its sides.

import { type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type AdviceView, ask, type CardRequest, type JsonValue, problemOf } from "../engine";
import { at, changed, entries, same } from "./json";
import type { FightSession } from "./session";
import type { Reply } from "./work";

/** The keys of a set-up whose values are tables by side. */
export const AIMS = "aims";
export const PLAY_BY = "play_by";

/** The set-up with a side's aim or card replaced, or removed if `to` is undefined. No empty table is left. */
export function withEntry(setup: JsonValue, key: string, side: string, to: JsonValue | undefined): JsonValue {
  if (to === undefined && at(setup, [key, side]) === undefined) return setup;
  const table = changed(at(setup, [key]), [side], to);
  return changed(setup, [key], entries(table).length > 0 ? table : undefined);
}

type AdviceState = {
  side?: string;
  lines: string;
  /** What is being worked out. */
  asked?: CardRequest;
  answer?: Reply<AdviceView> & { to: CardRequest };
};

/** By game. They outlast a visit to another screen, but not the page. */
const states = new Map<string, Signal<AdviceState>>();

function stateOf({ game }: FightSession): Signal<AdviceState> {
  const state = states.get(game) ?? signal<AdviceState>({ lines: "" });
  states.set(game, state);
  return state;
}

/** The side's own card is left out, so the advice still holds once it is played by. */
const requestFor = (session: FightSession, side: string): CardRequest => ({
  setup: withEntry(session.now.setup, PLAY_BY, side, undefined),
  side,
  lines: stateOf(session).value.lines,
});

/** The last advice, if it is for the set-up as it is now. */
export function currentAdvice(session: FightSession): AdviceView | undefined {
  const { answer } = stateOf(session).value;
  return answer && same(answer.to, requestFor(session, answer.to.side)) ? answer.value : undefined;
}

export type Advice = Reply<AdviceView> & {
  side: string;
  lines: string;
  set: (some: { side?: string; lines?: string }) => void;
  start: () => void;
  /** How much is done, while it is worked out. */
  share?: number;
  cancel: () => void;
};

/** Advice for one of these sides. Any change to the question drops its answer, or stops the work on it. */
export function useAdvice(session: FightSession, sides: string[]): Advice {
  const state = stateOf(session);
  const put = (some: Partial<AdviceState>) => {
    state.value = { ...state.value, ...some };
  };
  const { lines, asked, answer } = state.value;
  const side = sides.find((one) => one === state.value.side) ?? sides[0] ?? "";
  const request = requestFor(session, side);
  const running = same(asked, request) ? asked : undefined;
  const [share, setShare] = useState(0);

  useEffect(() => {
    if (!running) return;
    const stop = new AbortController();
    const settle = (reply: Reply<AdviceView>) =>
      stop.signal.aborted || put({ asked: undefined, answer: { ...reply, to: running } });
    setShare(0);
    ask("advise", running, { signal: stop.signal, progress: setShare }).then(
      (value) => settle({ value }),
      (thrown) => settle({ problem: problemOf(thrown) }),
    );
    return () => stop.abort();
  }, [running]);

  return {
    ...(!running && same(answer?.to, request) ? answer : {}),
    side,
    lines,
    set: put,
    start: () => put({ asked: requestFor(session, side) }),
    share: running && share,
    cancel: () => put({ asked: undefined }),
  };
}
