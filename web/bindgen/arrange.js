// Numbers the functions of a WebAssembly file, so that those with much in common stand together: `arrange.js FILE`.
// gzip finds a repeat only within 32 kB. The numbers are written as names, for wasm-opt to put in order.

import { appendFileSync, readFileSync } from "node:fs";

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
/** Functions are compared by their runs of this many bytes. */
const RUN_BYTES = 6;
/** A run that more functions have is always at hand, and says nothing about them. */
const MOST_HOLDERS = 100;
/** The next function is the one most like the last so many bytes. */
const WINDOW_BYTES = 24_000;
/** Keeps a tiny function from winning by a run or two. */
const SMALL_HANDICAP = 20;

function functionBodies(bytes) {
  let at = 8;
  const number = () => {
    const byte = bytes[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = () => {
    const size = number();
    at += size;
    return bytes.subarray(at - size, at);
  };
  while (at < bytes.length) {
    if (bytes[at++] === CODE_SECTION) {
      number();
      return Array.from({ length: number() }, sized);
    }
    sized();
  }
  return [];
}

/** For each function, the runs that it shares with a few others. */
function sharedRuns(bodies) {
  const runs = new Map();
  const ofEach = bodies.map((body, index) => {
    const own = [];
    for (let at = 0; at + RUN_BYTES <= body.length; at++) {
      const text = body.toString("latin1", at, at + RUN_BYTES);
      if (!runs.has(text)) runs.set(text, { holders: [], inWindow: 0 });
      const run = runs.get(text);
      if (run.holders.at(-1) === index) continue;
      run.holders.push(index);
      own.push(run);
    }
    return own;
  });
  return ofEach.map((own) => own.filter(({ holders }) => holders.length > 1 && holders.length <= MOST_HOLDERS));
}

/** The functions' indexes. Each is the one with the greatest share of its runs in the window before it. */
function arrange(bodies) {
  const runs = sharedRuns(bodies);
  const found = bodies.map(() => 0);
  const share = (index) => found[index] / (runs[index].length + SMALL_HANDICAP);
  const count = (index, change) => {
    for (const run of runs[index]) {
      const was = run.inWindow > 0;
      run.inWindow += change;
      if (was !== run.inWindow > 0) for (const holder of run.holders) found[holder] += change;
    }
  };
  const [order, left] = [[], [...bodies.keys()]];
  let [oldest, windowBytes] = [0, 0];
  while (left.length > 0) {
    const next = left.reduce((best, index) => (share(index) > share(best) ? index : best));
    left.splice(left.indexOf(next), 1);
    order.push(next);
    count(next, 1);
    windowBytes += bodies[next].length;
    for (; windowBytes - bodies[order[oldest]].length > WINDOW_BYTES; oldest++) {
      count(order[oldest], -1);
      windowBytes -= bodies[order[oldest]].length;
    }
  }
  return order;
}

const encoded = (number) => (number < 128 ? [number] : [128 + (number % 128), ...encoded(number >> 7)]);
const withSize = (bytes) => [...encoded(bytes.length), ...bytes];
const encodedText = (text) => withSize(Buffer.from(text));

const path = process.argv[2];
const bytes = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function");
const names = [];
for (const [place, index] of arrange(functionBodies(bytes)).entries()) {
  names[index] = [...encoded(imported.length + index), ...encodedText(`${place}`.padStart(6, "0"))];
}
const section = [...encodedText("name"), FUNCTION_NAMES, ...withSize([...encoded(names.length), ...names.flat()])];
appendFileSync(path, Buffer.from([CUSTOM_SECTION, ...withSize(section)]));
