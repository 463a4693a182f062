// The app is quick to fetch on a phone.

import { expect, test } from "./player.js";
import { LIMITS, measureSizes } from "./size.js";

test.use({ serviceWorkers: "block" });

test("the download keeps within its limits, to first use and in all", async ({ page, host }) => {
  const { firstUse, whole } = await measureSizes(page, host);
  expect(firstUse, `first use fetches ${host.served.join(", ")}`).toBeLessThan(LIMITS.firstUse);
  expect(whole).toBeLessThanOrEqual(LIMITS.whole);
});
