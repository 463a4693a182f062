// Each screen's main path in WebKit, the engine of Safari and of every browser on an iPhone.

import { readFileSync } from "node:fs";
import { command, project } from "../browser.js";
import { raids } from "../steps.js";
import { browserData, restore } from "../stored.js";
import { expect, fixture, test } from "./player.js";

const json = (...words) => JSON.parse(command([...words, "--format", "json"]));

test("convoy: an attack and its set-up outlast a reload", async ({ player }) => {
  await player.visit("convoy");
  await player.field("Class").selectOption("IXB");
  await player.pick("Skipper", "+2");
  await player.pick("Target", "Small (C1)");
  await player.tap("Attack");
  await expect(player.locator(".headline")).toBeInViewport();
  await player.inspect();
  await player.reload();
  await expect(player.card("Result")).toContainText(/IXB.*skipper \+2.*small convoy/);
  await player.turn();
  await player.inspect();
});

test("flotilla: a boat attacks, and the score outlasts a reload", async ({ player }) => {
  await player.visit("convoy/flotilla");
  await player.tap("Start with six boats");
  await player.locator("button.boat").click();
  await player.tap("Attack");
  await expect(player.locator(".headline")).toBeInViewport();
  const tons = await player.locator(".headline b").textContent();
  await player.inspect();
  await player.reload();
  await expect(player.locator(".tally")).toContainText(new RegExp(`Tons\\s*${tons}\\s*Ships.*Attacks\\s*1`, "s"));
});

test("convoy: a seed gives the same odds and the same fight as the command", async ({ player }) => {
  const scenario = project("scenarios/convoy.toml");
  await player.visit("convoy");
  await player.choose("Open", scenario);
  await expect(player.locator(".tag")).toHaveText("100,000 trials");
  await expect
    .poll(async () => JSON.parse((await player.download("Download these figures")).text))
    .toEqual(json("odds", scenario, "--seed", "1", "--trials", "100000"));

  await player.tap("Attack");
  await player.unfold("Log");
  await player.unfold("Seed and link");
  await player.field("Seed").fill("123456789012");
  await player.press("Enter");
  const { log } = json("resolve", scenario, "--seed", "123456789012");
  await expect(player.locator(".log")).toHaveText(log.map((line) => line.text).join(""));
});

test("battle: a map is opened, fought on as the command does, and downloaded", async ({ player }) => {
  await player.visit("battle");
  await player.choose("Open a .map", fixture("isles.map"));
  await player.tap("Attack with 1st Regiment of Avaria");
  await player.tap("Defend with Marsh Watch of Börland");
  await player.screenshot("regiments");
  await player.tap("Take the field");
  const saved = await player.download("Save");
  await player.tap("Give battle");
  await player.tap("Step");
  await expect(player.locator("main")).toContainText("After iteration 1");
  await player.screenshot("field");
  await player.inspect();
  await player.tap("Run");
  await expect(player.locator(".story")).toBeVisible();
  await player.unfold("Seed and link");
  const { account } = json("resolve", saved.path, "--seed", await player.field("Seed").inputValue());
  await expect(player.locator(".story")).toHaveText(account);

  await player.reload();
  await expect(player.locator(".story")).toHaveText(account);
  const infantry = player.card("Attackers' regiments").locator("tr", /^Infantry/);
  const survivors = Number((await infantry.locator("td:last-child").textContent()).replaceAll(",", ""));
  const { regiments } = json("map", "list", (await player.download("Download the map")).path);
  expect(regiments[0].units.infantry).toBe(survivors);
});

test("war: the sample world's is the command's own, and its map steps through time", async ({ player }) => {
  await player.visit("battle/war");
  await player.tap("Try the sample world");
  await expect(player.locator(".actions")).toContainText("Attackers");
  await player.tap("Fight the war");
  await expect(player.locator(".story")).toBeVisible();
  await player.screenshot("war");
  await player.inspect();
  await player.unfold("Seed");
  const { details } = json("resolve", "war", "--seed", await player.field("Seed").inputValue());
  await expect(player.locator(".story")).toHaveText(details.summary);
  await player.tap("Earlier");
  await expect(player.locator(".moment p")).toContainText(details.events.at(-2).text);
});

test("reinforce: one call has exact odds and is rolled, and Back returns to it", async ({ player }) => {
  await player.visit("reinforce");
  await player.field("Administration").selectOption("5");
  await player.field("Role").selectOption("defend");
  // 26 of the 36 falls of two dice reach 6.
  await expect(player.locator(".chances")).toContainText("Arrived 72%");
  await player.screenshot("form");
  await player.tap("Roll");
  await expect(player.card("Result")).toContainText("Check roll");
  await player.inspect();
  await player.locator("a", "Convoy").click();
  await expect(player.button("Attack")).toBeVisible();
  await player.back();
  await expect(player.card("Result")).toContainText("Check roll");
});

