// The engine's workers. A worker keeps only a cache between calls, so any worker will do, and ending one loses no work.

import address from "./built/engine_bg.wasm?url";
import type { FileInfo, Problem } from "./types";
import type { Job, WorkerMessage } from "./worker";

/** Bad input, as the engine words it. */
export class InputError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

class EngineCrash extends Error {
  constructor() {
    super(
      "The engine stopped: it is short of memory, or a part of it could not be fetched. Try a smaller job, or go online and reload.",
    );
  }
}

export type Options = { files?: File[]; signal?: AbortSignal; progress?: (share: number) => void };
type RawReply = { json: string; made: Blob };

/** A cancelled call that ends this soon leaves its worker for the next. */
const GRACE_MS = 200;
const MOST_IDLE = 3;
/** A worker never gives memory back, so it is ended, with its cache, after a call with this many bytes of files. */
const MOST_BYTES_HANDLED = 20e6;

/** The last one is used first, since its cache is the likeliest to help. */
const idle: Worker[] = [];

const fileIds = new WeakMap<File, number>();
let filesSeen = 0;

/** A `File` never changes, so a worker's cache can know one by an id. Two files may share a name, a size and a date. */
function infoOf(file: File): FileInfo {
  const id = fileIds.get(file) ?? filesSeen++;
  fileIds.set(file, id);
  return { id, name: file.name, size: file.size };
}

// Not streamed, since that needs a host that knows WebAssembly's media type.
const module = await fetch(address)
  .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
  .catch((cause) => {
    throw new Error(`The engine could not be loaded. Go online and reload, or try a newer browser. (${cause})`);
  });

const newWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** A call that crashes is made once more, since the fault may be the browser's: see docs/architecture.md. */
export async function run(name: string, ask: string, options: Options): Promise<RawReply> {
  options.signal?.throwIfAborted();
  try {
    return await runIn(idle.pop() ?? newWorker(), name, ask, options);
  } catch (thrown) {
    if (!(thrown instanceof EngineCrash)) throw thrown;
    options.signal?.throwIfAborted();
    return runIn(newWorker(), name, ask, options);
  }
}

function runIn(worker: Worker, name: string, ask: string, { files = [], signal, progress }: Options) {
  return new Promise<RawReply>((resolve, reject) => {
    let ending: number | undefined;
    const cancel = () => {
      ending = window.setTimeout(() => {
        worker.onmessage = null;
        worker.terminate();
      }, GRACE_MS);
      reject(signal?.reason);
    };
    const receive = (message: WorkerMessage) => {
      if (message.is === "progress") return signal?.aborted || progress?.(message.share);
      clearTimeout(ending);
      signal?.removeEventListener("abort", cancel);
      const bytes = files.reduce((sum, file) => sum + file.size, message.is === "reply" ? message.made.size : 0);
      if (message.is === "crash" || bytes > MOST_BYTES_HANDLED || idle.length >= MOST_IDLE) worker.terminate();
      else idle.push(worker);
      if (message.is === "reply") resolve(message);
      else if (message.is === "problem") reject(new InputError(JSON.parse(message.json)));
      else reject(new EngineCrash());
    };
    signal?.addEventListener("abort", cancel);
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => receive(data);
    worker.onerror = () => receive({ is: "crash" });
    worker.postMessage({ module, name, ask, files, infos: files.map(infoOf) } satisfies Job);
  });
}
