// What each version of the app stored, and its links, open with the results that they had.

import { readFileSync } from "node:fs";
import { link } from "./browser.js";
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
    convoy: ["31 t", "Side by side", "IXB"],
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

async function expectEachToReplay(page, player, attacks) {
  for (const [number, attack] of attacks.entries()) {
    await player.press(page.locator(".entry").nth(attacks.length - 1 - number));
    await expect(page.getByLabel("Seed", { exact: true })).toHaveValue(String(attack.fight.seed));
    await expectSameFight(page, attack);
  }
}

test("packs of version 1 keep their three rounds, their screening and their results", async ({ page, player }) => {
  const data = browserData("v1/browser-packs.json");
  const attacks = data.local["sandtable:evening"].value;
  await openConvoyWith(page, player, data);
  await expectSameFight(page, attacks[0]);
  await expect(player.card("Side by side")).toContainText(/published rules, max_rounds = 3, screening = true/);
  await expectEachToReplay(page, player, attacks);

  const tonsOfBoats = ({ boats }) => boats?.length && boats.reduce((sum, boat) => sum + boat.tons, 0);
  await expect
    .poll(async () => (await storedItem(page, "evening")).value.map(tonsOfBoats))
    .toEqual(attacks.map(({ tons }) => tons));
  const { version, value } = await storedItem(page, "evening");
  expect(version).toBe(2);
  expect(value.map(({ fight }) => fight.setup.doctrine)).toEqual([
    { max_rounds: 3 },
    { max_rounds: 3, screening: true },
    { max_rounds: 2, screening: true },
    undefined,
    undefined,
    expect.objectContaining({ max_rounds: 3, target_defense: false, shared_spotting: false }),
    undefined,
  ]);
  expect((await storedItem(page, "convoy")).value.setup.doctrine).toEqual({ max_rounds: 3 });

  await player.visit(data.link);
  await expectSameFight(page, attacks[1]);
  expect((await storedItem(page, "convoy")).value.pinned.doctrine).toEqual({ max_rounds: 3 });
});

test("an old attack that replays otherwise keeps its totals, and gets no boats", async ({ page, player }) => {
  const data = browserData("v1/browser-packs.json");
  const evening = data.local["sandtable:evening"];
  evening.value = [{ ...evening.value[0], tons: 999 }];
  await openConvoyWith(page, player, data);
  await expect.poll(async () => (await storedItem(page, "evening")).value[0]).toMatchObject({ tons: 999, boats: [] });
});

test("browser data and links of version 2 open whole, and as they are", async ({ page, player }) => {
  const data = browserData("v2/browser.json");
  const attacks = data.local["sandtable:evening"].value;
  await openConvoyWith(page, player, data);
  await expect(player.card("Result")).toContainText("After round 1: the attack goes on");
  for (const { name, tons } of attacks.flatMap(({ boats }) => boats))
    await expect(player.card("The evening")).toContainText(`${name}: ${tons} t`);
  await expectEachToReplay(page, player, attacks);
  expect(await storedItem(page, "evening")).toEqual(data.local["sandtable:evening"]);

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
  await expect(player.card("The evening").getByRole("listitem")).toHaveCount(2);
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
