// The campaign's advice, and starting it from a MekHQ save.

import { command } from "./browser.js";
import { expect, fixture, test } from "./player.js";
import { importCampaign } from "./steps.js";

test("the advice is the command's, and one tap follows it", async ({ page, player }, info) => {
  const path = await importCampaign(player, info, 3, "advance --days 7");
  const [{ recommendation }] = JSON.parse(
    command(["campaign", "advise", "1", "--file", path, "--format", "json"]),
  ).advice;
  await expect(page.locator(".advised").first()).toContainText(recommendation);
  await expect(player.card("Scenarios")).toContainText("last day");
  await expect(player.card("How to win")).toContainText("2 left");
  await expect(player.button("Follow the advice")).toBeInViewport();
  await player.inspect();
  await player.tap("Follow the advice");
  await expect(page.locator(".advised").first()).toContainText("Call nobody");
});

test("a MekHQ save starts a campaign, which says what was assumed", async ({ page, player }) => {
  await player.visit("reinforce/mekhq");
  await player.choose("Open a save (.cpnx or .cpnx.gz)", fixture("raid.cpnx"));
  await player.tap("Start the campaign");
  await expect(player.card("Scenarios")).toContainText("Bridge");
  await expect(page.getByText("The save does not give the width of North").first()).toBeVisible();
  await player.inspect();
});
