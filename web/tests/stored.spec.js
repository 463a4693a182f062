// What each version of the app stored, and its links, open with the results that they had.

import { readFileSync } from "node:fs";
import { command, link } from "./browser.js";
import { expect, fixture, test } from "./player.js";
import { browserData, restore } from "./stored.js";

test("browser data and links of version 1 open whole", async ({ page, player }) => {
  const data = browserData("v1/browser.json");
  await player.visit("reinforce/campaign");
  await player.button("Sign the contract").waitFor();
  await restore(page, data);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect((await player.download("Export")).text).toBe(readFileSync(fixture("v1/campaign.json"), "utf8"));
  const shown = {
    convoy: ["Side by side", "IXB"],
    "convoy/flotilla": ["The evening", "31"],
    battle: ["After iteration 2", "Royal Guard"],
    reinforce: ["4 Administration"],
    tables: ["The table"],
    script: ["Coin: sides 17"],
  };
  for (const [screen, texts] of Object.entries(shown)) {
    await player.visit(screen);
    for (const text of texts)
      await expect(page.getByText(text).or(page.getByLabel(text)).filter({ visible: true }).first()).toBeVisible();
  }
  await player.tap("Change game");
  await expect(page.getByRole("dialog")).toContainText("Old coin");
  await player.tap("Close");
  await player.visit(data.link);
  await expect(player.card("Result")).toContainText("war period 2");
});

test("data from a newer version is left as it is", async ({ page, player }) => {
  const newer = { version: 3, value: "unknown" };
  await player.visit("reinforce/campaign");
  await player.button("Sign the contract").waitFor();
  await restore(page, { local: { "sandtable:convoy": newer }, files: {} });
  await player.visit("convoy");
  await player.tap("Attack");
  await expect(player.card("Result")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("newer Sandtable");
  expect(JSON.parse(await page.evaluate(() => localStorage["sandtable:convoy"]))).toEqual(newer);
});

async function openConvoyWith(page, player, data) {
  await player.visit("reinforce/campaign");
  await player.button("Sign the contract").waitFor();
  await restore(page, data);
  await player.visit("convoy");
}

const storedItem = async (page, name) =>
  JSON.parse(await page.evaluate((key) => localStorage[key], `sandtable:${name}`));

/** The result on the screen has these tons, and no warning that the fight once came out otherwise. */
async function expectSameFight(page, { tons }) {
  await expect(page.locator(".headline b")).toHaveText(String(tons));
  await expect(page.locator(".result .warning")).toHaveCount(0);
}

/** The flotilla's attacks, once it has taken in so many from the evening's list, as the command reads them. */
async function takenIn(page, player, attacks) {
  await player.visit("convoy/flotilla");
  await expect(page.locator(".tally dd").last()).toHaveText(String(attacks));
  await expect.poll(async () => (await storedItem(page, "evening")).value).toEqual([]);
  const { path } = await player.download("Export");
  return JSON.parse(command(["flotilla", "diary", "--file", path, "--format", "json"])).entries;
}

test("packs of version 1 keep their three rounds, their screening and their results", async ({ page, player }) => {
  const data = browserData("v1/browser-packs.json");
  const attacks = data.local["sandtable:evening"].value;
  await openConvoyWith(page, player, data);
  await expectSameFight(page, attacks[0]);
  await expect(player.card("Result")).toContainText("max_rounds = 3");
  await expect(player.card("Side by side")).toContainText(/published rules, max_rounds = 3, screening = true/);

  // Only an attack that replays as it was stored counts as resolved.
  const entered = await takenIn(page, player, attacks.length);
  expect(entered.map(({ method, outcome }) => [method, outcome.tons])).toEqual(
    attacks.map(({ tons }) => ["resolved", tons]),
  );

  await player.visit(data.link);
  await expectSameFight(page, attacks[1]);
  expect((await storedItem(page, "convoy")).value.pinned.doctrine).toEqual({ max_rounds: 3 });
});

test("an old attack that replays otherwise keeps its totals", async ({ page, player }) => {
  const data = browserData("v1/browser-packs.json");
  const evening = data.local["sandtable:evening"];
  evening.value = [{ ...evening.value[0], tons: 999 }];
  await openConvoyWith(page, player, data);
  expect(await takenIn(page, player, 1)).toMatchObject([{ method: "recorded", outcome: { tons: 999 } }]);
});

test("browser data and links of version 2 open whole", async ({ page, player }) => {
  const data = browserData("v2/browser.json");
  const attacks = data.local["sandtable:evening"].value;
  await openConvoyWith(page, player, data);
  await expect(player.card("Result")).toContainText("After round 1: the attack goes on");
  const results = (boats) => boats.map(({ tons, ships_sunk, fate, promoted }) => [tons, ships_sunk, fate, promoted]);
  const entered = await takenIn(page, player, attacks.length);
  expect(entered.map(({ details }) => results(details.boats))).toEqual(attacks.map(({ boats }) => results(boats)));

  await player.visit(data.link);
  await expectSameFight(page, attacks[0]);
  expect((await storedItem(page, "convoy")).value.setup).toEqual(attacks[0].fight.setup);
});

test("version 1's battle on a map, last campaign and form for tables open whole", async ({ page, player }) => {
  await openConvoyWith(page, player, browserData("v1/browser-map.json"));
  await player.visit("tables");
  await expect(player.field("A line for each")).toHaveValue("skipper=0..2");
  await player.visit("battle");
  await player.download("Download the map");
  await expect(player.field("Biome").locator(":checked")).toHaveText("Grassland");

  await page.reload();
  await player.visit("reinforce/campaign");
  await player.unfold("Earlier campaigns");
  await expect(player.card("Second")).toBeVisible();
  await expect(player.card("Records").getByRole("button", { name: "Bring back" })).toHaveCount(1);
  await player.tap("Bring back");
  await expect(player.card("The Grey Lancers on Castor")).toBeVisible();
  expect((await player.download("Export")).text).toBe(readFileSync(fixture("v1/campaign.json"), "utf8"));
});

test("a stored history opens, with an entry of each shape, and so do the drafts beside it", async ({
  page,
  player,
}) => {
  await openConvoyWith(page, player, browserData("v2/browser-history.json"));
  await player.visit("tables");
  await expect(page.locator(".tag")).toHaveText("d20");
  await player.visit("tables/make");
  await expect(player.field("A line for each")).toHaveValue("skipper=0..2");
  await player.visit("reinforce/mekhq");
  await player.choose("Open a save (.cpnx or .cpnx.gz)", fixture("raid.cpnx"));
  await expect(player.field("What if")).toHaveValue("administration=4");

  await player.bringBack("Attack 1 is struck out");
  await takenIn(page, player, 2);
  await player.bringBack("The map Two Isles");
  await player.bringBack("You have left the battle");
  await expect(player.mainButton).toHaveText("Download the map");
  await player.bringBack("The Grey Lancers on Castor");
  await expect(player.field("Title")).toHaveValue("Draft");
  await player.bringBack("Coin is removed");
  await player.tap("Change game");
  await expect(page.getByRole("dialog").getByRole("list", { name: "Yours" }).locator("b")).toHaveText([
    "Coin (2)",
    "Coin",
  ]);
});

test("a link of version 3 opens the bundled script that it names", async ({ player }) => {
  await player.visit(link("script", { version: 3, setup: { game: "wh40k", damage: "D3" } }));
  await expect(player.card("Odds")).toContainText("damage D3");
});
