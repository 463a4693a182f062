// Hooks for what the engine works out.

import { useEffect, useRef, useState } from "preact/hooks";
import { type Problem, problemOf } from "../engine";
import { attempt, isCancelled } from "./notices";

export type Reply<T> = { value?: T; problem?: Problem };

/** Asks again whenever `about` changes. The last value stays meanwhile, so that nothing flickers. */
export function useReply<T>(about: unknown[], work: (signal: AbortSignal) => Promise<T> | null | undefined): Reply<T> {
  const [reply, setReply] = useState<Reply<T>>({});
  useEffect(() => {
    const stop = new AbortController();
    Promise.resolve(work(stop.signal)).then(
      (value) => stop.signal.aborted || setReply({ value: value ?? undefined }),
      (thrown) => stop.signal.aborted || setReply({ problem: problemOf(thrown) }),
    );
    return () => stop.abort();
  }, [...about]);
  return reply;
}

/** Work whose refusal is shown beside its fields, and not as a notice. */
export function useRefusal(): [Problem | undefined, (work: () => unknown) => Promise<void>] {
  const [problem, setProblem] = useState<Problem>();
  const run = async (work: () => unknown) => {
    setProblem(undefined);
    try {
      await work();
    } catch (thrown) {
      if (!isCancelled(thrown)) setProblem(problemOf(thrown));
    }
  };
  return [problem, run];
}

export type Task = {
  /** How much is done, while it runs. */
  share: number | undefined;
  run: (work: (options: { signal: AbortSignal; progress: (share: number) => void }) => unknown) => Promise<boolean>;
  cancel: () => void;
};

/** Work that a player starts, and may cancel. */
export function useTask(): Task {
  const [share, setShare] = useState<number>();
  const running = useRef<AbortController | null>(null);
  const run: Task["run"] = async (work) => {
    running.current?.abort();
    const stop = new AbortController();
    running.current = stop;
    setShare(0);
    const isDone = await attempt(() => work({ signal: stop.signal, progress: setShare }));
    if (running.current === stop) setShare(undefined);
    return isDone;
  };
  return { share, run, cancel: () => running.current?.abort() };
}
