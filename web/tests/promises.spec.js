// What holds on every screen: it works offline, loses nothing, keeps text as text, and agrees with the command.

import { command, link, project } from "./browser.js";
import { expect, file, fixture, test } from "./player.js";

const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

for (const [game, screen, files] of [
  ["convoy", "convoy", [project("scenarios/convoy.toml")]],
  ["battle", "battle", [project("scenarios/battle.toml")]],
  ["reinforcement", "reinforce", [project("scenarios/reinforcement.toml")]],
  ["convoy with house rules", "convoy", [fixture("v1/scenario.toml"), fixture("v1/rules.toml")]],
  ["battle with house rules", "battle", [fixture("v1/battle.toml"), fixture("v1/battle-rules.toml")]],
]) {
  test(`${game}: a seed gives the same fight and the same odds as the command`, async ({ page, player }) => {
    await player.visit("convoy");
    await player.choose("Open", files);
    await expect(page).toHaveURL(new RegExp(`#/${screen}$`));
    await expect(page.locator(".tag")).toHaveText(/100,000 trials|Exact/);
    const json = (...words) => JSON.parse(command([...words, "--format", "json"]));
    const trials = game === "reinforcement" ? [] : ["--trials", "100000"];
    const odds = json("odds", files[0], "--seed", "1", ...trials);
    // The app writes house rules into the set-up, so it has no file to name.
    odds.summary = odds.summary.replace(/(?<=house rules) \(\S+\.toml\)/, "");
    await expect.poll(async () => JSON.parse((await player.download("Download these figures")).text)).toEqual(odds);

    const saved = await player.download("Save");
    await player.press(player.mainButton);
    if (screen === "battle") await player.tap("Run");
    await player.unfold("Seed and link");
    for (const seed of ["7", "123456789012"]) {
      await player.field("Seed").fill(seed);
      await page.keyboard.press("Enter");
      const { log, account, details } = json("resolve", saved.path, "--seed", seed);
      // A battle's log is laid out as a grid, so its account stands for it.
      if (account) await expect(page.locator(".story")).toHaveText(account);
      else await expect(page.locator(".log > *")).toHaveText(log.map((line) => line.text));
      if (details?.boats) {
        const cells = details.boats.flatMap((boat) => [boat.name, boat.tons, boat.ships_sunk, boat.fate_text]);
        await expect(page.locator(".boats tbody tr > *")).toHaveText(cells.map(String));
      }
    }
  });
}

test("it reloads and works with no network", async ({ page, context, host, player }) => {
  await player.visit("convoy");
  await installed(page);
  await context.setOffline(true);
  host.close();
  await page.reload();
  await player.tap("Attack");
  await expect(player.card("Result")).toBeVisible();
  await player.visit("reinforce/campaign");
  await player.tap("Sign the contract");
  await expect(player.card("Forces")).toBeVisible();
});

test("a new version takes the old one's place, and keeps what was saved", async ({ page, host, player }) => {
  await player.visit("reinforce/campaign");
  await player.field("Title").fill("Long Watch");
  await player.tap("Sign the contract");
  await expect(player.card("Long Watch")).toBeVisible();
  await installed(page);
  const changes = {
    "index.html": ["<body>", '<body id="second">'],
    "sw.js": [/(index\.html",revision:")\w+/, "$1second"],
  };
  host.change = (name, bytes) => (changes[name] ? String(bytes).replace(...changes[name]) : bytes);
  await page.reload();
  await player.tap("Update");
  await expect(page.locator("#second").getByRole("region", { name: "Long Watch" })).toBeVisible();
});

test("a link gives another player the same fight, and a bad link or file loses nothing", async ({
  page,
  browser,
  player,
}) => {
  await player.visit("convoy");
  await player.pick("War period", "3");
  await player.tap("Attack");
  const result = await player.card("Result").textContent();
  await player.unfold("Seed and link");
  await player.tap("Link");
  const address = await player.field("The link").inputValue();
  await player.tap("Close");
  const other = await browser.newPage();
  await other.goto(address);
  await expect(other.getByRole("region", { name: "Result" })).toHaveText(result);

  const bad = [
    [address.split("#/")[1].slice(0, -9), "cut short"],
    [link("convoy", { setup: { game: "convoy", targte: "c1" } }), "targte"],
    [link("convoy", { version: 4 }), "version"],
    [link("convoy", { setup: " ".repeat(2e6) }), "limit of 1 MB"],
  ];
  for (const [screen, cause] of bad) {
    await player.visit(screen);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await player.choose("Open", file("mine.toml", 'game = "convoy"\nwar_period = = 2'));
  await expect(page.getByRole("alert")).toContainText("mine.toml:2");
  await expect(player.card("Result")).toHaveText(result);
});

test("a fight that this version replays otherwise says so", async ({ player }) => {
  const setup = { game: "convoy", target: "c1", war_period: 1, torpedo: 0, boats: [{ class: "IXB" }] };
  await player.visit(link("convoy", { setup, seed: 1, orders: ["run"], seen: { tons: 999 } }));
  await expect(player.card("Result")).toContainText("first fought in another version");
});

test("two tabs play one campaign, and neither loses the other's orders", async ({ page, context, player }) => {
  await player.visit("reinforce/campaign");
  await player.tap("Sign the contract");
  await expect(player.card("Forces")).toBeVisible();
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByRole("button", { name: "Next day", exact: true }).click();
  await expect(other.getByRole("button", { name: "Undo", exact: true })).toBeEnabled();
  await player.tap("Next day");
  await expect.poll(async () => JSON.parse((await player.download("Export")).text).journal.length).toBe(3);
});

test("markup in a name stays text", async ({ page, player }) => {
  const name = '<img src=x onerror="document.title=1"><b>&amp;';
  const army = [{ name, units: { [name]: 100 } }];
  const setup = {
    game: "battle",
    place: name,
    roster: [{ name, type: "melee", power: 1 }],
    attackers: army,
    defenders: army,
  };
  await player.visit(link("battle", { setup, seed: 1, orders: ["run"] }));

  for (const part of [".story", ".stand", ".troop h3", ".losses"])
    await expect(page.locator(part).first()).toContainText(name);
  await expect(page.locator("img")).toHaveCount(0);
  await player.visit(
    link("convoy", {
      setup: { game: "convoy", target: "c1", war_period: 1, torpedo: 0, boats: [{ class: "IXB", name }] },
      seed: 1,
      orders: ["run"],
    }),
  );
  for (const part of [".log", ".boats"]) await expect(page.locator(part)).toContainText(name);
  await expect(page.locator("img")).toHaveCount(0);
  await player.visit("tables");
  await player.choose(
    "Choose or drop CSV files, or a booklet",
    file("<img>.csv", `<img src=x>\n${"1\n2\n".repeat(50)}`),
  );
  await player.tap("Build");
  await expect(player.card("The table")).toContainText("<img src=x>");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a browser that cannot store says so, and the campaign can still be played and exported", async ({
  page,
  player,
}) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("The quota is exceeded.", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = refuse;
  });
  await player.visit("reinforce/campaign");
  await player.tap("Sign the contract");
  await expect(page.getByText("not being saved")).toBeVisible();
  await player.tap("Next day");
  await expect(player.button("Undo")).toBeEnabled();
  expect(JSON.parse((await player.download("Export")).text).journal).toHaveLength(2);
});
