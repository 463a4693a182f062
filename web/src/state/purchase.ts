// Questions about a set-up's armies: the best for the money, and the balance of the kinds.

import { type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type ArmyRequest, type ArmyView, ask, type JsonValue, problemOf } from "../engine";
import { same } from "./json";
import type { FightSession } from "./session";
import type { Reply } from "./work";

type Question = { call: "buy" | "balance"; request: ArmyRequest };
type PurchaseState = {
  /** What is being worked out. */
  asked?: Question;
  answer?: Reply<ArmyView> & { to: Question };
};

/** By game. They outlast a visit to another screen, but not the page. */
const states = new Map<string, { state: Signal<PurchaseState>; draft: Signal<JsonValue> }>();

export function purchaseStateOf({ game }: FightSession): { state: Signal<PurchaseState>; draft: Signal<JsonValue> } {
  const own = states.get(game) ?? { state: signal({}), draft: signal({}) };
  states.set(game, own);
  return own;
}

export type Purchase = Reply<ArmyView> & {
  start: () => void;
  /** How much is done, while it is worked out. */
  share?: number;
  cancel: () => void;
};

/** Any change to the question drops its answer, or stops the work on it. */
export function usePurchase(session: FightSession, question: Question): Purchase {
  const { state } = purchaseStateOf(session);
  const { asked, answer } = state.value;
  const running = same(asked, question) ? asked : undefined;
  const [share, setShare] = useState(0);
  useEffect(() => {
    if (!running) return;
    const stop = new AbortController();
    const settle = (reply: Reply<ArmyView>) => {
      if (!stop.signal.aborted) state.value = { answer: { ...reply, to: running } };
    };
    setShare(0);
    ask(running.call, running.request, { signal: stop.signal, progress: setShare }).then(
      (value) => settle({ value }),
      (thrown) => settle({ problem: problemOf(thrown) }),
    );
    return () => stop.abort();
  }, [running]);
  const put = (to: Question | undefined) => {
    state.value = { asked: to };
  };
  return {
    ...(!running && same(answer?.to, question) ? answer : {}),
    start: () => put(question),
    share: running && share,
    cancel: () => put(undefined),
  };
}
