// A window of WebKitGTK's MiniBrowser, which has nothing stored when it opens.

import { fileURLToPath } from "node:url";
import { Builder } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";

const GTK_SETTINGS = fileURLToPath(new URL("config", import.meta.url));

/** Gives `use` the window's WebDriver, and closes the window afterwards. */
export async function withWindow(use) {
  const service = new DriverService.Builder(process.env.WEBKIT_DRIVER || "/usr/bin/WebKitWebDriver")
    .setLoopback(true)
    .setEnvironment({ ...process.env, XDG_CONFIG_HOME: GTK_SETTINGS, GDK_BACKEND: "x11" })
    .build();
  try {
    const builder = new Builder().disableEnvironmentOverrides().usingServer(await service.start());
    const driver = await builder.withCapabilities({ browserName: "MiniBrowser" }).build();
    await use(driver).finally(() => driver.quit());
  } finally {
    await service.kill();
  }
}

/** Sets the size of the page, which is less than the window's by the toolbar. */
export async function resize(driver, { width, height }) {
  const toolbar = await driver.executeScript(() => outerHeight - innerHeight);
  await driver
    .manage()
    .window()
    .setRect({ width, height: height + toolbar });
  const hasSize = (width, height) => innerWidth === width && innerHeight === height;
  await driver.wait(
    () => driver.executeScript(hasSize, width, height),
    10_000,
    `the page is not ${width} by ${height}`,
  );
}
