// A player with a phone, for the tests.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test as plain } from "@playwright/test";
import { fingerOn, project, serve } from "./browser.js";

export { expect };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const fixture = (name) => project(`tests/fixtures/${name}`);
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Runs in the page. Axe fails if an element is removed while it works. */
function untilAtRest() {
  return new Promise((done) => {
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => (document.querySelector("progress") ? wait() : done()), 1200);
    };
    new MutationObserver(wait).observe(document.body, { childList: true, subtree: true });
    wait();
  });
}

export const test = plain.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  host: async ({}, use) => {
    const host = await serve();
    await use(host);
    host.close();
  },
  player: async ({ page, host }, use, info) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(new URL(host.address).host) || faults.push(request.url()));
    // Every run of a test gets the same seeds.
    await page.addInitScript(() => {
      let seed = 0;
      crypto.getRandomValues = (numbers) => numbers.fill(++seed);
    });
    const button = (name) => page.getByRole("button", { name, exact: true }).first();
    const field = (label) => page.getByLabel(label, { exact: true }).first();
    const { press, doublePress } = fingerOn(page);
    let downloads = 0;
    await use({
      visit: (screen) => page.goto(`${host.address}#/${screen}`),
      button,
      /** The entry of a list that has this title. */
      entry: (title) => page.locator("button.entry", { has: page.getByText(title, { exact: true }) }),
      press,
      tap: (name) => press(button(name)),
      doubleTap: (name) => doublePress(button(name)),
      unfold: (name) => press(page.locator("summary", { hasText: name }).first()),
      field,
      async enter(label, words) {
        await field(label).fill(words);
        await field(label).press("Enter");
      },
      notice: page.locator(".notice"),
      mainButton: page.locator(".actions .main"),
      /** Brings back the latest entry of the history that has this text. */
      async bringBack(text) {
        if (await button("Dismiss").isVisible()) await press(button("Dismiss"));
        await press(button("History"));
        await press(
          page.getByRole("dialog").getByRole("listitem").filter({ hasText: text }).first().getByRole("button"),
        );
        await expect(page.getByRole("dialog")).toHaveCount(0);
      },
      pick: (group, name) =>
        press(page.getByRole("group", { name: group, exact: true }).first().getByLabel(name, { exact: true })),
      card: (name) => page.getByRole("region", { name, exact: true }),
      choose: (label, files) => page.getByLabel(label, { exact: true }).setInputFiles(files),
      async download(name) {
        const [download] = await Promise.all([page.waitForEvent("download"), press(button(name))]);
        const path = info.outputPath(`${downloads++}-${download.suggestedFilename()}`);
        await download.saveAs(path);
        return { path, text: readFileSync(path, "utf8") };
      },
      /** Nothing serious from axe in either theme, and nothing wider than the phone. */
      async inspect() {
        await page.evaluate(AXE);
        await page.evaluate(untilAtRest);
        for (const colorScheme of ["dark", "light"]) {
          await page.emulateMedia({ colorScheme });
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
          expect(
            serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
          ).toEqual([]);
        }
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          page.viewportSize().width,
        );
      },
    });
    expect(faults).toEqual([]);
  },
});
