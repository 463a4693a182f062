// One case of each kind of fault in WebKit. The files beside this folder have the rest, in Chromium.

import { readFileSync } from "node:fs";
import { crashNextFights, raids } from "../steps.js";
import { expect, file, fixture, test } from "./player.js";

/** The page is scrolled back just before a frame is drawn, so only a drawn frame tells where an element is. */
const drawnTop = (locator) =>
  locator.evaluateAll(async ([element]) => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return Math.round(element.getBoundingClientRect().top);
  });

test("a campaign that was replaced comes back after a restart", async ({ player }) => {
  await player.visit("reinforce/campaign");
  for (const title of ["Mine", "New"]) {
    if (title === "New") await player.unfold("A new campaign");
    await player.field("Title").fill(title);
    await player.tap("Sign the contract");
    await expect(player.card(title)).toBeVisible();
  }
  await player.reload();
  await player.tap("History");
  await player.screenshot("history");
  await player.tap("Bring back");
  await expect(player.card("Mine")).toBeVisible();
});

test("a battle stays on a map that is opened again, and asks before it leaves it", async ({ player }) => {
  await player.visit("battle");
  await player.choose("Open a .map", fixture("isles.map"));
  await player.tap("Attack with 1st Regiment of Avaria");
  await player.tap("Defend with 1st Regiment of Börland");
  await player.tap("Take the field");
  await expect(player.dialog).toHaveCount(0);
  await player.choose("Open a .map", file("copy.map", readFileSync(fixture("isles.map"))));
  await player.tap("Close");
  await player.field("Infantry").fill("9000");
  await player.tap("Give battle");
  await expect(player.dialog).toContainText("has other units");
  await player.tap("Close");
  await player.field("Infantry").fill("2000");
  await player.tap("Give battle");
  await player.tap("Run");
  await expect(player.button("Download the map")).toBeVisible();
});

test("an old result is marked, and a complaint has its field's label", async ({ player }) => {
  await player.visit("convoy");
  await player.tap("Attack");
  await expect(player.card("Result")).toBeVisible();
  await player.field("Pack").fill("99");
  await expect(player.card("Result")).toContainText("Old result");
  await expect(player.locator(".actions")).toContainText("Pack cannot be “99”");
  await player.screenshot("old");
});

test("a double tap does one thing", async ({ player }) => {
  await player.visit("battle");
  await player.doubleTap("Give battle");
  await expect(player.locator(".iteration")).toHaveText("Before the first iteration");
  await player.doubleTap("Run");
  await expect(player.locator(".story")).toBeVisible();
  await player.unfold("Log");
  await player.screenshot("log");
  await player.tap("Undo");
  await expect(player.locator(".iteration")).toHaveText("Before the first iteration");
});

test("own dice are read as thrown, the roll shows on its side, and the tables print from a page", async ({
  player,
}) => {
  await player.visit("tables");
  await player.choose("Choose or drop CSV files, or a booklet", raids());
  await player.field("Column Ground").selectOption("axes");
  await player.field("Dice").selectOption("2d6");
  await player.tap("Build");
  await player.turn();
  await player.field("Your own dice").fill("3 4");
  await player.tap("Roll");
  await expect(player.locator(".face")).toHaveText("7");
  await expect(player.locator(".rolled")).toBeInViewport();
  await player.screenshot("sideways");
  // The print dialog is out of WebDriver's reach.
  await player.evaluate(() => {
    window.print = () => document.body.classList.add("printed");
  });
  await player.tap("Print");
  await expect(player.locator(".printed")).toContainText("Hits");
  await player.screenshot("print");
  await player.back();
  await expect(player.button("Roll")).toBeVisible();
});

test("Back closes a dialog", async ({ player }) => {
  await player.visit("convoy");
  await player.locator("a", "Games").click();
  await player.locator("button.entry b", "Write your own").click();
  await player.tap("Change game");
  await expect(player.dialog).toBeVisible();
  await player.back();
  await expect(player.dialog).toHaveCount(0);
  await expect(player.locator("h1")).toContainText("Games");
});

test("the editor stays put while the form above it changes", async ({ player }) => {
  await player.visit("script");
  await player.locator("button.entry b", "Write your own").click();
  await expect(player.locator(".tag")).toHaveText("Exact");
  const lines = [
    'metric("n", "N"); fn start() { 0 } fn one_round(n) { 1 } fn is_over(n) { n > 0 }',
    "fn outcome(n) { #{ n: n } }",
  ];
  await player.field("The script").fill(`${lines.join("\n")} input("a", 1, 0..=3, "Added")`);
  await expect(player.field("Added")).toBeVisible();
  const top = () => drawnTop(player.locator(".editor"));
  const before = await top();
  await player.evaluate(() =>
    document.execCommand("insertText", false, '; input("b", 1, 0..=3, "B"); input("c", 1, 0..=3, "Third");'),
  );
  await expect(player.field("Third")).toBeVisible();
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThanOrEqual(1);
});

test("the foot of the page stays put when advice comes in above it", async ({ player }) => {
  await player.visit("reinforce/campaign");
  await expect(player.button("Sign the contract")).toBeVisible();
  await player.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const released = new Promise((release) => Object.assign(window, { release }));
    Worker.prototype.postMessage = async function (job) {
      if (job.name === "order_advice") await released;
      postMessage.call(this, job);
    };
  });
  await player.tap("Sign the contract");
  await expect(player.locator(".advised")).toHaveText("Working out the chances…");
  // A campaign opens at its top.
  await expect.poll(() => player.evaluate(() => scrollY)).toBe(0);
  const foot = player.locator("summary", "A new campaign");
  await drawnTop(foot);
  await foot.evaluateAll(([element]) => element.scrollIntoView({ block: "center" }));
  const before = await drawnTop(foot);
  await player.evaluate(() => window.release());
  await expect(player.button("Follow the advice")).toBeVisible();
  expect(Math.abs((await drawnTop(foot)) - before)).toBeLessThanOrEqual(1);
});

test("a call that crashes once is answered all the same", async ({ player }) => {
  await player.visit("convoy");
  await player.evaluate(crashNextFights, 1);
  await player.tap("Attack");
  await expect(player.card("Result")).toContainText("Tons");
  expect(await player.evaluate(() => window.crashesLeft)).toBe(0);
});
