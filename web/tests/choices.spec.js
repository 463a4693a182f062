// A player's own choices, "What should I do?", and advice on a set-up.

import { readFileSync, writeFileSync } from "node:fs";
import { command, link, project } from "./browser.js";
import { expect, test } from "./player.js";
import { setSeed } from "./steps.js";

const scriptFile = (name) => project(`tests/scripts/${name}.rhai`);
const setupOf = (name) => ({ game: "script", script: readFileSync(scriptFile(name), "utf8") });
const SECOND_CHANCE = setupOf("second-chance");
const json = (...words) => JSON.parse(command([...words, "--format", "json"]));
const ranked = (page) => page.locator(".ranking button");

async function open(player, screen, contents) {
  await player.visit(link(screen, contents));
  await player.tap("Dismiss");
}

const startSecondChance = (player, ...answers) =>
  open(player, "script", { setup: SECOND_CHANCE, seed: 1, orders: ["play thrower", "run", ...answers] });

test("a side is played with advice and undo, and the fight and its cost are the command's", async ({
  page,
  player,
}) => {
  await open(player, "script", { setup: SECOND_CHANCE });
  await player.tap("Play a side");
  await expect(player.card("Your choice")).toContainText("Round 1");
  await expect(player.card("Your choice")).not.toContainText("Round 2");
  await expect(player.button("Undo")).toBeDisabled();
  await player.inspect();

  const seed = await player.field("Seed").inputValue();
  const resolve = (choices) => json("resolve", scriptFile("second-chance"), "--seed", seed, "--choose", choices);
  const [best, worst] = resolve("keep").choices[0].options.toSorted((one, other) => other.worth - one.worth);
  await player.tap("What should I do?");
  await expect(ranked(page)).toHaveText([
    new RegExp(`^${best.name} Best ${best.worth.toFixed(2)}`, "i"),
    new RegExp(`^${worst.name} Gives away ${(best.worth - worst.worth).toFixed(2)} ${worst.worth.toFixed(2)}`, "i"),
  ]);
  await player.inspect();
  await player.press(ranked(page).first());
  await expect(player.card("Your choice")).toContainText("Round 2");
  await player.tap("Undo");
  await expect(player.card("Your choice")).not.toContainText("Round 2");

  await player.press(page.locator(".options").getByRole("button", { name: worst.name }));
  await expect(player.card("Your choice")).toContainText("Round 2");
  await page.reload();
  await player.tap("Keep");
  const expected = resolve(`${worst.name},keep`);
  await expect(page.locator(".log > *")).toHaveText(expected.log.map((line) => line.text));
  await expect(page.locator(".costs")).toContainText(`cost ${expected.choice_costs.thrower.toFixed(2)}`);
  await player.inspect();
  await player.tap("Undo the last choice");
  await expect(player.card("Your choice")).toContainText("Round 2");
});

test("a double tap makes one choice, and a discarded fight can be brought back", async ({ page, player }) => {
  await startSecondChance(player);
  await player.doubleTap("Keep");
  await expect(player.card("Your choice")).toContainText("Round 2");
  await player.tap("Discard the fight");
  await player.bringBack("The fight is discarded");
  await player.tap("Finish for me");
  await expect(page.locator(".costs")).toContainText("You made 1 choice for thrower");
});

test("either side of a secret choice can be played, with the mix to play by", async ({ page, player }) => {
  await open(player, "script", { setup: setupOf("hide-and-seek") });
  await player.tap("Play a side");
  await player.tap("Hider");
  await player.tap("What should I do?");
  await expect(ranked(page)).toHaveText([/Wood Take it 67% .*66.67%/, /Barn Take it 33% .*66.67%/]);
  await player.press(ranked(page).last());
  await expect(page.locator(".costs")).toContainText("for hider, and gave nothing away");

  await player.tap("Play a side");
  await player.tap("Every side, taking turns");
  for (const side of ["Seeker", "Hider"]) {
    await expect(page.locator(".options legend")).toHaveText(`${side}: Where to?`);
    await player.tap("Barn");
  }
  await expect(page.locator(".headline b")).toHaveText("Seeker");
});

test("choices that no longer fit, or that were made for another seed, are made again", async ({ page, player }) => {
  await startSecondChance(player, "choose 1 keep", "choose 3 pass", "choose 1 keep");
  await expect(player.card("Your choice")).toContainText("no longer fit");
  await player.tap("Roll again");
  await expect(player.notice).toContainText("are dropped");
  await expect(page.locator(".costs")).toContainText("You made 2 choices");
  await expect(page.locator(".log")).toContainText("The second chance");
  await setSeed(player, 7);
  await expect(player.card("Your choice")).not.toContainText("Round 2");
});

