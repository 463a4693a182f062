// A player with WebKit at a phone's size. Where this has a name from ../player.js, it does the same.

import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { test as base } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { PHONE, serve } from "../browser.js";
import { expect, Locator } from "./locator.js";
import { resize, withWindow } from "./window.js";

export { file, fixture } from "../player.js";
export { expect };

const ENTRY_SCRIPT = /^assets\/index-.*\.js$/;

/** Runs in the page before the app. WebDriver has no way to add it, so the host does. */
function prepare() {
  // Every run of a test gets the same seeds.
  let seed = 0;
  crypto.getRandomValues = (numbers) => numbers.fill(++seed);
  // A window's name outlasts a reload.
  const note = (fault) => (window.name += `${fault}\n`);
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
}

/** Runs in the page. The browser would ask where to save a download, out of WebDriver's reach, so it is kept. */
function keepNextDownload() {
  const { createObjectURL } = URL;
  let blob;
  URL.createObjectURL = (made) => {
    blob = made;
    return createObjectURL(made);
  };
  window.download = new Promise((keep) => {
    HTMLAnchorElement.prototype.click = async function () {
      delete HTMLAnchorElement.prototype.click;
      URL.createObjectURL = createObjectURL;
      keep({ name: this.download, bytes: [...new Uint8Array(await blob.arrayBuffer())] });
    };
  });
}

function playerOf(driver, host, info) {
  const page = new Locator(driver);
  const write = (name, bytes) => {
    writeFileSync(info.outputPath(name), bytes);
    return info.outputPath(name);
  };
  const pathOf = (file) => (typeof file === "string" ? file : write(file.name, file.buffer));
  let downloads = 0;
  return {
    visit: (screen) => driver.get(`${host.address}#/${screen}`),
    reload: () => driver.navigate().refresh(),
    back: () => driver.navigate().back(),
    /** From upright to on its side, or back. */
    turn: async () => resize(driver, await driver.executeScript(() => ({ width: innerHeight, height: innerWidth }))),

    locator: (selector, name) => page.locator(selector, name),
    button: (name) => page.button(name),
    field: (label) => page.field(label),
    card: (name) => page.locator("section", name),
    dialog: page.locator("dialog"),
    alert: page.locator("[role=alert]"),

    tap: (name) => page.button(name).click(),
    doubleTap: (name) => page.button(name).dblclick(),
    unfold: (words) => page.locator("summary", new RegExp(words, "i")).click(),
    pick: (group, name) => page.locator("fieldset", group).locator("label", name).click(),
    choose: (label, files) => page.field(label).setInputFiles([files].flat().map(pathOf)),
    /** A key by Selenium's name for it, in any case: "Enter", "Escape", "Tab". */
    press: (key) => driver.actions().sendKeys(Key[key.toUpperCase()]).perform(),
    async download(button) {
      await driver.executeScript(keepNextDownload);
      await page.button(button).click();
      const { name, bytes } = await driver.executeScript(() => window.download);
      const buffer = Buffer.from(bytes);
      return { path: write(`${downloads++}-${basename(name)}`, buffer), text: String(buffer) };
    },

    /** Runs a function in the page, and waits for its result. */
    evaluate: (run, argument) => driver.executeScript(run, argument),
    /** Into the test's folder in web/test-results/webkit. */
    async screenshot(name) {
      await driver.executeScript(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
      return write(`${name}.png`, Buffer.from(await driver.takeScreenshot(), "base64"));
    },
    /** Nothing is wider than the phone, once all is at rest. */
    async inspect() {
      const overflow = () => document.documentElement.scrollWidth - innerWidth;
      await expect.poll(() => driver.executeScript(overflow)).toBeLessThanOrEqual(0);
    },
  };
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  host: async ({}, use) => {
    const host = await serve();
    host.change = (name, bytes) => (ENTRY_SCRIPT.test(name) ? `(${prepare})();\n${bytes}` : bytes);
    await use(host);
    host.close();
  },
  player: ({ host }, use, info) =>
    withWindow(async (driver) => {
      await resize(driver, PHONE.viewport);
      const player = playerOf(driver, host, info);
      await use(player);
      await player.screenshot("end");
      expect(await player.evaluate(() => window.name), "uncaught errors").toBe("");
    }),
});
