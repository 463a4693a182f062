// Whatever replaces or deletes something can be undone, what a player set stays, and a failure to save is in view.

import { expect, file, fixture, test } from "./player.js";
import { attack, importCampaign, islesBattle, pickGame, raid, stepTo } from "./steps.js";

async function sign(player, title) {
  await player.field("Title").fill(title);
  await player.tap("Sign the contract");
  await expect(player.card(title)).toBeVisible();
}

test("a campaign comes back after two more contracts and a restart", async ({ page, player }) => {
  await player.visit("reinforce/campaign");
  await sign(player, "Mine");
  await player.tap("A week");
  await expect(player.button("Undo")).toBeEnabled();
  const mine = await player.download("Export");
  for (const title of ["New", "Newer"]) {
    await player.unfold("A new campaign");
    await sign(player, title);
  }
  await page.reload();
  await player.unfold("Earlier campaigns");
  await player.press(page.getByRole("listitem").filter({ hasText: "“Mine”" }).getByRole("button"));
  await expect(player.card("Mine")).toBeVisible();
  expect((await player.download("Export")).text).toBe(mine.text);
  await player.bringBack("“Newer”");
  await expect(player.card("Newer")).toBeVisible();
});

test("Undo after importing one file twice brings back the campaign that was played", async ({ player }, info) => {
  await player.visit("reinforce/campaign");
  await sign(player, "Mine");
  const other = await importCampaign(player, info, 1);
  await expect(player.notice).toBeVisible();
  await player.choose("Import", other);
  await player.press(player.notice.getByRole("button", { name: "Undo" }));
  await expect(player.card("Mine")).toBeVisible();
});

test("a script outlasts Pin, Swap and Unpin, and being typed over", async ({ page, player }) => {
  await pickGame(player, "Write your own");
  await player.tap("Pin to compare");
  await player.field("The script").fill(raid());
  await player.tap("Swap");
  await player.tap("Unpin");
  await expect(player.notice).toContainText("Undo");
  await player.tap("Dismiss");
  await player.tap("Change game");
  await player.press(page.getByRole("button", { name: /^Raid/ }));
  await player.tap("Show the script");
  await player.field("The script").fill(raid("roll(d8)"));
  await player.field("The script").fill("oops");
  await page.reload();
  await player.bringBack("was deleted");
  expect((await player.download("Download")).text).toBe(raid("roll(d8)"));
});

test("an input's value returns when the script declares the input again", async ({ player }) => {
  await pickGame(player, "Write your own");
  await player.field("The script").fill(raid());
  await player.field("Dice thrown").fill("4");
  await player.field("The script").fill(raid().replace('"dice", 2, 1..=4, "Dice thrown"', '"die", 2, 1..=4, "Die"'));
  await expect(player.field("Die")).toHaveValue("");
  await player.field("The script").fill(raid());
  await expect(player.field("Dice thrown")).toHaveValue("4");
});

test("an Undo goes when a newer battle begins, and the history swaps the two", async ({ page, player }) => {
  await islesBattle(player);
  await player.tap("Give battle");
  await stepTo(page, player, 1);
  await player.tap("Leave");
  await expect(player.notice).toContainText("Undo");
  await player.tap("Give battle");
  await expect(player.notice).toHaveCount(0);
  await player.tap("Run");
  await player.download("Download the map");
  await expect(player.notice).toContainText("Undo");
  await player.tap("Give battle");
  await expect(player.notice).toHaveCount(0);
  await stepTo(page, player, 2);

  await player.bringBack("The result is in the map");
  await expect(player.mainButton).toHaveText("Download the map");
  await player.bringBack(/The map Two Isles.*A fight with seed.*An earlier one was brought back/);
  await expect(page.locator(".iteration")).toHaveText("After iteration 2");
  await expect(page.getByText("cannot be written")).toHaveCount(0);
});

test("a boat, a regiment or a kind of unit that is removed can be brought back", async ({ page, player }) => {
  await player.visit("convoy");
  await player.tap("Add a kind of boat");
  await player.tap("Remove this kind of boat");
  await player.tap("Undo");
  await expect(page.getByLabel("Class", { exact: true })).toHaveCount(2);

  await player.visit("battle");
  const regiments = player.card("Defenders").getByRole("group", { name: /^regiment/ });
  await player.tap("Remove this regiment");
  await expect(regiments).toHaveCount(1);
  await player.tap("Undo");
  await expect(regiments).toHaveCount(2);
  const infantry = await player.field("Infantry").inputValue();
  await player.tap("Remove infantry");
  await player.visit("convoy");
  await page.reload();
  await player.bringBack("Removed: infantry");
  await expect(player.card("Attackers").getByLabel("Infantry", { exact: true })).toHaveValue(infantry);
});

test("small changes push only their own kind out of the history", async ({ page, player }) => {
  await player.visit("reinforce/campaign");
  await sign(player, "Mine");
  await player.unfold("A new campaign");
  await sign(player, "New");
  await player.visit("convoy");
  for (const _ of Array(31)) {
    await player.tap("Raise Pack");
    await player.tap("Reset");
    await player.tap("Dismiss");
  }
  await player.tap("History");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(31);
  await expect(page.getByRole("dialog").getByRole("listitem").last()).toContainText("“Mine”");
  await player.inspect();
});

