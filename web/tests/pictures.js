// Photographs every screen on a phone, upright and on its side, and on a desktop: `pictures.js [FOLDER] [DEVICE]`.

import { chromium } from "@playwright/test";
import { fingerOn, LAUNCH, link, PHONE, project, serve } from "./browser.js";

const [folder = "test-results/pictures", onlyDevice] = process.argv.slice(2);
const [host, browser] = await Promise.all([serve(), chromium.launch(LAUNCH)]);
const DEVICES = {
  phone: { ...PHONE, deviceScaleFactor: 1.5 },
  night: { ...PHONE, deviceScaleFactor: 1.5, colorScheme: "dark" },
  sideways: { ...PHONE, deviceScaleFactor: 1.5, viewport: { width: 740, height: 360 } },
  desktop: { viewport: { width: 1280, height: 860 } },
};

for (const [device, settings] of Object.entries(DEVICES)) {
  if (onlyDevice && device !== onlyDevice) continue;
  const page = await browser.newPage({ ...settings, reducedMotion: "reduce" });
  const { press } = fingerOn(page);
  const visit = (screen) => page.goto(`${host.address}#/${screen}`);
  const tap = (name) => press(page.getByRole("button", { name, exact: true }).first());
  const unfold = (name) => page.locator("summary", { hasText: name }).first().click();
  const shoot = async (name, top) => {
    await top?.evaluate((element) => element.scrollIntoView());
    await page.waitForTimeout(900);
    await page.screenshot({ path: `${folder}/${device}-${name}.png` });
  };
  const card = (name) => page.getByRole("region", { name, exact: true });

  await visit("convoy");
  await shoot("convoy-setup", card("The attack"));
  const setup = { game: "convoy", target: "c2", war_period: 2, torpedo: 0, boats: [{ class: "IXB", skipper: 2 }] };
  await visit(link("convoy", { setup, seed: 5, orders: ["run"] }));
  await tap("Dismiss");
  await unfold("columns");
  await shoot("convoy");
  await tap("Pin to compare");
  await page.getByLabel("Small (C1)").check();
  await shoot("convoy-odds", card("Side by side"));
  await shoot("convoy-old", card("Result"));
  await page.getByLabel("Pack", { exact: true }).fill("99");
  await shoot("convoy-complaint");

  await visit("convoy/flotilla");
  await tap("Start with six boats");
  for (const name of [/^U-47/, /^U-96/]) await press(page.getByRole("button", { name }));
  await shoot("flotilla");
  await tap("Other ways");
  await shoot("flotilla-ways");
  await tap("Record it from the board");
  await shoot("flotilla-record");
  await tap("Close");
  await tap("Attack");
  await shoot("flotilla-result");
  await unfold("Read the diary");
  await shoot("flotilla-diary", card("War diary"));

  await visit("battle");
  await shoot("battle-armies");
  await tap("Give battle");
  for (const _ of Array(4)) await tap("Step");
  await shoot("battle");
  await shoot("battle-losses", card("Attackers' regiments"));
  await tap("Run");
  await shoot("battle-over");
  await unfold("Log");
  await shoot("battle-log", page.locator(".iterations"));
  await tap("Leave");
  await shoot("notice");
  await tap("Dismiss");
  await tap("History");
  await shoot("history");
  await tap("Close");
  await visit("battle/war");
  await tap("Try the sample world");
  await shoot("war-sides");
  await shoot("war-options", card("The war"));
  await shoot("war-odds", card("Odds"));
  await tap("Season by season");
  await tap("Next season");
  await shoot("war-season");
  await shoot("war-orders", card("Orders"));
  await tap("To the end");
  await shoot("war-over");
  await shoot("war-slider", page.locator(".world"));
  await visit("battle/history");
  await tap("Fight its wars");
  await shoot("war-past");
  await visit("battle/hand");
  await shoot("war-by-hand");
  await visit("battle");
  await page.getByLabel("Open a .map").setInputFiles(project("tests/fixtures/isles.map"));
  await page
    .getByRole("button", { name: /^Attack with/ })
    .first()
    .click();
  await page
    .getByRole("button", { name: /^Defend with/ })
    .nth(3)
    .click();
  await shoot("battle-map");
  await tap("Close");

  await visit("reinforce");
  await shoot("call");
  await tap("Roll");
  await shoot("call-rolled");
  await visit("reinforce/mekhq");
  await page.getByLabel("Open a save").setInputFiles(project("tests/fixtures/raid.cpnx"));
  await shoot("mekhq");
  await visit("reinforce/campaign");
  await tap("Sign the contract");
  await tap("A week");
  await shoot("campaign");
  await shoot("campaign-scenarios", card("Scenarios"));

  await visit("script");
  await shoot("script-games");
  await page.getByRole("button", { name: /^Axis & Allies 1942/ }).click();
  await shoot("script-inputs");
  await page.getByLabel("Points to spend").fill("24");
  await tap("Work it out");
  await page.getByRole("button", { name: "Use this army" }).waitFor();
  await shoot("script-points", card("Points"));
  await tap("Fight");
  await shoot("script");
  await tap("Show the script");
  await page.getByLabel("The script").getByText("version(1)").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" 2d6");
  await shoot("script-rules");
  await tap("Change game");
  await page.getByRole("button", { name: /^Dutch Risk/ }).click();
  await tap("Dismiss");
  await tap("Play a side");
  await shoot("choice");
  await tap("What should I do?");
  await shoot("choice-ranking");
  await press(page.locator(".ranking button").last());
  await tap("Finish for me");
  await shoot("choice-costs");
  await tap("Advise");
  await shoot("advice", page.locator(".advice"));

  await visit("tables");
  await page.getByLabel("War period").selectOption({ index: 1 });
  await page.getByLabel("Target").selectOption({ index: 3 });
  await page.getByLabel("Torpedo").selectOption({ index: 1 });
  await page.getByLabel("Boat").selectOption({ index: 2 });
  await shoot("tables-setup");
  await tap("Build");
  await tap("Roll");
  await shoot("tables");
  await visit("tables/make");
  await page.getByLabel("From").selectOption("setup:battle");
  await page.getByLabel("Layout").selectOption("crt");
  await tap("Build");
  await tap("Dismiss");
  await tap("Roll");
  await shoot("tables-crt");
  await tap("Print");
  await shoot("tables-print");
  await page.close();
}
await browser.close();
host.close();
