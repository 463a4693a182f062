// Measures the built app beside the release build of the command.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { command, LAUNCH, project, serve } from "./browser.js";
import { LIMITS, measureSizes } from "./size.js";

const TRIALS = 100_000;
const RUNS = 7;

const report = (what, measured, goal = "") => console.log(`${what.padEnd(58)}${measured.padStart(12)}   ${goal}`);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(3)} MB`;

const [host, browser] = await Promise.all([serve(), chromium.launch(LAUNCH)]);
const page = await browser.newPage({ serviceWorkers: "block" });
// Keeps the engine and its worker as the app uses them, so that they can be timed alone.
await page.addInitScript(() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (job) {
    window.engine ??= { worker: this, module: job.module };
    post.call(this, job);
  };
});
const { firstUse, whole } = await measureSizes(page, host);
report("gzipped, to first use", megabytes(firstUse), `under ${LIMITS.firstUse / 1e6}`);
report("gzipped, the whole app", megabytes(whole), `at most ${LIMITS.whole / 1e6}`);

function inBrowser(name, ask, text = "") {
  return page.evaluate(
    ([name, ask, text]) =>
      new Promise((done) => {
        const { worker, module } = window.engine;
        const start = performance.now();
        worker.onmessage = ({ data }) =>
          data.is === "progress" || done({ ...data, seconds: (performance.now() - start) / 1e3 });
        const file = new File([text], "scenario.toml");
        // A new id each time keeps the worker's cache out of the timing.
        const info = { id: Math.floor(1e3 * start), name: file.name, size: file.size };
        worker.postMessage({ module, name, ask, files: [file], infos: [info] });
      }),
    [name, JSON.stringify(ask), text],
  );
}

function native(path, trials) {
  const start = performance.now();
  command(["odds", path, "--trials", `${trials}`, "--threads", "1", "--format", "json"], "release");
  return (performance.now() - start) / 1e3;
}

for (const name of ["convoy-solo", "convoy-pack", "battle-one", "battle-ten"]) {
  const path = project(`benches/scenarios/${name}.toml`);
  const setup = JSON.parse((await inBrowser("open", null, readFileSync(path, "utf8"))).json);
  const question = {
    fight: { setup, seed: 1, orders: [] },
    is_begun: false,
    other: null,
    waits_for_exact: true,
    trials: TRIALS,
    bins: 12,
  };
  const [web, own] = [[], []];
  for (const _ of Array(RUNS)) {
    const { is, json, seconds } = await inBrowser("odds", question);
    if (is !== "reply") throw new Error(json);
    web.push(seconds);
    // Ten times as many, so that starting the command counts for little.
    own.push(native(path, 10 * TRIALS) / 10);
  }
  report(
    `${name}: 100,000 fights in the browser`,
    `${Math.min(...web).toFixed(3)} s`,
    name === "convoy-solo" ? "about 0.2" : "",
  );
  report(
    `${name}: against one native thread`,
    `${(Math.min(...web) / Math.min(...own)).toFixed(2)} times`,
    "at most 2.5",
  );
}
await browser.close();
host.close();