test("advice follows the aim and the lines, and its files are the command's", async ({ page, player }) => {
  await open(player, "script", { setup: SECOND_CHANCE });
  await player.tap("Advise");
  await expect(page.locator(".advice")).toContainText("8.50");
  await player.inspect();
  await player.enter("Aim", "least scor");
  await expect(player.card("Advice").getByRole("alert")).toContainText(/did you mean “score”/i);
  await player.enter("Aim", "least score");
  await expect(page.locator(".advice")).toHaveCount(0);
  await expect(player.card("Odds")).toContainText("5.50");

  await player.field("Most lines").fill("0");
  await player.tap("Advise");
  await expect(player.card("Advice").getByRole("alert")).toContainText("Most lines cannot be");
  await player.field("Most lines").fill("2");
  await player.tap("Advise");
  const card = await player.download("Download the card");
  const expected = json("advise", scriptFile("second-chance"), "--aim", "least score", "--lines", "2");
  expect(JSON.parse(card.text).sides).toEqual(expected.sides);
  expect((await player.download("Download the page")).text).toMatch(/^<!DOCTYPE html>.*Card for thrower/s);

  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", document.title);
  });
  await player.tap("Print");
  await expect(page.locator("body")).toHaveAttribute("data-printed", /Second chance/);
  await expect(page.locator(".print-pages")).toContainText("Card for thrower");
  await page.getByRole("link", { name: "Back to the app" }).click();
  await expect(page.locator(".advice")).toContainText("5.50");
});

test("a card is put in play, outlasts a reload, and can be removed even once the script refuses it", async ({
  page,
  player,
}) => {
  await open(player, "script", { setup: { ...SECOND_CHANCE, aims: { thrower: "least score" } } });
  await player.tap("Advise");
  await player.tap("Play by this card");
  await expect(player.button("This card is in play")).toBeDisabled();
  await player.enter("Aim", "");
  await expect(player.field("Aim")).toHaveValue("most score");
  await page.reload();
  await expect(player.card("Second chance")).toContainText("Thrower: the card in play");
  await expect(player.card("Odds")).toContainText("5.50");
  await player.tap("Remove this card");
  await expect(player.card("Odds")).toContainText("8.50");
  await player.tap("Undo");
  await expect(player.card("Odds")).toContainText("5.50");

  await player.tap("Show the script");
  await player.field("The script").fill(SECOND_CHANCE.script.replaceAll("thrower", "gambler"));
  await player.tap("Remove the cards");
  await expect(player.card("Odds")).toContainText("8.50");
});

test("the convoy's options are ranked between rounds, and a tap carries one out", async ({ page, player }) => {
  const setup = { game: "convoy", target: "c2", war_period: 2, torpedo: 0, boats: [{ class: "VIIC", count: 3 }] };
  await open(player, "convoy", { setup, seed: 1, orders: [] });
  await player.tap("What should I do?");
  await expect(ranked(page).first()).toContainText(/Best .*±/);
  await player.inspect();
  await player.press(ranked(page).first());
  await expect(page.locator(".iteration")).toContainText("After round 1");
  await player.tap("What should I do?");
  await player.press(ranked(page).filter({ hasText: "Break off with all" }));
  await expect(player.mainButton).toHaveText("Attack");
  await player.tap("Undo");
  await expect(page.locator(".iteration")).toContainText("After round 1");
});

test("with the best sharing, an attack by rounds lets the player share the attack points", async ({ page, player }) => {
  const setup = {
    game: "convoy",
    target: "c2",
    war_period: 2,
    torpedo: 0,
    doctrine: { best_sharing: true },
    boats: [{ class: "IXB" }],
  };
  await open(player, "convoy", { setup });
  await player.tap("By rounds");
  await expect(player.card("Your choice")).toBeVisible();
  await player.inspect();
  await player.tap("What should I do?");
  await player.press(ranked(page).last());
  await player.tap("Break off the boat");
  await expect(page.locator(".costs")).toContainText("You made 1 choice for boats. It cost");
  await expect(player.mainButton).toHaveText("Attack");
});

test("either side of a battle is advised, and may withdraw", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Give battle");
  await player.tap("Step");
  await expect(page.locator(".iteration")).toContainText("After iteration 1");
  await player.tap("What should I do?");
  await player.pick("Advice for", "Defenders");
  await expect(page.getByRole("dialog")).toContainText("The defenders have lost");
  await player.press(ranked(page).filter({ hasText: "Withdraw" }));
  await expect(page.locator(".iteration")).toContainText("the battle is over");
  await expect(page.locator(".story")).toContainText(/withdr/);
});

for (const screen of ["convoy", "battle", "reinforce"]) {
  test(`the ${screen} screen's card is saved with its set-up, for the command to play by`, async ({
    page,
    player,
  }, info) => {
    await player.visit(screen);
    await player.tap("Advise");
    await player.tap("Play by this card");
    const [[side, { card }]] = Object.entries(JSON.parse((await player.download("Download the card")).text).sides);
    await expect(page.locator(".card-lines li")).toHaveText(card.lines);
    await player.inspect();
    const saved = info.outputPath("saved.toml");
    writeFileSync(saved, (await player.download("Save")).text);
    const advice = json("advise", saved, "--side", side, "--trials", "200");
    expect(advice.sides[side].given_card.figure).toEqual(expect.any(Number));
  });
}

test("a search for advice can be cancelled, and stops when the set-up changes", async ({ page, player }) => {
  const setup = { game: "convoy", target: "c2", war_period: 2, torpedo: 0, boats: [{ class: "VIIC", count: 12 }] };
  await open(player, "convoy", { setup });
  const searching = page.getByRole("progressbar", { name: "Searching" });
  await player.tap("Advise");
  await player.press(player.card("Advice").getByRole("button", { name: "Cancel" }));
  await expect(searching).toHaveCount(0);
  await player.tap("Advise");
  await expect(searching).toBeVisible();
  await player.pick("Target", "Small (C1)");
  await expect(player.button("Advise")).toBeEnabled();
  await expect(page.locator(".advice")).toHaveCount(0);
});
