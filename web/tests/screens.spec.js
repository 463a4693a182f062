// Each screen's main path, on a phone.

import { command, link } from "./browser.js";
import { expect, file, fixture, test } from "./player.js";
import { attack, raids } from "./steps.js";

test("convoy: one tap resolves an attack, which outlasts a reload with its set-up", async ({ page, player }) => {
  await player.visit("convoy");
  await player.field("Class").selectOption("IXB");
  await player.pick("Skipper", "+2");
  await player.pick("Target", "Small (C1)");
  await player.tap("Raise Pack");
  await attack(player, 3);
  const tons = await page.locator(".headline b").textContent();
  await expect(page.locator(".headline")).toBeInViewport();
  await player.unfold("Log");
  await player.unfold("columns");
  await expect(page.locator(".log")).toContainText("Round 1");
  await expect(page.locator(".counter.down").first()).toBeVisible();
  await player.inspect();
  await page.reload();
  await expect(page.locator(".headline b")).toHaveText(tons);
  await expect(player.card("Result")).toContainText(/IXB.*skipper \+2.*small convoy/);
});

test("convoy: by rounds, one boat breaks off, and the other fights on", async ({ page, player }) => {
  const boats = [
    { name: "U-124", class: "XXI", skipper: 2 },
    { name: "U-48", class: "XXI", skipper: 2 },
  ];
  await player.visit(link("convoy", { setup: { game: "convoy", target: "c2", war_period: 1, torpedo: 1, boats } }));
  await expect(page.getByText("The link is opened.")).toBeVisible();
  await player.tap("By rounds");
  const row = page.locator(".boats tbody tr").first();
  await expect(player.card("Result")).toContainText("After round 1");
  const afterRound1 = await row.textContent();
  await player.inspect();
  await player.tap("Break off U-124");
  await expect(player.button("Break off U-124")).toHaveCount(0);
  await player.tap("Undo");
  await player.tap("Break off U-124");
  await expect(player.button("Break off U-124")).toHaveCount(0);
  await page.reload();
  // The tests' seeds start again with the page, so the first is used up.
  await page.evaluate(() => crypto.getRandomValues(new Uint32Array(1)));
  await expect(player.button("Break off U-48")).toBeVisible();

  await player.tap("Next round");
  await expect(player.button("Attack")).toBeVisible();
  await expect(row).toHaveText(afterRound1);
  await expect(page.locator(".log")).toContainText(/U-124 is ordered to break off.*Round 2.*U-48 attacks/);

  await player.tap("By rounds");
  await player.tap("Undo");
  await expect(player.card("Result")).toContainText("Before round 1");
  await player.tap("Break off all");
  await expect(player.button("Attack")).toBeVisible();
  await player.tap("Undo");
  await expect(player.card("Result")).toContainText("Before round 1");
  await player.tap("Discard the attack");
  await expect(player.card("Result")).toHaveCount(0);
});

test("convoy: the form has the rule sets, their options, green crews and the loners", async ({ player }) => {
  await player.visit("convoy");
  await player.pick("Target", "Loners");
  await player.unfold("Name and state");
  await player.press(player.field("Green crew"));
  await player.unfold("Rules and doctrine");
  await player.pick("Rules", "Silent-war");
  await player.pick("Number of loners", "2");
  await player.pick("Cumulative damage", "No");
  await player.tap("Attack");
  await expect(player.card("Result")).toContainText(
    /green crew.*2 loners, silent-war rules, cumulative_damage = false/,
  );
  await player.inspect();
});

test("odds sharpen, can be cancelled, and hold two set-ups side by side", async ({ page, player }) => {
  await player.visit("convoy");
  const tag = page.locator(".tag");
  for (const trials of ["100,000", "1,000,000"]) {
    await expect(tag).toHaveText(`${trials} trials`);
    await player.tap("More trials");
  }
  await player.tap("Cancel");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(tag).toHaveText("1,000,000 trials");
  await player.tap("Pin to compare");
  await player.pick("Torpedo", "+2");
  await expect(player.card("Side by side")).toContainText(/torpedo −1[\s\S]*torpedo \+2/);
  await player.inspect();
});

