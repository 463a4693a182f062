// Input is read as the player means it, and a complaint points to a field that can be seen, by its label.

import { readFileSync } from "node:fs";
import { link } from "./browser.js";
import { expect, file, fixture, test } from "./player.js";
import { chooseRaids, chooseTrials, importCampaign } from "./steps.js";

async function rollWith(player, dice) {
  await player.field("Your own dice").fill(dice);
  await player.tap("Roll");
}

test("own dice are read as thrown, and used once", async ({ page, player }) => {
  await chooseRaids(player);
  await player.field("Dice").selectOption("2d6");
  await player.tap("Build");
  for (const dice of ["3 4", "1 6"]) {
    await rollWith(player, dice);
    await expect(page.locator(".step").first()).toContainText("7");
    await expect(player.field("Your own dice")).toHaveValue("");
  }

  await player.visit("tables/make");
  await player.field("Dice").selectOption("");
  await player.field("Layout").selectOption("percentile");
  await player.tap("Build");
  await rollWith(player, "7");
  await expect(page.locator(".face").first()).toHaveText("07");
});

test("a percentage is a percentage, however small, and a file's fraction is shown as one", async ({ player }) => {
  const label = "Attackers withdraw at (% lost)";
  await player.visit("battle");
  await player.unfold("Rules and options");
  for (const typed of ["0.5", "1", "50"]) {
    await player.field(label).fill(typed);
    await expect(player.field(label)).toHaveValue(typed);
    expect((await player.download("Save")).text).toContain(`attackers = "${typed}%"`);
  }
  const army = [{ name: "Host", units: { infantry: 100 } }];
  const setup = { game: "battle", attackers: army, defenders: army, withdraw_at: { attackers: 0.35 } };
  await player.visit(link("battle", { setup }));
  await expect(player.field(label)).toHaveValue("35");
});

test("a count may be typed with its thousands marked", async ({ player }) => {
  await player.visit("battle");
  await player.field("Infantry").clear();
  await player.field("Infantry").pressSequentially("1,250,000");
  await expect(player.field("Infantry")).toHaveValue("1250000");
  await expect(player.card("Odds")).toContainText("1,251,");
});

test("a complaint has its field's label, and the action bar leads to the field", async ({ page, player }) => {
  await player.visit("convoy");
  await player.field("Pack").fill("99");
  await expect(player.field("Pack")).toHaveAccessibleDescription(/^Pack cannot be “99”/);

  const label = "Attackers withdraw at (% lost)";
  await player.visit("battle");
  await player.unfold("Rules and options");
  await player.field(label).fill("200");
  await page.reload();
  await expect(page.locator(".actions")).toContainText(`${label} cannot be “200%”`);
  await player.press(page.locator(".actions .complaint"));
  await expect(player.field(label)).toBeInViewport();
  await expect(player.field(label)).toBeFocused();
  await expect(page.locator("main")).not.toContainText("`");
  await player.inspect();
});

test("a tap that has a typed value refused shows the complaint, and does no more", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Give battle");
  await player.unfold("Overrule");
  await player.field("Attackers' morale").fill("150");
  await player.tap("Step");
  await expect(player.field("Attackers' morale")).toHaveAccessibleDescription(/^Attackers' morale cannot be “150”/);
  await player.tap("Step");
  await expect(page.locator(".iteration")).toHaveText("After iteration 1");
  await player.tap("Undo");
  await expect(page.locator(".iteration")).toHaveText("Before the first iteration");
});

test("a faulty pinned set-up does not stop the one on the screen", async ({ page, player }) => {
  await player.visit("convoy");
  await player.tap("Pin to compare");
  await player.field("Pack").fill("99");
  await player.tap("Swap");
  await page.reload();
  await expect(player.card("Side by side")).toContainText("The pinned set-up is left out");
  await player.tap("Attack");
  await expect(player.card("Result")).toBeVisible();
});

test("a slip in a column of words is pointed out, and advice names the form's controls", async ({ page, player }) => {
  await player.visit("tables");
  await chooseTrials(player, file("hits.csv", "Hits\n1.5\n2.5\n"));
  await player.tap("Build");
  await expect(page.getByRole("alert")).toContainText(/Round fractions.*Leave out/);
  await expect(page.getByRole("alert")).toBeInViewport();
  await chooseTrials(player, file("sunk.csv", `Hits,Sunk\n${"0,no\n2,yes\n1,no\n".repeat(3)}2,yse\n`));
  await player.tap("Build");
  await expect(page.locator(".warning", { hasText: "yse" })).toBeVisible();
});

test("a recorded result counts only the fields that are there", async ({ page, player }, info) => {
  await importCampaign(player, info, 1, "advance --days 7");
  await player.unfold("Deploy a force");
  await player.tap("Deploy Able");
  await player.unfold("Call reinforcements");
  await player.tap("Call Baker");
  await player.unfold("Record a result played elsewhere");
  await player.field("Baker lost (%)").fill("20");
  await player.tap("Undo");
  await expect(player.field("Baker lost (%)")).toHaveCount(0);
  while ((await player.mainButton.textContent()) === "Next day") {
    const today = await page.locator(".card-head .tag").textContent();
    await player.tap("Next day");
    await expect(page.locator(".card-head .tag")).not.toHaveText(today);
  }
  await player.field("Able lost (%)").fill("200");
  await player.tap("Record");
  await expect(player.field("Able lost (%)")).toHaveAccessibleDescription(/^Able lost \(%\) cannot be/);
  await player.field("Able lost (%)").fill("20");
  await player.tap("Record");
  await expect(player.card("Scenario 1")).toHaveCount(0);
});

test("a search finds a name whichever apostrophe the phone types", async ({ page, player }) => {
  const map = readFileSync(fixture("isles.map"), "utf8").replaceAll("Marsh Watch", "Mar'sh Watch");
  await player.visit("battle");
  await player.choose("Open a .map", file("isles.map", map));
  await player.field("Search by name, state or kind").fill("Mar’sh");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/Mar'sh Watch/]);
});

test("a what-if may have spaces in its value, and one that is refused marks the report as old", async ({
  page,
  player,
}) => {
  await player.visit("reinforce/mekhq");
  await player.choose("Open a save (.cpnx or .cpnx.gz)", fixture("raid.cpnx"));
  const report = player.card("Your MekHQ campaign").locator(".report");
  const plain = await report.textContent();
  await player.enter("What if", "enemy_skill=ultra green administration=4");
  await expect(report).not.toHaveText(plain);
  await expect(player.field("What if")).toHaveAttribute("aria-invalid", "false");
  await player.enter("What if", "enemy_skill=banana");
  await expect(player.field("What if")).toHaveAccessibleDescription(/^“enemy_skill” cannot be “banana”/);
  await expect(page.getByText("Old report")).toContainText("ultra green");
});
