// The ready-made games, on a phone.

import { command, link } from "./browser.js";
import { expect, file, test } from "./player.js";
import { pickGame, raid } from "./steps.js";

const AXIS = "Axis & Allies 1942";

/** Waits until the odds on the screen are those that the command gives with these settings. */
async function expectOdds(player, game, ...settings) {
  const words = settings.flatMap((setting) => ["--set", setting]);
  const { metrics } = JSON.parse(command(["odds", game, "--format", "json", ...words]));
  await expect
    .poll(async () => JSON.parse((await player.download("Download these figures")).text).metrics)
    .toEqual(metrics);
}

async function raise(player, label, times) {
  for (const _ of Array(times)) await player.button(`Raise ${label}`).click();
}

const group = (page, name) => page.getByRole("group", { name, exact: true });

test("a battle is tapped in, swapped and fought, with no script in sight", async ({ page, player }) => {
  await player.visit("script");
  await player.inspect();
  await player.press(player.entry(AXIS));
  await player.tap("Clear");
  await raise(player, "Attackers: Infantry", 3);
  await raise(player, "Attackers: Tanks", 2);
  await raise(player, "Defenders: Infantry", 4);
  await raise(player, "Defenders: AA guns", 1);
  await expect(page.locator(".chances")).toBeInViewport();
  await expect(page.locator(".chances")).toContainText(/Taken \d+%/);
  await expectOdds(player, "axis-and-allies-1942", "attackers=3 infantry, 2 tanks", "defenders=4 infantry, 1 AA gun");
  await player.inspect();

  await player.tap("Swap sides");
  await expect(player.notice).toContainText("without 1 AA gun");
  await expectOdds(player, "axis-and-allies-1942", "attackers=4 infantry", "defenders=3 infantry, 2 tanks");
  await player.tap("Fight");
  await expect(page.locator(".log")).toContainText("Round 1");
  await expect(page.locator(".cm-editor")).toHaveCount(0);
  await page.reload();
  await expect(player.field("Defenders: Tanks")).toHaveValue("2");
});

test("units that cannot be in one battle are complained of beside the armies", async ({ page, player }) => {
  await pickGame(player, AXIS);
  await raise(player, "Defenders: Cruisers", 1);
  await expect(group(page, "The two sides")).toContainText("Land units cannot attack at sea");
  await expect(page.locator(".cm-editor")).toHaveCount(0);
});

test("an order of loss, a wave and a counterattack are entered, and a short link shares them", async ({
  page,
  browser,
  player,
}) => {
  await pickGame(player, AXIS);
  await player.unfold("Orders of loss");
  for (const kind of ["Tank", "Artillery"]) await player.pick("Attackers lose", kind);
  await player.unfold("Waves and counterattack");
  await player.tap("Add a wave");
  await group(page, "Wave 2").getByLabel("Tanks", { exact: true }).fill("2");
  await player.field("Also change").selectOption("retreat_after");
  await group(page, "Wave 2").getByLabel("Retreat after", { exact: true }).fill("1");
  await player.tap("Add a counterattack");
  await group(page, "The counterattack").getByLabel("Infantry", { exact: true }).fill("3");
  const settings = [
    "attackers_lose=tank,artillery",
    "waves.0.attackers=2 tanks",
    "waves.0.retreat_after=1",
    "counterattack.attackers=3 infantry",
  ];
  await expectOdds(player, "axis-and-allies-1942", ...settings);
  await player.inspect();

  await player.tap("Link");
  const address = await player.field("The link").inputValue();
  expect(address.length).toBeLessThan(400);
  const other = await browser.newPage();
  await other.goto(address);
  await expect(other.locator(".chances")).toHaveText(await page.locator(".chances").textContent());
});

test("dice and a second profile are entered for Warhammer", async ({ page, player }) => {
  await pickGame(player, "Warhammer 40,000");
  await player.field("Damage").fill("d6+1");
  await player.unfold("More weapon profiles");
  await player.tap("Add one");
  await group(page, "More weapons 1").getByLabel("Attacks for each", { exact: true }).fill("2D3");
  await expectOdds(player, "wh40k", "damage=D6+1", "more_weapons.0.attacks=2D3");
  await player.inspect();
  await player.field("Damage").fill("d7");
  await expect(player.field("Damage")).toHaveAccessibleDescription(/D3 or D6/);
});

