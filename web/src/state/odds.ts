// Odds in stages: a few trials at once, and then ten times as many, and again.

import { useEffect, useState } from "preact/hooks";
import { ask, type OddsRequest, type OddsView, type Options, type Problem, problemOf } from "../engine";
import type { SessionState } from "./session";
import { usePaused } from "./work";
import { isWar, mapWidth, onMap } from "./world";

const FIGHT_TRIALS = { fewest: 1_000, usual: 100_000, most: 100_000_000 };
const WAR_TRIALS = { fewest: 100, usual: 1_000, most: 100_000 };
/** A set-up's odds are always the same, whatever fight was last rolled. */
const SEED = 1;
/** Work that takes longer than this shows its progress, and can be cancelled. */
const SLOW_MS = 600;

type Stage = {
  answer?: OddsView;
  trials?: number;
  problem?: Problem;
  /** Why the pinned set-up is not in the answer. */
  pinnedProblem?: Problem;
  /** Why the answer counts every fight, although a condition was given. */
  givenProblem?: Problem;
};

export type Odds = Stage & {
  /** Whether the answer is for an earlier set-up. It then only keeps its room on the screen. */
  isOld: boolean;
  /** How much of the next stage is done, while a slow one runs. */
  share?: number;
  stop: () => void;
  addTrials?: () => void;
  /** What a fight must meet to be counted, as it was typed. */
  given: string;
  setGiven: (given: string) => void;
};

type Question = Omit<OddsRequest, "trials" | "bins" | "waits_for_exact">;
type Subject = Omit<Question, "given" | "too_large">;

export function beforeFirstRoll({ setup, pinned }: SessionState): Subject {
  return { fight: { setup, seed: SEED, orders: [] }, other: pinned, is_begun: false };
}

const askOdds = (odds: OddsRequest, options: Options): Promise<OddsView> =>
  isWar(odds.fight.setup) ? ask("war_odds", { odds, width: mapWidth() }, onMap(options)) : ask("odds", odds, options);

async function runStage(question: Question, trials: number, options: Options): Promise<Stage> {
  // The first stage shows something at once, and the second waits for exact odds.
  const waits_for_exact = trials === 10 * FIGHT_TRIALS.fewest;
  const request = { ...question, trials, waits_for_exact, bins: innerWidth < 1100 ? 10 : 24 };
  try {
    return { answer: await askOdds(request, options), trials };
  } catch (thrown) {
    if (question.given) {
      // A condition that is mistyped or too rare must not stop the fight.
      const all = await runStage({ ...question, given: "" }, trials, options);
      if (all.problem) return all;
      if (!all.pinnedProblem) return { ...all, givenProblem: problemOf(thrown) };
    }
    if (question.other === null) return { problem: problemOf(thrown) };
    // A fault in the pinned set-up must not stop the one on the screen.
    const alone = await runStage({ ...question, other: null, too_large: [] }, trials, options);
    return alone.problem ? alone : { ...alone, pinnedProblem: problemOf(thrown) };
  }
}

/** With `pauseMs`, the work waits for that long a pause in the subject's changes. None is done unless it `isWanted`. */
export function useOdds(subject: Subject, pauseMs = 0, isWanted = true): Odds {
  const { fewest, usual, most } = isWar(subject.fight.setup) ? WAR_TRIALS : FIGHT_TRIALS;
  const [given, setGiven] = useState("");
  const about = JSON.stringify([subject, given]);
  const [done, setDone] = useState<Stage & { about: string }>({ about: "" });
  const [wanted, setWanted] = useState({ about, trials: usual });
  const [share, setShare] = useState(0);
  const isOld = done.about !== about;
  const reached = isOld ? 0 : (done.trials ?? 0);
  const isSettled = !isOld && Boolean(done.problem || done.answer?.is_exact);
  const goal = wanted.about === about ? wanted.trials : usual;
  const next = isWanted && !isSettled && reached < goal ? Math.max(fewest, 10 * reached) : 0;
  const isReady = usePaused(about, pauseMs) === about;
  const isSlow = usePaused(about, pauseMs + SLOW_MS) === about;

  useEffect(() => {
    if (!next || !isReady) return;
    const stop = new AbortController();
    setShare(0);
    // An answer without the pinned set-up says nothing of a solve of both.
    const too_large = (!isOld && !done.pinnedProblem && done.answer?.too_large) || [];
    runStage({ ...subject, given, too_large }, next, { signal: stop.signal, progress: setShare }).then(
      (stage) => stop.signal.aborted || setDone({ ...stage, about }),
    );
    return () => stop.abort();
  }, [about, next, isReady]);

  return {
    // Once the work is cancelled, nothing will take an old answer's place.
    ...(isOld && !next ? {} : done),
    isOld,
    given,
    setGiven,
    share: next && isSlow ? share : undefined,
    stop: () => setWanted({ about, trials: reached }),
    addTrials:
      next || isSettled || reached >= most
        ? undefined
        : () => setWanted({ about, trials: Math.max(usual, 10 * reached) }),
  };
}
