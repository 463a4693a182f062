// The second tap of a double tap is harmless, and a key does not act on a control that is out of sight.

import { expect, test } from "./player.js";
import { attack, importCampaign, islesBattle, setSeed, stepTo } from "./steps.js";

const boats = (page) => page.getByLabel("Class", { exact: true });

test("convoy: a double tap does one thing, but a stepper counts both taps", async ({ page, player }) => {
  await player.visit("convoy");
  await attack(player, 1);
  await player.doubleTap("Attack");
  await expect(player.field("Seed")).toHaveValue("2");
  for (const _ of Array(3)) await player.tap("Add a kind of boat");
  await player.doubleTap("Remove this kind of boat");
  await expect(boats(page)).toHaveCount(3);
  await player.doubleTap("Pin to compare");
  await expect(player.button("Unpin")).toBeVisible();
  await player.doubleTap("Raise Pack");
  await expect(player.field("Pack")).toHaveValue("3");
});

test("battle: no second tap reaches the button that takes the first one's place", async ({ page, player }) => {
  const iteration = page.locator(".iteration");
  await player.visit("battle");
  await player.doubleTap("Remove infantry");
  await expect(player.card("Attackers").getByLabel("Archers", { exact: true })).toBeVisible();
  await player.tap("Undo");
  await player.doubleTap("Give battle");
  await expect(iteration).toHaveText("Before the first iteration");
  await setSeed(player, 4);
  await player.doubleTap("Run");
  await expect(iteration).toHaveText("After iteration 17: the battle is over");
  await player.tap("Undo");
  await stepTo(page, player, 16);
  await page.waitForTimeout(450);
  await player.doubleTap("Step");
  await expect(iteration).toHaveText("After iteration 17: the battle is over");
  await player.doubleTap("Done");
  await expect(player.mainButton).toHaveText("Give battle");

  await islesBattle(player);
  await player.tap("Give battle");
  await player.tap("Run");
  await player.doubleTap("Download the map");
  await expect(player.mainButton).toHaveText("Give battle");
});

test("battle: steps that wait for a slow engine do not go past the end", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Give battle");
  await setSeed(player, 4);
  await player.button("Step").evaluate((step) => {
    for (const _ of Array(25)) step.click();
  });
  await expect(page.locator(".iteration")).toContainText("the battle is over");
  await player.tap("Undo");
  await expect(page.locator(".iteration")).toHaveText("After iteration 16");
});

test("campaign: a double tap neither fights a battle unasked nor skips its report", async ({ page, player }, info) => {
  const today = page.locator(".card-head .tag");
  await importCampaign(player, info, 1, "advance --days 7");
  await player.unfold("Deploy a force");
  await player.tap("Deploy Able");
  await expect(player.button("Fight it here")).toBeVisible();
  while ((await player.mainButton.textContent()) === "Next day") {
    const day = Number((await today.textContent()).slice(-2));
    await player.doubleTap("Next day");
    await expect(today).toContainText(`-${String(day + 1).padStart(2, "0")}`);
  }
  await expect(today).toContainText("3025-01-10");
  await player.doubleTap("Fight at Alpha I9");
  await expect(player.mainButton).toHaveText("Next day");
  await expect(today).toContainText("3025-01-10");
  await expect(page.locator(".news").getByText("Scenario 1 is a")).toBeInViewport();
  await player.unfold("The battle's log");
  await expect(page.locator(".iterations")).toContainText("The fighting");
});

test("a key acts on a button only while it can be seen, and only once", async ({ page, player }) => {
  await player.visit("convoy");
  for (const _ of Array(3)) await player.tap("Add a kind of boat");
  await page.waitForTimeout(450);
  const remove = player.button("Remove this kind of boat");
  await remove.focus();
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expect(boats(page)).toHaveCount(3);
  await page.waitForTimeout(450);
  for (const key of ["Space", "Enter"]) {
    await remove.focus();
    await page.evaluate(() => scrollTo(0, 1e6));
    await expect(remove).not.toBeInViewport();
    await page.keyboard.press(key);
    await expect(remove).not.toBeFocused();
  }
  await expect(boats(page)).toHaveCount(3);
});
