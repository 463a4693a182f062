// Odds in stages: a few trials at once, and then ten times as many, and again.

import { useEffect, useState } from "preact/hooks";
import { ask, type OddsRequest, type OddsView, type Problem, problemOf } from "../engine";
import type { SessionState } from "./session";

const FEWEST = 1_000;
const USUAL = 100_000;
const MOST = 100_000_000;
/** A set-up's odds are always the same, whatever fight was last rolled. */
const SEED = 1;

export type Odds = {
  answer?: OddsView;
  trials?: number;
  problem?: Problem;
  /** How much of the next stage is done, while one runs. */
  share?: number;
  stop: () => void;
  addTrials?: () => void;
};

type Stage = { about: string; answer?: OddsView; trials?: number; problem?: Problem };

type Subject = Omit<OddsRequest, "trials" | "bins" | "waits_for_exact">;

export function beforeFirstRoll({ setup, pinned }: SessionState): Subject {
  return { fight: { setup, seed: SEED, orders: [] }, other: pinned, is_begun: false };
}

export function useOdds(subject: Subject): Odds {
  const about = JSON.stringify(subject);
  const [done, setDone] = useState<Stage>({ about: "" });
  const [wanted, setWanted] = useState({ about, trials: USUAL });
  const [share, setShare] = useState(0);
  const reached = done.about === about ? (done.trials ?? 0) : 0;
  const isSettled = done.about === about && Boolean(done.problem || done.answer?.is_exact);
  const next =
    !isSettled && reached < (wanted.about === about ? wanted.trials : USUAL) ? Math.max(FEWEST, 10 * reached) : 0;

  useEffect(() => {
    if (!next) return;
    const stop = new AbortController();
    setShare(0);
    ask(
      "odds",
      // The first stage shows something at once, and the second waits for exact odds.
      { ...subject, trials: next, waits_for_exact: next === 10 * FEWEST, bins: innerWidth < 1100 ? 10 : 24 },
      { signal: stop.signal, progress: setShare },
    ).then(
      (answer) => stop.signal.aborted || setDone({ about, answer, trials: next }),
      (thrown) => stop.signal.aborted || setDone({ about, problem: problemOf(thrown) }),
    );
    return () => stop.abort();
  }, [about, next]);

  return {
    // Another set-up's odds stay only until this one's first stage is in.
    ...(done.about === about || next ? done : {}),
    share: next ? share : undefined,
    stop: () => setWanted({ about, trials: reached }),
    addTrials:
      next || isSettled || reached >= MOST
        ? undefined
        : () => setWanted({ about, trials: Math.max(USUAL, 10 * reached) }),
  };
}
