// Runs the engine's calls, one at a time, off the page's thread.

import { call, initSync } from "./built/engine.js";
import type { FileInfo } from "./types";

export type Job = { module: WebAssembly.Module; name: string; ask: string; files: File[]; infos: FileInfo[] };

export type WorkerMessage =
  | { is: "progress"; share: number }
  | { is: "reply"; json: string; made: Blob }
  | { is: "problem"; json: string }
  | { is: "crash" };

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read from a file is slow to start, so the engine's small ones are served from a larger one. */
const BLOCK_BYTES = 1 << 22;
const PROGRESS_MS = 80;

const send = (message: WorkerMessage) => postMessage(message);

function reader(files: File[]) {
  let block = { file: -1, at: 0, bytes: new Uint8Array() };
  return (file: number, at: number, buffer: Uint8Array): number => {
    if (file !== block.file || at < block.at || at >= block.at + block.bytes.length) {
      try {
        const part = files[file]?.slice(at, at + BLOCK_BYTES) ?? new Blob();
        block = { file, at, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) };
      } catch {
        // The engine says that the file has changed or gone.
        return 0;
      }
    }
    const bytes = block.bytes.subarray(at - block.at, at - block.at + buffer.length);
    buffer.set(bytes);
    return bytes.length;
  };
}

// The engine's later parts would be streamed, which needs a host that knows WebAssembly's media type.
WebAssembly.instantiateStreaming = async (source, imports) =>
  WebAssembly.instantiate(await (await source).arrayBuffer(), imports);

// A WebAssembly trap (a panic, or no memory) does not reject the call's promise, so it is caught here.
for (const name of ["error", "unhandledrejection"]) self.addEventListener(name, () => send({ is: "crash" }));

self.onmessage = async ({ data: { module, name, ask, files, infos } }: MessageEvent<Job>) => {
  let made = new Blob();
  let lastProgressAt = performance.now();
  const host = {
    read: reader(files),
    give(bytes: Uint8Array<ArrayBuffer>) {
      made = new Blob([bytes]);
    },
    progress(share: number) {
      if (performance.now() - lastProgressAt < PROGRESS_MS) return;
      lastProgressAt = performance.now();
      send({ is: "progress", share });
    },
  };
  Object.assign(self, { host });
  try {
    initSync({ module });
    const json = await call(name, ask, JSON.stringify(infos));
    send({ is: "reply", json, made });
  } catch (thrown) {
    send(typeof thrown === "string" ? { is: "problem", json: thrown } : { is: "crash" });
  }
};
