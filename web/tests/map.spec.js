// A battle stays tied to a map with its regiments, says beforehand if it is not, and writes the survivors that it shows.

import { readFileSync } from "node:fs";
import { command } from "./browser.js";
import { expect, file, fixture, test } from "./player.js";
import { islesBattle, setSeed, stepTo } from "./steps.js";

const ISLES = readFileSync(fixture("isles.map"), "utf8");

async function fightAndDownload(player) {
  await player.tap("Give battle");
  await player.tap("Run");
  const survivors = player.card("Attackers' regiments").getByRole("row", { name: "Infantry" }).first().locator(".good");
  await expect(player.mainButton).toHaveText("Download the map");
  const shown = Number((await survivors.innerText()).replaceAll(",", ""));
  const { path } = await player.download("Download the map");
  const { regiments } = JSON.parse(command(["map", "list", path, "--format", "json"]));
  expect(regiments.find(({ state, id }) => state === 1 && id === 0).units.infantry).toBe(shown);
}

const WAYS_TO_COME_LOOSE = {
  "opening the map again under another name": async ({ player }) => {
    await player.choose("Open a .map", file("copy.map", ISLES));
    await player.tap("Close");
  },
  "putting the map away and opening it again": async ({ page, player }) => {
    await player.tap("Put it away");
    await expect(page.locator(".actions")).toContainText("cannot be written into the map");
    await player.choose("Open a .map", fixture("isles.map"));
    await player.tap("Close");
  },
  "saving the set-up and opening it": async ({ player }) => {
    const { path } = await player.download("Save");
    await player.tap("Reset");
    await player.choose("Open", path);
    await expect(player.notice).toContainText("Opened");
  },
  "following its link": async ({ page, player }) => {
    await player.tap("Link");
    const address = await player.field("The link").inputValue();
    await player.tap("Close");
    await player.tap("Reset");
    await page.goto(address);
    await expect(player.notice).toContainText("The link is opened");
  },
  "opening the map again in another tab": async ({ page, context }) => {
    const other = await context.newPage();
    await other.goto(page.url());
    await other.getByLabel("Open a .map").setInputFiles(file("copy.map", ISLES));
    await expect(other.getByRole("dialog")).toBeVisible();
    await other.close();
  },
};

for (const [way, act] of Object.entries(WAYS_TO_COME_LOOSE)) {
  test(`the tie to the map outlasts ${way}`, async ({ page, context, player }) => {
    await islesBattle(player);
    await act({ page, context, player });
    await fightAndDownload(player);
  });
}

test("changed counts are asked about before the battle, and never reach the map", async ({ page, player }) => {
  await islesBattle(player);
  await player.field("Infantry").fill("9000");
  await player.tap("Give battle");
  await expect(page.getByRole("dialog")).toContainText("has other units");
  await player.inspect();
  await player.tap("Fight off the map");
  await player.tap("Run");
  await expect(player.mainButton).toHaveText("Done");
  await player.tap("Done");
  await player.tap("Give battle");
  await player.press(page.getByRole("dialog").getByRole("button", { name: "Pick regiments" }));
  await player.tap("Take the field");
  await expect(player.field("Infantry")).toHaveValue("2000");
  await fightAndDownload(player);
});

test("a regiment that is not the map's is said not to be in it, before and after", async ({ page, player }) => {
  await islesBattle(player);
  await player.tap("Add a regiment");
  const note = "Regiment 2 is not from the map, and will not be in it";
  await expect(page.locator(".actions")).toContainText(note);
  await fightAndDownload(player);
  await expect(player.notice).toContainText(note);
});

test("when a side is destroyed, the app says so and asks for regiments", async ({ page, player }) => {
  await islesBattle(player, "Marsh Watch");
  await player.tap("Give battle");
  await setSeed(player, 4);
  await player.tap("Run");
  for (const _ of Array(2)) await player.tap("Fight on");
  await expect(player.card("Defenders' regiments")).toContainText("annihilated");
  await player.download("Download the map");
  await expect(page.getByRole("dialog")).toContainText("The defenders are destroyed");
  await expect(player.button("Defend with Marsh Watch of Börland")).toBeDisabled();
  await expect(player.button("Attack with 1st Regiment of Avaria")).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await expect(page.getByText(/Marsh Watch of Börland .* has no units left/)).toBeVisible();
});

test("a regiment with no units cannot be picked, and other armies are not passed off as the map's", async ({
  page,
  player,
}) => {
  await player.visit("battle");
  await player.choose("Open a .map", fixture("isles.map"));
  await expect(page.getByRole("button", { name: /^Defend with Ghosts/ })).toBeDisabled();
  await player.tap("Close");
  await expect(player.card("Two Isles")).toContainText("The armies below are not from this map");
});

test("a regiment that has joined is not offered again", async ({ player }) => {
  await islesBattle(player);
  await player.tap("Give battle");
  await player.unfold("Overrule");
  await player.tap("Add a regiment");
  await player.tap("Defend with Marsh Watch of Börland");
  await expect(player.card("Defenders' regiments")).toContainText("Marsh Watch");
  await player.tap("Add a regiment");
  await expect(player.field("Search by name, state or kind")).toBeVisible();
  await expect(player.button("Defend with Marsh Watch of Börland")).toHaveCount(0);
});

test("a regiment that comes after the end changes nothing, and one that comes before it is in the account", async ({
  page,
  player,
}) => {
  const addRegiment = async () => {
    await player.tap("Add a regiment");
    await page.getByRole("dialog").getByLabel("Infantry", { exact: true }).fill("4000");
    await player.tap("Join the defenders");
    await expect(player.card("Defenders' regiments")).toContainText("Reinforcements");
  };
  await player.visit("battle");
  await player.press(player.field("Walls"));
  await player.tap("Give battle");
  await setSeed(player, 4);
  await player.tap("Run");
  const story = await page.locator(".story").textContent();
  const lost = await page.locator(".defenders .lost b").textContent();
  await player.unfold("Overrule");
  await addRegiment();
  await expect(page.locator(".story")).toHaveText(story);
  await expect(page.locator(".defenders .lost b")).toHaveText(lost);

  for (const _ of Array(2)) await player.tap("Undo");
  await stepTo(page, player, 12);
  await addRegiment();
  await player.tap("Run");
  await expect(page.locator(".story")).toContainText("Reinforcements");
});

test("a button mends a map's line ends", async ({ player }) => {
  await player.visit("battle");
  await player.choose("Open a .map", file("lf.map", ISLES.replaceAll("\r\n", "\n")));
  await player.tap("Close");
  expect((await player.download("Mend the line ends")).text).toBe(ISLES);
  await expect(player.card("Two Isles")).not.toContainText("line ends");
});
