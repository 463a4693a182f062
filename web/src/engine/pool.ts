// The engine's workers. A call keeps nothing, so any worker will do, and ending one loses nothing.

import address from "./built/engine_bg.wasm?url";
import type { Problem } from "./types";
import type { Job, Word } from "./worker";

/** Bad input, as the engine words it. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.whole);
  }
}

export type Options = { files?: File[]; signal?: AbortSignal; progress?: (share: number) => void };
type Done = { json: string; made: Blob };

/** A cancelled call that ends this soon leaves its worker for the next. */
const GRACE_MS = 200;
const MOST_IDLE = 3;
/** A worker never gives memory back, so one that has handled this many bytes is ended. */
const HEAVY = 20e6;

const idle: Worker[] = [];

// Not streamed, since that needs a host that knows WebAssembly's media type.
const module = await fetch(address)
  .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
  .catch((cause) => {
    throw new Error(`The engine could not be loaded. Go online and reload, or try a newer browser. (${cause})`);
  });

export function run(name: string, ask: string, { files = [], signal, progress }: Options): Promise<Done> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    let ending: number | undefined;
    const cancel = () => {
      ending = window.setTimeout(() => {
        worker.onmessage = null;
        worker.terminate();
      }, GRACE_MS);
      reject(signal?.reason);
    };
    const hear = (word: Word) => {
      if (word.is === "progress") return signal?.aborted || progress?.(word.share);
      clearTimeout(ending);
      signal?.removeEventListener("abort", cancel);
      const bytes = files.reduce((sum, file) => sum + file.size, word.is === "reply" ? word.made.size : 0);
      if (word.is === "crash" || bytes > HEAVY || idle.length >= MOST_IDLE) worker.terminate();
      else idle.push(worker);
      if (word.is === "reply") resolve(word);
      else if (word.is === "problem") reject(new Refusal(JSON.parse(word.json)));
      else
        reject(
          new Error(
            "The engine stopped: it is short of memory, or a part of it could not be fetched. Try a smaller job, or go online and reload.",
          ),
        );
    };
    signal?.addEventListener("abort", cancel);
    worker.onmessage = ({ data }: MessageEvent<Word>) => hear(data);
    worker.onerror = () => hear({ is: "crash" });
    worker.postMessage({ module, name, ask, files } satisfies Job);
  });
}