test("a set of upgrades changes sides with its fleet, and a decimal is taken", async ({ player }) => {
  await pickGame(player, "Twilight Imperium");
  await player.unfold("Upgrades, damage and flagships");
  await player.pick("Attackers upgrades", "Fighter");
  await player.tap("Swap sides");
  const fleets = [
    "defenders=3 fighters, 1 cruiser, 1 carrier, 2 dreadnoughts",
    "attackers=2 fighters, 3 cruisers, 1 carrier, 1 dreadnought",
  ];
  await expectOdds(player, "twilight-imperium", ...fleets, "defenders_upgrades=fighter");

  await player.tap("Change game");
  await player.press(player.entry("Hex-and-counter odds table"));
  await player.field("Attack factors").fill("7,5");
  await expectOdds(player, "hex-and-counter", "attack=7.5");
});

test("a scenario that spells its armies as text opens into the form, and is saved", async ({ player }) => {
  await player.visit("convoy");
  const scenario = 'game = "axis-and-allies-1942"\nattackers = "4 Tanks"\n[[waves]]\nattackers = { bombers = 1 }';
  await player.choose("Open", file("east.toml", scenario));
  await expect(player.field("Attackers: Tanks")).toHaveValue("4");
  const odds = (name, ...words) => command(["odds", name, "--format", "csv", ...words]);
  expect(odds((await player.download("Save")).path)).toBe(
    odds("axis-and-allies-1942", "--set", "attackers=4 tanks", "--set", "waves.0.attackers=1 bomber"),
  );
});

test("the best army is found and used, and goes when the defenders change", async ({ player }) => {
  await pickGame(player, AXIS);
  await player.field("Points to spend").fill("14");
  await player.tap("Work it out");
  await expect(player.card("Points")).toContainText("Every army was tried");
  expect((await player.download("Download its figures")).text).toBe(
    command(["buy", "axis-and-allies-1942", "--points", "14", "--format", "csv"]),
  );
  await player.inspect();
  await player.tap("Use this army");
  await expectOdds(player, "axis-and-allies-1942", "attackers=2 infantry, 2 artillery");
  await raise(player, "Defenders: Infantry", 1);
  await expect(player.card("Points")).not.toContainText("Every army was tried");
});

test("the kinds of a battle are balanced at the costs that are typed", async ({ player }) => {
  await player.visit("battle");
  await player.pick("Question", "Balance");
  await player.tap("Work it out");
  await expect(player.field("Costs")).toHaveAccessibleDescription(/cost/);
  await player.field("Costs").fill("infantry=1, cavalry=2");
  await player.tap("Work it out");
  await expect(player.card("Points")).toContainText("Fair costs");
  await player.inspect();
});

test("a ready-made game gives advice and a table", async ({ page, player }) => {
  await pickGame(player, AXIS);
  await player.tap("Advise");
  await expect(player.card("Advice")).toContainText("otherwise retreat");
  await player.tap("Make tables");
  await player.tap("Build");
  await player.tap("Roll");
  await expect(page.locator(".rolled")).toContainText("Winner:");
});

test("a link to the starter script opens that, and not the list of games", async ({ player }) => {
  await player.visit(link("script", { setup: { game: "script", script: command(["new", "script"]) } }));
  await expect(player.card("Odds")).toBeVisible();
});

test("a wave is set aside while its script has no waves", async ({ page, player }) => {
  const script = `${raid()} fn next_wave(loot) { #{} } add_up(["loot"]);`;
  await player.visit(link("script", { setup: { game: "script", script, waves: [{ dice: 1 }] } }));
  await expect(player.card("Odds")).toContainText("10.50");
  await player.tap("Show the script");
  await player.field("The script").fill(raid());
  await expect(player.card("Odds")).toContainText("loot>=7");
  await player.field("The script").fill(script);
  await expect(player.card("Odds")).toContainText("10.50");
  await expect(page.locator(".complaint")).toHaveCount(0);
});
