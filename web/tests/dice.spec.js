// Dice questions on a phone.

import { expect, test } from "./player.js";

test("dice have odds as they are typed, are compared and rolled, and outlast the page", async ({ page, player }) => {
  await player.visit("convoy");
  await player.press(page.getByRole("link", { name: "Dice", exact: true }));
  await player.field("Dice").fill("2d20kh");
  await expect(page.locator(".outlook")).toContainText("13.8");
  await expect(player.card("Odds")).toContainText("Exact");

  await player.field("Compare with").fill("d20 + 3, 3d6");
  await expect(player.card("Side by side")).toContainText("d20 + 3");
  await expect(player.card("Side by side")).toContainText("3d6");
  await player.tap("Roll");
  await expect(player.card("Result")).toContainText(/2d20 rolls \d+, dropping \d+/);
  await player.unfold("How to write dice");
  await player.inspect();

  await page.reload();
  await expect(player.field("Dice")).toHaveValue("2d20kh");
  await expect(player.field("Compare with")).toHaveValue("d20 + 3, 3d6");
});

test("a mistake is shown under its own field", async ({ page, player }) => {
  await player.visit("dice");
  const complaintUnder = (label) => page.locator(".field", { hasText: label }).first().locator(".complaint");
  await player.field("Compare with").fill("3d");
  await expect(complaintUnder("Compare with")).toContainText("sides is missing");
  await expect(player.mainButton).toBeEnabled();

  await player.field("Dice").fill("2d6/2");
  await expect(complaintUnder("Dice")).toContainText(/character 4.*fraction/);
  await expect(player.mainButton).toBeDisabled();
  await player.inspect();
});
