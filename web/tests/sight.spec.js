// The point of a screen is in view and legible, with the phone upright or on its side.

import { expect, test } from "./player.js";
import { buildConvoyTables, chooseRaids, islesBattle, pickGame, raid } from "./steps.js";

/** Wholly within the window, and under nothing else. */
async function expectInSight(element) {
  await expect(element).toBeInViewport({ ratio: 0.99 });
  const isOnTop = (one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  await expect.poll(() => element.evaluate(isOnTop)).toBe(true);
}

const overflowOf = (element) => element.evaluate((box) => box.scrollWidth - box.clientWidth);

test("a battle's log fits the phone, and its ending comes into view", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Give battle");
  await player.tap("Step");
  await player.unfold("Log");
  expect(await overflowOf(page.locator(".iterations .scroll").first())).toBe(0);
  await player.card("Defenders' regiments").scrollIntoViewIfNeeded();
  await player.tap("Run");
  await expectInSight(page.getByText("the battle is over"));
});

test.describe("on its side", () => {
  test.use({ viewport: { width: 740, height: 360 } });

  test("the target number and the chances are beside Roll, and add up to 100", async ({ page, player }) => {
    await player.visit("reinforce");
    for (const part of [".workings", ".chances", ".actions .main"]) await expectInSight(page.locator(part));
    const chances = await page.locator(".chances b").allTextContents();
    expect(chances.reduce((sum, chance) => sum + Number.parseFloat(chance), 0)).toBe(100);
    await player.tap("Roll");
    await expectInSight(page.locator(".headline"));
    await player.inspect();
  });

  test("a build can be cancelled, and a roll is beside its button", async ({ page, player }) => {
    await player.visit("tables");
    await player.tap("Build");
    await expectInSight(page.getByRole("progressbar"));
    await expectInSight(player.button("Cancel"));
    await player.tap("Cancel");
    await chooseRaids(player);
    await player.tap("Build");
    await player.tap("Roll");
    await expectInSight(page.locator(".rolled"));
    await player.inspect();
  });
});

test("slow odds can be cancelled from the top of the page", async ({ page, player }) => {
  await player.visit("convoy");
  for (const _ of Array(2)) await player.tap("More trials");
  await page.evaluate(() => scrollTo(0, 0));
  await expectInSight(page.getByRole("progressbar"));
  await expectInSight(player.button("Cancel"));
});

test("the header and a notice start below a phone's clock", async ({ page, context, player }) => {
  await (await context.newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47 } });
  await player.visit("battle");
  expect((await page.locator("h1").boundingBox()).y).toBeGreaterThan(47);
  await player.tap("Remove infantry");
  expect((await player.notice.boundingBox()).y).toBeGreaterThan(47);
});

test("a table that is wider than the phone says so until its end is reached", async ({ page, player }) => {
  await buildConvoyTables(player, { Torpedo: 1, Target: 2, Boat: 1, Pack: 1 });
  const table = player.card("The table");
  expect(await overflowOf(table)).toBeGreaterThan(0);
  await expect(page.getByText("Slide for more")).toBeVisible();
  await table.evaluate((box) => box.scrollTo(1e4, 0));
  await expect(page.getByText("Slide for more")).toBeHidden();
});

test("Back closes a dialog, skips one that was closed, and returns to the bare address's screen", async ({
  page,
  host,
  player,
}) => {
  const title = page.locator("h1");
  await page.goto(host.address);
  await player.press(page.getByRole("link", { name: "Games" }));
  await player.press(player.entry("Risk"));
  await player.tap("Change game");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(title).toContainText("Games");
  await player.tap("Change game");
  await player.tap("Close");
  await page.goBack();
  await expect(title).toContainText("Convoy");
});

test("an error in a dialog leaves its title and Close free", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Remove infantry");
  await player.tap("Dismiss");
  await player.tap("History");
  await page.evaluate(() => {
    IDBObjectStore.prototype.get = () => {
      throw new Error("The disk cannot be read.");
    };
  });
  await player.tap("Bring back");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cannot be read");
  await expectInSight(player.button("Close"));
  await expectInSight(page.getByRole("dialog").getByRole("heading"));
});

test("a biome and a boat are shown by their names", async ({ page, player }) => {
  await islesBattle(player);
  await expect(player.field("Biome").locator(":checked")).toHaveText(/^[A-Z][a-z ]+$/);
  await player.visit("convoy");
  await player.unfold("Name and state");
  await player.field("Boat's name").fill("U-96");
  await player.tap("Attack");
  await player.unfold("columns");
  for (const part of [page.locator(".boats"), page.locator(".sea")]) await expect(part).toContainText("U-96");
});

test("a script's copies can be told apart and renamed, and its warnings are underlined", async ({ page, player }) => {
  const blocked = [];
  page.on("console", (message) => message.text().includes("Content Security Policy") && blocked.push(message.text()));
  await pickGame(player, "Write your own");
  await player.field("The script").fill("");
  await expect(page.getByRole("alert").or(page.locator(".marks .complaint")).first()).toBeVisible();
  await expect(page.locator("main")).not.toContainText("sandtable new");
  for (const round of ["roll(d6)", `say("\${fight}"); roll(d6)`]) {
    await player.field("The script").fill(raid(round));
    await player.tap("Keep a copy");
  }
  await expect(page.locator(".cm-lintRange-warning")).toBeVisible();
  await player.tap("Change game");
  const own = page.getByRole("dialog").getByRole("list", { name: "Yours" });
  await expect(own.locator("b")).toHaveText(["Raid (2)", "Raid"]);
  await expect(own).toContainText(String(new Date().getFullYear()));
  await player.tap("Rename Raid");
  await player.field("Its name").fill("First try");
  await player.tap("Done");
  await player.inspect();
  await page.reload();
  await player.tap("Change game");
  await expect(own.locator("b")).toHaveText(["Raid (2)", "First try"]);
  expect(blocked).toEqual([]);
});
