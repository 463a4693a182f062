// Hooks for what the engine works out.

import { useEffect, useRef, useState } from "preact/hooks";
import { type Problem, problemOf } from "../engine";
import { attempt, isCancelled } from "./notices";

/** How long an answer stays once its question has changed. Most new ones come sooner, so nothing flickers. */
const GRACE_MS = 300;

export type Reply<T> = {
  value?: T;
  problem?: Problem;
  /** The latest value, which may be the answer to an earlier question. */
  last?: T;
};

/** Asks again whenever `about` changes. */
export function useReply<T>(about: unknown[], work: (signal: AbortSignal) => Promise<T> | null | undefined): Reply<T> {
  const [reply, setReply] = useState<Reply<T>>({});
  useEffect(() => {
    const stop = new AbortController();
    const expiry = setTimeout(() => setReply(({ last }) => ({ last })), GRACE_MS);
    const settle = (next: Reply<T>) => {
      clearTimeout(expiry);
      if (!stop.signal.aborted) setReply(({ last }) => ({ last, ...next }));
    };
    Promise.resolve(work(stop.signal)).then(
      (value) => settle({ value: value ?? undefined, last: value ?? undefined }),
      (thrown) => settle({ problem: problemOf(thrown) }),
    );
    return () => {
      clearTimeout(expiry);
      stop.abort();
    };
  }, [...about]);
  return reply;
}

/** A problem with what a player has just asked for. It is scrolled into view, unlike one that comes as they type. */
export type Refusal = Problem & { isRefusal?: true };

export const refusalOf = (thrown: unknown): Refusal | undefined =>
  isCancelled(thrown) ? undefined : { ...problemOf(thrown), isRefusal: true };

/** Work whose refusal is shown beside its fields, and not as a notice. The refusal goes when `about` changes. */
export function useRefusal(about: unknown[] = []): [Refusal | undefined, (work: () => unknown) => Promise<boolean>] {
  const [refusal, setRefusal] = useState<Refusal>();
  useEffect(() => setRefusal(undefined), [...about]);
  const run = async (work: () => unknown) => {
    setRefusal(undefined);
    try {
      await work();
      return true;
    } catch (thrown) {
      setRefusal(refusalOf(thrown));
      return false;
    }
  };
  return [refusal, run];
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

/** The value as it stood at the last pause in its changes. */
export function usePaused<T>(value: T, pauseMs: number): T {
  const [paused, setPaused] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(value), pauseMs);
    return () => clearTimeout(timer);
  }, [value]);
  return pauseMs > 0 ? paused : value;
}
