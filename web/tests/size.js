// How much the built app is to download, and its limits. All sizes are in bytes, gzipped.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { project } from "./browser.js";

export const LIMITS = { firstUse: 0.8e6, whole: 3e6 };

const gzipped = (names) =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(project(`web/dist/${name}`))).length, 0);

/**
 * Opens the app and waits for its first odds. The page must block service workers, since the app's own goes on to
 * fetch everything for use offline.
 */
export async function measureSizes(page, host) {
  await page.goto(host.address);
  await page.getByText("100,000 trials", { exact: true }).waitFor();
  const all = readdirSync(project("web/dist"), { recursive: true }).filter((name) => name.includes("."));
  return { firstUse: gzipped([...new Set(host.served)]), whole: gzipped(all) };
}