test("battle: step, overrule, undo and run", async ({ page, player }) => {
  await player.visit("battle");
  await player.field("Infantry").fill("lots");
  await expect(player.field("Infantry")).toHaveAccessibleDescription(/lots/);
  await expect(player.button("Give battle")).toBeDisabled();
  await player.inspect();
  await player.field("Infantry").fill("3000");
  await player.tap("Give battle");
  await player.tap("Step");
  await expect(page.getByText("After iteration 1")).toBeVisible();
  const losses = await player.card("Attackers' regiments").innerText();
  expect(losses).toMatch(/Infantry\s+3,000/);
  await player.tap("Step");
  await expect(page.getByText("After iteration 2")).toBeVisible();
  await player.tap("Undo");
  await expect(player.card("Attackers' regiments")).toHaveText(losses, { useInnerText: true });

  await player.field("Phase").selectOption("retreat");
  await player.unfold("Overrule");
  await player.tap("Re-roll defenders' die");
  await player.field("Attackers' morale").fill("12.5");
  await page.keyboard.press("Enter");
  await player.field("Battle's name").fill("The Long Day");
  await page.keyboard.press("Enter");
  await player.tap("Add a regiment");
  await player.tap("Join the defenders");
  await expect(player.card("Defenders' regiments")).toContainText("Reinforcements");
  await player.unfold("Log");
  await expect(player.card("The Long Day")).toContainText(/retreat[\s\S]*die is now[\s\S]*morale is now 12.5/);
  await expect(page.locator(".chances")).toContainText(/Defenders (100|>99|9\d)%/);
  await player.inspect();
  await player.tap("Run");
  await expect(page.locator(".story")).toContainText("Reinforcements came to the aid of the defenders");
});

test("battle: forty kinds of unit fit a phone", async ({ page, player }) => {
  const roster = Array.from({ length: 40 }, (_, number) => ({ name: `kind ${number}`, type: "melee", power: 1 }));
  const army = [{ name: "Host", units: Object.fromEntries(roster.map(({ name }) => [name, 1e6])) }];
  await player.visit(link("battle", { setup: { game: "battle", roster, attackers: army, defenders: army } }));
  await player.field("Kind 39").fill("7");
  await player.tap("Give battle");
  await player.tap("Step");
  await expect(player.card("Attackers' regiments").getByRole("row")).toHaveCount(2);
  await player.unfold("Each of 40 kinds");
  await expect(page.getByRole("row", { name: /^Kind 39 7 / })).toBeVisible();
  await player.inspect();
});

test("battle: a map is opened, fought on and downloaded", async ({ page, player }) => {
  await player.visit("battle");
  await player.choose("Open a .map", fixture("isles.map"));
  await player.tap("Attack with 1st Regiment of Avaria");
  await player.field("Search by name, state or kind").fill("borland wol");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await player.tap('Defend with <b>Wolves</b> & "Co" of Börland');
  await player.inspect();
  await player.tap("Take the field");
  await player.tap("Give battle");
  await player.unfold("Overrule");
  await player.tap("Add a regiment");
  await player.tap("Defend with Marsh Watch of Börland");
  await expect(player.card("Defenders' regiments")).toContainText("Marsh Watch");
  await player.tap("Run");
  await expect(page.locator(".story")).toBeVisible();
  await page.reload();
  await expect(page.locator(".story")).toBeVisible();
  const survivors = async (side, kind) =>
    (
      await player.card(`${side}' regiments`).getByRole("row", { name: kind }).locator("td").last().innerText()
    ).replaceAll(",", "");
  const shown = [await survivors("Attackers", "Infantry"), await survivors("Defenders", "Archers")].map(Number);
  const { path } = await player.download("Download the map");
  const { regiments } = JSON.parse(command(["map", "list", path, "--format", "json"]));
  const units = (id) => regiments.find((one) => `${one.state}:${one.id}` === id).units;
  expect([units("1:0").infantry, units("3:4").archers ?? 0]).toEqual(shown);
  expect(shown[0] + shown[1]).toBeLessThan(2300);
  await expect(page.locator(".actions .main")).toHaveText("Give battle");
  const next = JSON.parse(command(["resolve", (await player.download("Save")).path, "--format", "json"]));
  expect(next.details.attackers.regiments[0].entered.infantry).toBe(shown[0]);
  await player.choose("Open a .map", file("other.map", "not a map"));
  await expect(page.getByRole("alert")).toContainText("other.map");
  await expect(player.card("Two Isles")).toBeVisible();
});

test("battle: a later map is fought on and reopened, and changed counts are kept out of it", async ({
  page,
  player,
}) => {
  await player.visit("battle");
  await player.choose("Open a .map", fixture("isles-1.160.map"));
  await player.tap("Attack with 1st Regiment of Avaria");
  await player.tap("Defend with 1st Regiment of Börland");
  await player.tap("Take the field");
  await expect(player.card("Two Isles")).toContainText("Levies fight as melee");
  await player.field("Levies").first().fill("9000");
  await expect(page.locator(".actions")).toContainText("cannot be written into the map");
  await player.inspect();
  await player.field("Levies").first().fill("250");
  await expect(page.locator(".actions")).not.toContainText("cannot be written");
  await player.tap("Give battle");
  await player.tap("Run");
  const { path } = await player.download("Download the map");
  const { regiments } = JSON.parse(command(["map", "list", path, "--format", "json"]));
  expect(regiments[0].total).toBeLessThan(2880);
  await player.choose("Open a .map", path);
  await expect(page.getByRole("dialog")).toContainText(`${regiments[0].total.toLocaleString("en")} in all`);
});

