// What the odds leave out, and their cumulative chances, on a phone.

import { link } from "./browser.js";
import { expect, test } from "./player.js";

/** A 1 jams the fight for ever, and any other roll is its score. */
const JAM = `title("Jam");
metric("score", "");
fn start() { #{ score: 0 } }
fn one_round(fight) {
    if fight.score == 0 { fight.score = roll(d6); }
    fight
}
fn is_over(fight) { fight.score > 1 }
fn outcome(fight) { fight }`;

test("odds say how many fights never end, and count only those that meet a condition", async ({ page, player }) => {
  await player.visit(link("script", { setup: { game: "script", script: JAM } }));
  const card = player.card("Odds");
  await expect(card).toContainText("never ends: 16.67%");
  await expect(page.locator(".outlook")).toContainText("Never ends: 17%");
  const row = (score) => card.locator("figure tr").filter({ has: page.getByRole("rowheader", { name: score }) });
  await expect(row("5").getByRole("cell")).toHaveText(["20.0%", "40.0%", "80.0%"]);

  await player.press(card.getByText("Count only some fights"));
  const give = async (condition) => {
    await player.field("Given that").fill(condition);
    await player.field("Given that").press("Enter");
  };
  await give("score>=3 and score<6");
  await expect(card).toContainText("That has a chance of 60%");
  await expect(row("5").getByRole("cell")).toHaveText([/33\.\d%/, /33\.\d%/, "100%"]);
  await player.inspect();

  await give("score>6");
  await expect(card.locator(".complaint")).toContainText("never happens");
  await expect(page.getByRole("button", { name: "Fight", exact: true })).toBeEnabled();
  await player.inspect();
});
