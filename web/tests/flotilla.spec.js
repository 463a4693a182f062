// The flotilla, on a phone.

import { command } from "./browser.js";
import { expect, file, fixture, test } from "./player.js";
import { browserData, restore } from "./stored.js";

const boat = (page, name) => page.locator("button.boat", { has: page.getByText(name, { exact: true }) });
const tally = (page) => page.locator(".tally dd");
const json = (path, ...words) => JSON.parse(command(["flotilla", ...words, "--file", path, "--format", "json"]));

async function start(player) {
  await player.visit("convoy/flotilla");
  await player.tap("Start with six boats");
}

async function record(page, player, name, { ships = "0", tons = "0", fate = "unharmed" }) {
  await player.press(boat(page, name));
  await player.tap("Other ways");
  await player.tap("Record it from the board");
  await player.field("Ships").fill(ships);
  await player.field("Tons").fill(tons);
  await player.field("Fate").selectOption(fate);
  await player.tap("Record");
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("two taps give the result that the command gives, in the command's own file", async ({ page, player }) => {
  await start(player);
  const before = await player.download("Export");
  await player.press(boat(page, "U-47"));
  await player.doubleTap("Attack");
  await expect(page.locator(".headline")).toBeInViewport();
  const { outcome } = json(before.path, "attack", "U-47");
  await expect(tally(page)).toHaveText([String(outcome.tons), String(outcome.ships_sunk), "1"]);
  await player.inspect();
  await page.reload();
  expect(json((await player.download("Export")).path, "log")).toEqual(json(before.path, "log"));
});

test("a result from the board is recorded, corrected, repaired and undone", async ({ page, player }) => {
  await start(player);
  await record(page, player, "U-96", { ships: "3", tons: "25", fate: "sunk" });
  await expect(page.getByText("Lost boats (1)")).toBeVisible();
  await player.tap("Correct this result");
  await player.field("Fate").selectOption("returning");
  await player.inspect();
  await player.tap("Correct");
  await expect(boat(page, "U-96")).toContainText(/Returning.*skipper \+1.*25 t/);
  await expect(boat(page, "U-96")).toBeDisabled();
  await player.tap("Repair U-96");
  await expect(boat(page, "U-96")).toBeEnabled();
  for (const _ of Array(3)) await player.tap("Undo");
  await expect(tally(page)).toHaveText(["0", "0", "0"]);
  await expect(player.card("Result")).toHaveCount(0);
});

test("an attack with the player's own dice outlasts a reload, and a table settles a pack's", async ({
  page,
  player,
}) => {
  await start(player);
  await player.press(boat(page, "U-47"));
  await player.tap("Other ways");
  await player.tap("Roll my own dice");
  await player.tap("7");
  await player.inspect();
  await page.reload();
  await player.tap("Finish it for me");
  await expect(tally(page).last()).toHaveText("1");

  for (const name of ["U-99", "U-103"]) await player.press(boat(page, name));
  await player.tap("Other ways");
  await player.field("Your dice").fill("9,9");
  await player.tap("Roll");
  await expect(player.card("Result")).toContainText("shared");
  const { entries } = json((await player.download("Export")).path, "diary");
  expect(entries.map(({ method }) => method)).toEqual(["own_dice", "table"]);
});

test("boats are added, changed and read from a roster, and their names stay text", async ({ page, player }) => {
  await start(player);
  await player.tap("Add a boat");
  await player.field("Name").fill("u47");
  await player.tap("Save");
  await expect(page.getByRole("dialog")).toContainText("Two boats would be called");
  await player.field("Name").fill("<i>U-9");
  await player.tap("Save");
  await player.tap("Edit <i>U-9");
  await player.pick("Skipper", "+2");
  await player.tap("Save");
  await player.choose("Read a roster (CSV)", file("boats.csv", "Boat;Type;Tonnage\nU-552;VIIC;40\n"));
  await expect(boat(page, "U-552")).toContainText("40 t");
  await record(page, player, "<i>U-9", { ships: "1", tons: "7" });
  expect((await player.download("CSV")).text).toContain("recorded,<i>U-9,2,7,1");
  await player.tap("Print");
  await expect(page.getByRole("rowheader", { name: "<i>U-9" })).toBeVisible();
});

test("a flotilla that is replaced comes back", async ({ page, player }) => {
  await start(player);
  await record(page, player, "U-47", { ships: "1", tons: "7" });
  await player.choose("Import", fixture("v1/flotilla.json"));
  await expect(player.card("West")).toBeVisible();
  await page.reload();
  await player.bringBack("1 attack and 7 t");
  await expect(tally(page)).toHaveText(["7", "1", "1"]);
});

test("a stored flotilla opens, with its attack under way and its next target", async ({ page, player }) => {
  await player.visit("convoy/flotilla");
  await player.button("Start with six boats").waitFor();
  await restore(page, browserData("v1/browser-flotilla.json"));
  await player.tap("Finish it for me");
  await expect(tally(page).last()).toHaveText("5");
  await expect(page.getByLabel("Loners", { exact: true })).toBeChecked();
});