test("reinforce: the target and the exact odds follow the form", async ({ page, player }) => {
  await player.visit("reinforce");
  await expect(page.locator(".workings")).toContainText(/8 Administration.* = 9$/);
  await player.field("Administration").selectOption("5");
  await player.field("Role").selectOption("defend");
  await expect(page.locator(".workings")).toContainText(/5 Administration.* = 6$/);
  // 26 of the 36 falls of two dice reach 6.
  await expect(page.locator(".chances")).toContainText("Arrived 72%");
  await expect(page.locator(".tag")).toHaveText("Exact");
  await player.tap("Roll");
  await expect(player.card("Result")).toContainText("Check roll");
  await player.inspect();
  await player.press(page.getByRole("link", { name: "MekHQ" }));
  await player.choose("Open a save (.cpnx or .cpnx.gz)", fixture("raid.cpnx"));
  await expect(page.getByRole("heading", { name: "Smith & <Sons>" })).toBeVisible();
  await player.inspect();
});

test("campaign: it is played on the map, survives a reload, and is the command's own file", async ({
  page,
  player,
}, info) => {
  const start = info.outputPath("start.json");
  command(["campaign", "new", "--seed", "3", "--file", start]);
  await player.visit("reinforce/campaign");
  await player.tap("Sign the contract");
  await expect(player.card("Forces")).toBeVisible();
  await player.choose("Import", start);
  await player.tap("Dismiss");
  await player.tap("A week");
  await player.press(page.getByRole("button", { name: /: field on/ }));
  await player.press(page.getByRole("dialog").getByText("Deploy a force"));
  await player.inspect();
  await player.press(page.getByRole("dialog").getByRole("button", { name: "Deploy Able" }));
  await player.unfold("Call reinforcements");
  await expect(player.card("Scenario 1")).toContainText("Baker");
  await player.inspect();
  const before = await player.download("Export");
  await page.reload();
  await expect(player.card("Scenario 1")).toContainText("Able");
  expect((await player.download("Export")).text).toBe(before.text);

  await player.tap("Fight it here");
  await expect(player.card("Scenario 1")).toHaveCount(0);
  command(["campaign", "fight", "1", "--file", before.path]);
  const log = (path) => command(["campaign", "log", "--file", path]);
  expect(log((await player.download("Export")).path)).toBe(log(before.path));
  await player.choose("Import", file("cut.json", before.text.slice(0, 500)));
  await expect(page.getByRole("alert")).toContainText("cut.json");
  await player.tap("Dismiss");
  await player.tap("Undo");
  await expect(player.card("Scenario 1")).toContainText("Able");
});

test("tables: build, cancel, roll, print and download", async ({ page, player }) => {
  await player.visit("tables");
  await player.tap("Build");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\./);
  await player.tap("Cancel");
  for (const axis of ["War period", "Target", "Boat"]) await player.field(axis).selectOption({ index: 1 });
  await player.tap("Build");
  await player.field("Your own dice").fill("9 4");
  await player.tap("Roll");
  await expect(page.locator(".face")).toHaveText(["9", "4"]);
  const tons = await page.locator(".result .marked").innerText();
  await expect(page.locator(".rolled")).toContainText(`Tons: ${tons}.`);
  await player.inspect();
  for (const [format, start] of Object.entries({
    html: "<!DOCTYPE",
    markdown: "# ",
    csv: ",",
    latex: "\\documentclass",
    text: "Steel Wolves",
    "foundry-v12": '"results"',
    "foundry-v13": '"results"',
    json: '"version"',
  })) {
    await player.field("Format").selectOption(format);
    expect((await player.download("Download")).text).toContain(start);
  }
  await page.evaluate(() => {
    window.print = () => Object.assign(document.body.dataset, { printed: document.title });
  });
  await player.tap("Print");
  await expect(page.locator("body")).toHaveAttribute("data-printed", "Steel Wolves combat tables");
  await expect(page.locator("h1")).toBeInViewport({ ratio: 1 });
  // The page holds the booklet and nothing else, so it has the pages that the booklet numbers.
  await page.evaluate(() => document.getElementById("fit")?.remove());
  const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
  expect(pdf.match(/\/Type \/Page\b/g).length).toBe(await page.locator("section.sheet").count());
  await page.goBack();
  await expect(player.mainButton).toHaveCSS("background-color", "rgb(163, 40, 31)");
});

test("tables: from a player's own CSV file", async ({ page, player }) => {
  await player.visit("tables");
  await player.choose("Choose or drop CSV files, or a booklet", raids(";"));
  await player.field("Column Ground").selectOption("axes");
  await player.field("Dice").selectOption("d6");
  await player.tap("Build");
  await page.getByRole("combobox", { name: "Ground", exact: true }).selectOption("hill");
  await player.field("Your own dice").fill("3");
  await player.tap("Roll");
  await expect(page.locator(".rolled")).toContainText("Hits: 12.");
  await player.field("Your own dice").fill("7");
  await player.tap("Roll");
  await expect(player.field("Your own dice")).toHaveAccessibleDescription(/1 to 6/);
});