test("campaign: it survives a reload, with no network too", async ({ host, player }) => {
  await player.visit("reinforce/campaign");
  await player.field("Title").fill("Long Watch");
  await player.screenshot("contract");
  await player.tap("Sign the contract");
  await expect(player.card("Long Watch")).toBeVisible();
  await player.tap("Next day");
  await expect(player.button("Undo")).toBeEnabled();
  await player.inspect();
  const before = await player.download("Export");
  expect(JSON.parse(before.text).journal).toHaveLength(2);

  const isInstalled = () => player.evaluate(() => Boolean(navigator.serviceWorker.controller));
  await expect.poll(isInstalled).toBe(true);
  host.close();
  await player.reload();
  await expect(player.card("Long Watch")).toBeVisible();
  expect((await player.download("Export")).text).toBe(before.text);
});

test("games: one is picked from the list, and its odds follow the buttons", async ({ player }) => {
  await player.visit("script");
  await player.locator("button.entry b", "Twilight Imperium").click();
  await expect(player.locator(".chances")).toContainText("Attackers 69%");
  await player.tap("Swap sides");
  await expect(player.locator(".chances")).toContainText("Defenders 69%");
  await player.screenshot("twilight-imperium");
  await player.inspect();
});

test("script: one is typed, solved and fought", async ({ player }) => {
  const script = [
    'title("Raid"); metric("loot", "Loot");',
    "fn start() { 0 }",
    "fn one_round(loot) { roll(3 * d6) }",
    "fn is_over(loot) { loot > 0 }",
    "fn outcome(loot) { #{ loot: loot } }",
  ];
  await player.visit("script");
  await player.locator("button.entry b", "Write your own").click();
  await expect(player.locator(".tag")).toHaveText("Exact");
  await player.field("The script").fill(script.join("\n"));
  await expect(player.card("Odds")).toContainText("10.50");
  await player.screenshot("editor");
  await player.tap("Fight");
  await expect(player.locator(".log")).toContainText("Round 1");
  await player.inspect();
});

test("script: a side is played with advice, and its card is put in play", async ({ player }) => {
  await player.visit("script");
  await player.locator("button.entry b", "Write your own").click();
  await player.choose("Open", project("tests/scripts/second-chance.rhai"));
  await player.tap("Dismiss");
  await player.tap("Play a side");
  await expect(player.card("Your choice")).toContainText("Round 1");
  await player.inspect();
  await player.screenshot("choice");
  await player.tap("Keep");
  await expect(player.card("Your choice")).toContainText("Round 2");
  await player.tap("What should I do?");
  await expect(player.locator(".ranking li")).toHaveCount(2);
  await player.locator(".ranking li:last-child button").click();
  await expect(player.card("Result")).toContainText(/You made 2 choices for thrower\. .* cost \d/);
  await player.tap("Advise");
  await expect(player.card("Advice")).toContainText("8.50");
  await player.tap("Play by this card");
  await expect(player.card("Second chance")).toContainText("Thrower: the card in play");
});

test("tables: one is made from a CSV file, and rolled on", async ({ player }) => {
  await player.visit("tables");
  await player.choose("Choose or drop CSV files, or a booklet", raids(";"));
  await player.field("Column Ground").selectOption("axes");
  await player.field("Dice").selectOption("d6");
  await player.screenshot("maker");
  await player.tap("Build");
  await player.locator("select", "Ground").selectOption("hill");
  await player.field("Your own dice").fill("3");
  await player.tap("Roll");
  await expect(player.locator(".rolled")).toContainText("Hits: 12.");
  await player.inspect();
});

test("a link gives the same fight in a browser that has stored nothing", async ({ player }) => {
  await player.visit("convoy");
  await player.pick("War period", "3");
  await player.tap("Attack");
  const result = await player.card("Result").textContent();
  await player.unfold("Seed and link");
  await player.card("Result").button("Link").click();
  const address = await player.field("The link").inputValue();
  await player.screenshot("link");
  await player.tap("Close");

  await player.evaluate(() => localStorage.clear());
  await player.reload();
  await expect(player.button("Attack")).toBeVisible();
  await expect(player.card("Result")).toHaveCount(0);
  await player.visit(address.split("#/")[1]);
  await expect(player.card("Result")).toHaveText(result);
});

test("browser data and links of version 1 open whole", async ({ player }) => {
  const data = browserData("v1/browser.json");
  await player.visit("reinforce/campaign");
  await expect(player.button("Sign the contract")).toBeVisible();
  await restore(player, data);
  expect((await player.download("Export")).text).toBe(readFileSync(fixture("v1/campaign.json"), "utf8"));
  const shown = {
    convoy: ["Side by side", "IXB"],
    "convoy/flotilla": ["The evening", "Tons31"],
    battle: ["After iteration 2", "Royal Guard"],
    reinforce: ["4 Administration"],
    tables: ["Every key", "2-1-2 IIC"],
    script: ["Coin: sides 17"],
  };
  for (const [screen, texts] of Object.entries(shown)) {
    await player.visit(screen);
    for (const text of texts) await expect(player.locator("main")).toContainText(text);
    await player.screenshot(screen.replace("/", "-"));
  }
  await player.visit(data.link);
  await expect(player.card("Result")).toContainText("war period 2");
});
