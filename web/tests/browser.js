// What the tests, the benchmark and the pictures share: a browser, a static host, and the command.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const LAUNCH = { executablePath: process.env.CHROMIUM || undefined, args: ["--disable-quic"] };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const FOLDER = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A plain host on loopback, with the build under a sub-path. `host.change` may alter what it serves. */
export async function serve() {
  const host = { change: (_name, bytes) => bytes, served: [] };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, host.address).pathname;
    const name = path.slice(FOLDER.length) || "index.html";
    const bytes = path.startsWith(FOLDER) && (await readFile(project(`web/dist/${name}`)).catch(() => null));
    host.served.push(name);
    response.writeHead(bytes ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      "cache-control": "no-store",
    });
    response.end(bytes ? host.change(name, bytes) : "");
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  host.address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

export function command(words, profile = "debug") {
  const program = join(process.env.CARGO_TARGET_DIR ?? project("target"), profile, "sandtable");
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" });
}

export const link = (screen, contents) =>
  `${screen}?s=${deflateSync(JSON.stringify({ version: 2, ...contents })).toString("base64url")}`;

/** The app ignores a second tap on one spot that comes sooner than this. */
const DOUBLE_TAP_MS = 450;

/** Single taps that are never mistaken for a double tap, and double taps. */
export function fingerOn(page) {
  let last = { x: 0, time: 0 };
  async function aimAt(control) {
    const { x, width } = await control.evaluate((element) => element.getBoundingClientRect().toJSON());
    // The page may scroll before the tap, so only the distance across counts.
    if (Math.abs(x + width / 2 - last.x) < 30) await page.waitForTimeout(last.time + DOUBLE_TAP_MS - Date.now());
    return x + width / 2;
  }
  return {
    async press(control) {
      const x = await aimAt(control);
      await control.click();
      last = { x, time: Date.now() };
    },
    async doublePress(control) {
      await aimAt(control);
      await control.click({ trial: true });
      const { x, y, width, height } = await control.boundingBox();
      const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
      const browser = await page.context().newCDPSession(page);
      // Each touch carries its time, as on a phone, so a busy machine cannot stretch the gap.
      const start = Date.now() / 1000;
      for (const timestamp of [start, start + 0.25]) {
        await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
        await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
        await page.waitForTimeout(250);
      }
      last = { x: touchPoints[0].x, time: Date.now() };
    },
  };
}