test("morale and a name that were set by hand stay", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Give battle");
  await player.unfold("Overrule");
  await player.enter("Attackers' morale", "12");
  await player.enter("Battle's name", "Long Day");
  await player.field("Type").selectOption("ambush");
  await player.tap("Add a regiment");
  await player.tap("Join the defenders");
  await expect(player.card("Defenders' regiments")).toContainText("Reinforcements");
  await expect(player.card("Long Day").getByLabel("Type")).toHaveValue("ambush");
  await expect(page.locator(".attackers .morale b")).toHaveText("12");
});

test("a battle's options outlast new regiments, and a what-if outlasts another save", async ({ player }) => {
  await player.visit("battle");
  await player.unfold("Rules and options");
  await player.field("Defenders' strength ×").fill("1.5");
  await islesBattle(player);
  await expect(player.field("Defenders' strength ×")).toHaveValue("1.5");

  await player.visit("reinforce/mekhq");
  await player.choose("Open a save (.cpnx or .cpnx.gz)", fixture("raid.cpnx"));
  const report = player.card("Your MekHQ campaign").locator(".report");
  const plain = await report.textContent();
  await player.enter("What if", "administration=2");
  await expect(report).not.toHaveText(plain);
  await player.choose("Open a save (.cpnx or .cpnx.gz)", file("other.cpnx", "not a save"));
  await expect(player.notice).toContainText("other.cpnx");
  await player.choose("Open a save (.cpnx or .cpnx.gz)", fixture("raid.cpnx"));
  await expect(player.field("What if")).toHaveValue("administration=2");
  await expect(report).not.toHaveText(plain);
});

test("a failure to save is in view until there is room again, and then nothing is lost", async ({ page, player }) => {
  await player.visit("convoy");
  await player.unfold("Rules and doctrine");
  await page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.filler = filler + "x".repeat(size);
        filler = localStorage.filler;
      } catch {}
    }
  });
  await player.pick("When spotted", "Break off");
  const warning = page.getByRole("alert").filter({ hasText: "not being saved" });
  await expect(warning).toBeInViewport({ ratio: 1 });
  await attack(player, 1);
  await expect(warning).toBeInViewport({ ratio: 1 });
  await player.inspect();
  await page.evaluate(() => localStorage.removeItem("filler"));
  await player.tap("Try again");
  await expect(warning).toHaveCount(0);
  await page.reload();
  await expect(player.field("Seed")).toHaveValue("1");
});

/** Makes the database refuse the keys that match, until the function that this gives is called. */
async function breakDatabase(page, method, keys) {
  await page.evaluate(
    ([method, keys]) => {
      const working = IDBObjectStore.prototype[method];
      window.mend = () => Object.assign(IDBObjectStore.prototype, { [method]: working });
      IDBObjectStore.prototype[method] = function (...given) {
        if (new RegExp(keys).test(given.at(-1))) throw new Error("The disk refuses.");
        return working.apply(this, given);
      };
    },
    [method, keys],
  );
  return () => page.evaluate(() => void window.mend());
}

test("a campaign is not written over while its copy cannot be stored", async ({ page, player }) => {
  await player.visit("reinforce/campaign");
  await sign(player, "Mine");
  await breakDatabase(page, "put", "^history");
  await player.unfold("A new campaign");
  await sign(player, "New");
  await expect(page.getByText("not being saved")).toBeInViewport();
  page.on("dialog", (leaving) => leaving.accept());
  await page.reload();
  await expect(player.card("Mine")).toBeVisible();
});

test("what is removed just before the page closes is in the history", async ({ page, player }) => {
  await player.visit("battle");
  await player.field("Infantry").fill("1234");
  // The write neither fails nor ends.
  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {}, transaction: {} }) });
  });
  await player.tap("Remove infantry");
  await expect(player.notice).toContainText("Removed");
  await page.reload();
  await player.bringBack("Removed: infantry");
  await expect(player.field("Infantry")).toHaveValue("1234");
});

test("orders that could not be saved are saved later, and so are another tab's", async ({ page, context, player }) => {
  const days = async () => JSON.parse((await player.download("Export")).text).journal.length - 1;
  await player.visit("reinforce/campaign");
  await sign(player, "Mine");
  const mend = await breakDatabase(page, "get", "^campaign");
  for (const _ of Array(2)) await player.tap("Next day");
  await expect(page.getByText("not being saved")).toBeInViewport();
  await expect.poll(days).toBe(2);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByRole("button", { name: "Next day", exact: true }).click();
  await expect(other.getByRole("button", { name: "Undo", exact: true })).toBeEnabled();
  await mend();
  await player.tap("Try again");
  await expect(page.getByText("not being saved")).toHaveCount(0);
  await page.reload();
  expect(await days()).toBe(2);
  await player.bringBack("waiting to be saved");
  await expect.poll(days).toBe(1);
});

test("emptying the history asks first", async ({ page, player }) => {
  await player.visit("battle");
  await player.tap("Remove infantry");
  await player.tap("Dismiss");
  await player.tap("History");
  await player.tap("Empty the history");
  await expect(player.button("Bring back")).toBeVisible();
  await player.tap("Empty it");
  await expect(page.getByRole("dialog")).toContainText("It is empty");
});

test("every entry of a long journal can be reached, in plain words", async ({ page, player }, info) => {
  await importCampaign(player, info, 1, "advance --days 7", ...Array(35).fill("advance"));
  await player.unfold("Journal");
  const journal = page.locator("details", { hasText: "Journal" });
  await expect(journal).toContainText("Show earlier entries (7)");
  await expect(journal).not.toContainText("3025-01-03");
  await player.tap("Show earlier entries (7)");
  await expect(journal).toContainText("3025-01-03");
  await expect(journal).not.toContainText(/--|Show earlier/);
});
