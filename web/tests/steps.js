// Steps and files that several tests share.

import { command } from "./browser.js";
import { expect, file, fixture } from "./player.js";

/** It has too many ways to solve, and each trial is slow. */
export const SLOW_ROUND = "let sum = 0; for i in 0..100000 { sum += roll(d10000) * roll(d10000); } sum";

export const raid = (round = "roll(DICE * d6)", top = "") => `title("Raid");
const DICE = input("dice", 2, 1..=4, "Dice thrown");${top}
metric("loot", "Loot");
fn start() { 0 }
fn one_round(loot) {
${round}
}
fn is_over(loot) { loot > 0 }
fn outcome(loot) { #{ loot: loot } }`;

export async function pickGame(player, title) {
  await player.visit("script");
  await player.press(player.entry(title));
}

export function raids(separator = ",") {
  const rows = Array.from({ length: 600 }, (_, row) => `ford,${row % 6}\nhill,${10 + (row % 6)}\n`).join("");
  return file("raids.csv", `Ground,Hits\n${rows}`.replaceAll(",", separator));
}

export const chooseTrials = (player, files) => player.choose("Choose or drop CSV files, or a booklet", files);

/** Sets the form up for tables of the raids, with a line for each ground. */
export async function chooseRaids(player) {
  await player.visit("tables/make");
  await chooseTrials(player, raids());
  await player.field("Column Ground").selectOption("axes");
}

/** Builds the convoy booklet's first period quickly, for these values of its other axes. */
export async function buildConvoyTables(player, values) {
  await player.visit("tables/make");
  for (const [axis, index] of Object.entries(values)) await player.field(axis).selectOption({ index });
  await player.unfold("Trials and error");
  await player.pick("Trials for each case", "3,000");
  await player.tap("Build");
  await expect(player.card("The table")).toBeVisible();
}

export async function islesBattle(player, defender = "1st Regiment") {
  await player.visit("battle");
  await player.choose("Open a .map", fixture("isles.map"));
  await player.tap("Attack with 1st Regiment of Avaria");
  await player.tap(`Defend with ${defender} of Börland`);
  await player.tap("Take the field");
  await expect(player.field("Infantry")).toHaveValue("2000");
}

export async function setSeed(player, seed) {
  await player.field("Seed").waitFor({ state: "attached" });
  if (!(await player.field("Seed").isVisible())) await player.unfold("Seed and link");
  await player.enter("Seed", String(seed));
  await expect(player.notice).toContainText(`seed ${seed}`);
  await player.tap("Dismiss");
}

export async function stepTo(page, player, iteration, from = 0) {
  for (let done = from + 1; done <= iteration; done++) {
    await player.button("Step").click();
    await expect(page.locator(".iteration")).toContainText(`After iteration ${done}`);
  }
}

/** Makes the first attacks of a test, whose seeds count from 1. */
export async function attack(player, times) {
  for (let made = 1; made <= times; made++) {
    await player.tap("Attack");
    await expect(player.field("Seed")).toHaveValue(String(made));
  }
}

/** Imports a campaign that the command has begun with this seed, and has given these orders. Gives its file. */
export async function importCampaign(player, info, seed, ...orders) {
  const path = info.outputPath(`campaign-${seed}-${orders.length}.json`);
  command(["campaign", "new", "--seed", String(seed), "--file", path]);
  for (const order of orders) command(["campaign", ...order.split(" "), "--file", path]);
  await player.visit("reinforce/campaign");
  await player.choose("Import", path);
  await expect(player.card("Forces")).toBeVisible();
  return path;
}

/** Runs in the page. The next fights are sent under a name that the engine does not have, so it crashes. */
export function crashNextFights(count) {
  const { postMessage } = Worker.prototype;
  window.crashesLeft = count;
  Worker.prototype.postMessage = function (job) {
    const crashes = job.name === "fight" && window.crashesLeft > 0;
    if (crashes) window.crashesLeft--;
    postMessage.call(this, crashes ? { ...job, name: "no such call" } : job);
  };
}
