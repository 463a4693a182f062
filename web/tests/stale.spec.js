// A result belongs to the set-up on the screen or is marked as old, a field shows the value in force, and a link has
// what is shown.

import { expect, test } from "./player.js";
import {
  attack,
  buildConvoyTables,
  chooseRaids,
  chooseTrials,
  importCampaign,
  pickGame,
  raid,
  raids,
  SLOW_ROUND,
  setSeed,
} from "./steps.js";

test("a link has the seed that is still being typed", async ({ browser, player }) => {
  await player.visit("convoy");
  await player.tap("Attack");
  await player.unfold("Seed and link");
  await player.field("Seed").fill("4");
  await player.tap("Link");
  const other = await browser.newPage();
  await other.goto(await player.field("The link").inputValue());
  await expect(other.getByLabel("Seed", { exact: true })).toHaveValue("4");
});

test("the seed's field follows the attack", async ({ page, player }) => {
  await player.visit("convoy");
  await attack(player, 1);
  for (const [seed, tons] of [
    [5, "11"],
    [4, "0"],
  ]) {
    await setSeed(player, seed);
    await expect(page.locator(".headline b")).toHaveText(tons);
  }
  await player.bringBack("again with seed 4.");
  await expect(page.locator(".headline b")).toHaveText("11");

  if (!(await player.field("Seed").isVisible())) await player.unfold("Seed and link");
  await player.enter("Seed", "abc");
  await expect(player.field("Seed")).toHaveAccessibleDescription(/whole number/);
  await player.tap("Attack");
  await expect(player.field("Seed")).toHaveValue("2");
  await expect(page.locator(".complaint")).toHaveCount(0);
});

test("morale's field follows its gauge, and takes the same value again", async ({ page, player }) => {
  const gauge = page.locator(".attackers .morale b");
  await player.visit("battle");
  await player.tap("Give battle");
  await player.unfold("Overrule");
  for (const _ of Array(2)) {
    await player.enter("Attackers' morale", "63");
    await expect(gauge).toHaveText("63");
    await player.tap("Step");
    await expect(gauge).not.toHaveText("63");
    await expect(player.field("Attackers' morale")).toHaveValue(await gauge.textContent());
  }
});

for (const [screen, change] of Object.entries({
  convoy: (player) => player.field("Class").selectOption("IXB"),
  reinforce: (player) => player.field("Administration").selectOption("3"),
  script: (player) => player.field("The script").fill(raid("rol(d6)")),
})) {
  test(`${screen}: a result is marked as old once its set-up changes`, async ({ page, player }) => {
    await (screen === "script" ? pickGame(player, "Write your own") : player.visit(screen));
    await player.press(player.mainButton);
    await expect(player.card("Result")).not.toContainText("Old result");
    await change(player);
    await expect(player.card("Result")).toContainText("Old result");
    await page.reload();
    await expect(player.card("Result")).toContainText("Old result");
    await player.inspect();
    await player.tap("Change it back");
    await expect(player.card("Result")).not.toContainText("Old result");
  });
}

test("a script's odds go while the next are slow to come", async ({ page, player }) => {
  await pickGame(player, "Write your own");
  await player.field("The script").fill(raid());
  await expect(player.card("Odds")).toContainText("Loot");
  await expect(page.locator(".tag")).toHaveText("Exact");
  await player.field("The script").fill(raid(SLOW_ROUND));
  await expect(player.button("Cancel")).toBeVisible();
  await expect(page.locator(".tag")).toHaveText("Working…");
  await expect(page.locator(".actions .brief")).toBeHidden();
  await expect(player.card("Odds").locator(".report")).toBeHidden();
  await expect(player.button("Download these figures")).toBeDisabled();
});

test("Make tables shows the form, and tables are marked as old once their script changes", async ({ page, player }) => {
  await chooseRaids(player);
  await player.tap("Build");
  await expect(player.card("The table")).toBeVisible();
  await pickGame(player, "Write your own");
  await player.field("The script").fill(raid());
  await player.tap("Make tables");
  await expect(player.field("From")).toBeInViewport();
  await expect(player.field("From")).toHaveValue("setup:script");
  await expect(player.mainButton).toHaveText("Build");
  await player.tap("Build");
  await expect(player.card("The table")).toContainText("Loot");
  await expect(page.getByText("Old tables")).toHaveCount(0);
  await player.visit("script");
  await player.tap("Raise Dice thrown");
  await player.visit("tables");
  await expect(page.getByText("Old tables")).toBeVisible();
  await player.tap("Make them again");
  await player.tap("Build");
  await expect(player.mainButton).toHaveText("Roll");
  await expect(page.getByText("Old tables")).toHaveCount(0);
  await player.tap("Undo");
  await expect(page.getByText("Old tables")).toBeVisible();
});

test("a list whose choice is refused shows the value in force", async ({ page, player }, info) => {
  await importCampaign(player, info, 3, "advance --days 7");
  await player.unfold("Deploy a force");
  await player.tap("Deploy Able");
  await expect(player.button("Fight it here")).toBeVisible();
  const role = await player.field("Role of Able").inputValue();
  await player.field("Role of Able").selectOption("scout");
  await expect(page.getByRole("alert")).toContainText("Able is away");
  await expect(player.field("Role of Able")).toHaveValue(role);
});

test("after a restart the form asks for its files again, and keeps what their columns are for", async ({
  page,
  player,
}) => {
  await chooseRaids(player);
  await page.reload();
  await expect(player.card("Make tables")).toContainText("Choose raids.csv again");
  await expect(player.button("Build")).toBeDisabled();
  await chooseTrials(player, raids());
  await expect(player.field("Column Ground")).toHaveValue("axes");
});

test("a case that the tables lack is marked, and the lists that it moves are named", async ({ page, player }) => {
  await buildConvoyTables(player, { Torpedo: 1, Boat: 1, Skipper: 1 });
  await player.field("Target").selectOption({ index: 0 });
  await expect(player.field("Pack").getByRole("option").last()).toContainText("changes other lists");
  await player.field("Pack").selectOption("4");
  await expect(page.locator(".warning", { hasText: "no such case" })).toContainText("Target is now");
});

test("a table of one case names all of it", async ({ player }) => {
  await buildConvoyTables(player, { Torpedo: 1, Target: 2, Boat: 1, Skipper: 1, Pack: 1 });
  await expect(player.card("Steel Wolves combat tables")).toContainText(/War period.*Torpedo.*Target/);
  await expect(player.card("Steel Wolves combat tables")).toContainText("Pack");
});
