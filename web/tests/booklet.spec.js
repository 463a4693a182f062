// The printed booklet: every page that Sandtable lays out is one page of paper, so its page numbers are right.

import { expect, test } from "@playwright/test";
import { command } from "./browser.js";

const ONE_CHAPTER = "convoy --vary war_period=3 --vary torpedo=1 --vary red_boxes=3 --vary skipper=1 --trials 2000";
const BOOKLETS = [
  ONE_CHAPTER,
  `${ONE_CHAPTER} --vary rating=5-3-3 --layout percentile`,
  "loners --vary class=IIC,IXB --vary skipper=0..2 --dice 2d6 --trials 2000",
  "battle --trials 500",
  "reinforcement",
  "risk",
  "bomber-raid",
];

for (const booklet of BOOKLETS) {
  test(`${booklet} prints page for page on A4 and Letter`, async ({ page }) => {
    await page.setContent(command(["tables", ...booklet.split(" "), "--format", "html"]));
    await page.emulateMedia({ media: "print" });
    // The charts come last, and have no page numbers.
    await page.evaluate(() => document.getElementById("fit")?.remove());
    const sheets = page.locator("section.sheet");
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      expect(pdf.match(/\/Type \/Page\b/g).length, format).toBe(await sheets.count());
    }

    const tooWide = await page.evaluate(() => {
      const boxes = [...document.querySelectorAll(".sheet, .sheet td, .sheet th")];
      return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 60));
    });
    expect(tooWide).toEqual([]);

    const listed = await page.locator(".contents a").evaluateAll((links) =>
      links.map((link) => {
        const folio = document.querySelector(link.getAttribute("href")).closest(".sheet").querySelector(".folio");
        return [`Page ${Number.parseInt(link.textContent, 10)}`, folio.lastChild.textContent];
      }),
    );
    const tables = await page.locator(".table[id]").count();
    expect(listed).toHaveLength(tables > 1 ? tables + 1 : 0);
    for (const [claimed, found] of listed) expect(found).toBe(claimed);
  });
}

test("a chart of words draws the source's bars in the table's colours, but pale", async ({ page }) => {
  await page.setContent(command(["tables", "risk", "--format", "html"]));
  const bars = await page.locator(".fits rect").evaluateAll((rects) =>
    rects.map((rect) => {
      const { fill, opacity } = getComputedStyle(rect);
      return { fill, isPale: Number(opacity) < 1 };
    }),
  );
  const colours = (isPale) => new Set(bars.filter((bar) => bar.isPale === isPale).map((bar) => bar.fill));
  expect(colours(true).size).toBe(2);
  expect(colours(true)).toEqual(colours(false));
});
