// Wars, pasts and changes by hand: they are the command's own, lose nothing, and are never shown on another map.

import { readFileSync } from "node:fs";
import { command } from "./browser.js";
import { expect, file, fixture, test } from "./player.js";
import { browserData, restore } from "./stored.js";

const MAP = fixture("aldermark.map");
const SIDES = ["--attacker", "Avaria", "--defender", "Belmont"];

const json = (...words) => JSON.parse(command([...words, "--format", "json"]));

async function openMap(player, screen = "battle/war") {
  await player.visit(screen);
  await player.choose("Open a .map", MAP);
  await expect(player.card("Aldermark")).toBeVisible();
}

/** Its name stands inside it, and lets a tap through. */
async function tapState(page, name) {
  const label = page.locator(".chooser text", { hasText: name });
  await label.scrollIntoViewIfNeeded();
  await page.waitForTimeout(600);
  const { x, y, width, height } = await label.boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

test("two taps give a war's odds, and a third starts again", async ({ page, player }) => {
  await player.visit("battle/war");
  await player.tap("Try the sample world");
  await tapState(page, "Corvane");
  await expect(player.mainButton).toBeDisabled();
  await expect(player.card("Odds")).toHaveCount(0);
  await tapState(page, "Belmont");
  await expect(player.field("Defender").locator(":checked")).toHaveText("Belmont");
  await expect(player.card("Odds").locator(".tag")).toHaveText("1,000 trials", { timeout: 60_000 });
  await expect(player.card("Odds").locator(".shaded").first()).toBeAttached();
  const { burgs } = JSON.parse((await player.download("Download these figures")).text);
  const sides = ["--attacker", "Corvane", "--defender", "Belmont"];
  expect(burgs).toEqual(json("war", "odds", "sample", ...sides, "--seed", "1", "--trials", "1000").burgs);
  await player.inspect();
});

test("a war is the command's own, can be stepped through, and its map can be kept or taken back", async ({
  page,
  player,
}, info) => {
  await openMap(player);
  await player.tap("Fight the war");
  const path = info.outputPath("after.map");
  const { details } = json("war", "fight", MAP, ...SIDES, "--seed", "1", "-o", path);
  await expect(page.locator(".story")).toHaveText(details.summary);
  expect((await player.download("Download the map")).text).toBe(readFileSync(path, "utf8"));
  expect((await player.download("Download as a page")).text).toContain('type="range"');

  await player.field("Time").fill("0");
  await expect(page.locator(".moment p:visible")).toContainText("declares war");
  await player.inspect();
  await page.reload();
  await expect(page.locator(".story")).toHaveText(details.summary);

  await player.tap("Keep it");
  await expect(player.mainButton).toHaveText("Fight the war");
  expect((await player.download("Download it")).text).toBe(readFileSync(path, "utf8"));
  await player.bringBack("new borders");
  await expect(page.locator(".story")).toHaveText(details.summary);
});

test("season by season, orders are given, refused and taken back", async ({ page, player }) => {
  await openMap(player);
  await player.tap("Season by season");
  await player.field("Burg").selectOption("Stonegate");
  await player.tap("Besiege it");
  await expect(player.card("Orders")).toContainText("Stonegate is held by its own side");
  await player.field("Burg").selectOption("Winford");
  await player.tap("Besiege it");
  await expect(player.card("Chronicle")).toContainText("is ordered to take Winford");
  await player.inspect();
  await player.tap("Undo");
  await expect(player.card("Chronicle")).not.toContainText("is ordered");
  await player.tap("Next season");
  await expect(page.locator(".moment")).toContainText("1 June 412");
  await player.tap("Make peace, and give all back");
  await expect(page.locator(".story")).toContainText("Neither side won");
});

test("a war is not shown on a map that has changed, and comes back with its own", async ({ page, player }) => {
  await openMap(player);
  await player.tap("Fight the war");
  const story = await page.locator(".story").innerText();
  await player.visit("battle/hand");
  await player.field("Burg or province").selectOption("Winford");
  await player.field("New owner").selectOption({ label: "Avaria" });
  await player.tap("Hand it over");
  await expect(player.notice).toContainText("Winford passes from Belmont to Avaria");
  await player.visit("battle/war");
  await expect(player.card("A war on another map")).toBeVisible();
  await player.bringBack("Winford passes");
  await expect(page.locator(".story")).toHaveText(story);
});

test("a war's set-up is saved, opened and refused with its cause", async ({ page, player }) => {
  await openMap(player);
  await player.field("Goal").selectOption("Winford");
  const { path, text } = await player.download("Save");
  expect(text).toContain('map = "aldermark.map"');
  await player.field("Attacker").selectOption({ label: "Dunmark" });
  await player.field("Defender").selectOption({ label: "Farrow" });
  await expect(page.locator(".actions")).toContainText("no way to reach Farrow");
  await player.choose("Open", path);
  await expect(player.field("Goal")).toHaveValue("Winford");
});

test("a past is the command's own, and another loses nothing", async ({ page, player }, info) => {
  await openMap(player, "battle/history");
  await player.tap("Fight its wars");
  const path = info.outputPath("after.map");
  const { wars } = json("war", "history", MAP, "--seed", "1", "-o", path);
  await expect(page.locator("main")).toContainText(wars[0].summary);
  expect((await player.download("Download the map")).text).toBe(readFileSync(path, "utf8"));
  await player.inspect();
  await player.tap("Another");
  await expect(player.field("Seed")).not.toHaveValue("1");
  await player.bringBack("put aside");
  await expect(player.field("Seed")).toHaveValue("1");
});

test("by hand: a regiment moves, takes losses, fights where it stands, and takes the field", async ({ player }) => {
  await openMap(player, "battle/hand");
  await player.field("Regiment").selectOption("2:0");
  await player.field("Place").selectOption("Ashmoor");
  await player.tap("Move it there");
  await expect(player.notice).toContainText("moves to Ashmoor");
  await player.field("Losses").fill("99999");
  await player.tap("Take the losses");
  await expect(player.card("A regiment")).toContainText("cannot lose 99,999");
  await player.choose("Losses from a file", file("losses.csv", "regiment,losses\n2:0,95%\n"));
  await expect(player.notice).toContainText("loses 2,470 infantry");
  await player.inspect();

  await player.visit("battle");
  await player.tap("Pick regiments");
  await player.tap("Attack with 1st Regiment of Avaria");
  await player.tap("Defend with 1st Regiment of Belmont");
  await player.tap("Take the field");
  await player.tap("Give battle");
  await player.tap("Run");
  await player.press(player.field("The winners take the field, and any burg on it"));
  const { text } = await player.download("Download the map");
  expect(text).toContain("Avaria takes Ashmoor");
});

test("version 1's war and past open whole", async ({ page, player }) => {
  await player.visit("battle/war");
  await expect(player.card("Your world")).toBeVisible();
  await restore(page, browserData("v1/browser-war.json"));
  await expect(player.card("Chronicle")).toContainText("is ordered to take Winford");
  await player.tap("Leave");
  await expect(player.field("Goal")).toHaveValue("conquest");
  await player.visit("battle/history");
  await expect(player.card("The wars of Aldermark, 382–411 LW")).toBeVisible();
});
