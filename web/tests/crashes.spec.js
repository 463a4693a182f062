// What the player sees when the engine crashes.

import { expect, test } from "./player.js";
import { crashNextFights } from "./steps.js";

test("a call that crashes once is answered all the same", async ({ page, player }) => {
  await player.visit("convoy");
  await page.evaluate(crashNextFights, 1);
  await player.tap("Attack");
  await expect(player.card("Result")).toContainText("Tons");
  expect(await page.evaluate(() => window.crashesLeft)).toBe(0);
});

test("a call that crashes twice is given up with a message, and the next one works", async ({ page, player }) => {
  await player.visit("convoy");
  await page.evaluate(crashNextFights, 3);
  await player.tap("Attack");
  await expect(page.getByText("The engine stopped")).toBeVisible();
  expect(await page.evaluate(() => window.crashesLeft)).toBe(1);
  await player.tap("Attack");
  await expect(player.card("Result")).toContainText("Tons");
});
