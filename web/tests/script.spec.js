// A player's own game, on a phone.

import { readFileSync } from "node:fs";
import { command, link } from "./browser.js";
import { expect, fixture, test } from "./player.js";
import { pickGame, raid, SLOW_ROUND } from "./steps.js";

test("a script is written, mended, fought, kept, and made into a table", async ({ page, player }) => {
  await pickGame(player, "Write your own");
  await expect(page.locator(".tag")).toHaveText("Exact");
  await player.field("The script").fill(raid("rol(DICE * d6)"));
  await expect(page.locator(".marks")).toContainText(/Line 6: .*did you mean `roll`/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("rol");
  await player.inspect();
  await player.field("The script").fill(raid("roll(DICE * d6)"));
  await expect(page.locator(".tok-keyword").first()).toHaveText("const");
  await player.card("Raid").waitFor();
  await player.tap("Raise Dice thrown");
  await expect(player.card("Odds")).toContainText("10.50");
  await player.tap("Fight");
  await expect(page.locator(".log")).toContainText("Round 1");
  await expect(page.locator(".headline")).toBeInViewport();
  await player.inspect();

  await player.tap("Change game");
  await player.press(player.entry("Risk"));
  await expect(page.locator(".chances")).toContainText("Attackers 57%");
  await page.reload();
  await player.tap("Change game");
  await player.press(page.getByRole("button", { name: /^Raid/ }));
  await player.tap("Show the script");
  expect((await player.download("Download")).text).toBe(raid("roll(DICE * d6)"));

  await player.tap("Make tables");
  await player.field("Dice").selectOption("d6");
  await player.tap("Build");
  await player.tap("Roll");
  await expect(page.locator(".rolled")).toContainText("Loot:");
});

test("a script from files gives the command's fight and odds, and a link shares it", async ({
  page,
  browser,
  player,
}) => {
  await player.visit("convoy");
  await player.choose("Open", [fixture("v1/scripted.toml"), fixture("v1/script.rhai")]);
  await player.card("All of it").waitFor();
  const json = (verb, ...words) =>
    JSON.parse(command([verb, fixture("v1/scripted.toml"), "--format", "json", ...words]));
  await expect
    .poll(async () => JSON.parse((await player.download("Download these figures")).text).metrics)
    .toEqual(json("odds").metrics);
  expect((await player.download("Download for a spreadsheet")).text).toBe(
    command(["odds", fixture("v1/scripted.toml"), "--format", "csv"]),
  );
  await player.tap("Fight");
  await player.unfold("Seed and link");
  const log = json("resolve", "--seed", await player.field("Seed").inputValue()).log.map((line) => line.text);
  await player.tap("Link");
  const other = await browser.newPage();
  await other.goto(await player.field("The link").inputValue());
  await expect(other.locator(".log > *")).toHaveText(log);
  await expect(page.locator(".log > *")).toHaveText(log);
});

test("a runaway is stopped by its limit, and a slow script by the player", async ({ page, player }) => {
  await player.visit(link("script", { setup: { game: "script", script: raid("loop {}") } }));
  await expect(page.locator(".marks")).toContainText(/Line 6: .*limit of 1,000,000 operations/);
  await player.field("The script").fill(raid(SLOW_ROUND));
  await expect(page.locator(".marks")).toBeEmpty();
  await page.waitForTimeout(1000);
  const [busy] = await Promise.all([
    Promise.race(page.workers().map((one) => one.waitForEvent("close"))),
    player.tap("Cancel"),
  ]);
  expect(page.workers()).not.toContain(busy);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("the script engine and the editor are fetched only for the Games screen", async ({ browser, host }) => {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const fetched = () => host.served.filter((name) => /scripts|codemirror/.test(name)).length;
  await page.goto(host.address);
  await expect(page.locator(".tag")).toHaveText("100,000 trials");
  expect(fetched()).toBe(0);
  const script = readFileSync(fixture("v1/script.rhai"), "utf8");
  await page.goto(`${host.address}#/${link("script", { setup: { game: "script", script } })}`);
  await expect(page.locator(".tag")).toHaveText("Exact");
  await page.getByRole("button", { name: "Show the script" }).click();
  await expect(page.getByLabel("The script")).toContainText("All of it");
  expect(fetched()).toBeGreaterThanOrEqual(2);
});

test("quick typing on a slow phone loses no letter", async ({ page, context, player }) => {
  await pickGame(player, "Write your own");
  await player.field("The script").fill("// ");
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
  const words = "the quick brown fox jumps over the lazy dog";
  await page.keyboard.type(words);
  expect((await player.download("Download")).text).toBe(`// ${words}`);
});
