// Firefox and WebKit, through WebDriver.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Builder, By, until, type WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import remote from "selenium-webdriver/remote/index.js";
import { addressOf, writePage } from "./programs.ts";

const PATIENCE = 120_000;
const file = writePage("play.html");
const onPath = (name: string): string => execFileSync("which", [name]).toString().trim();

/** Each gives a browser with a new profile, and the way to end it. */
const BROWSERS = {
  async Firefox() {
    const driver = await new Builder()
      .forBrowser("firefox")
      .setFirefoxOptions(
        new firefox.Options().setBinary(onPath("firefox-esr")).addArguments("-headless"),
      )
      .setFirefoxService(new firefox.ServiceBuilder(onPath("geckodriver")))
      .build();
    return { driver, end: () => driver.quit() };
  },
  async WebKit() {
    const service = new remote.DriverService.Builder(onPath("WebKitWebDriver"));
    const port = await findFreePort();
    const server = service.setLoopback(true).setPort(port).addArguments(`--port=${port}`).build();
    const driver = await new Builder()
      .usingServer(await server.start())
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    return { driver, end: () => driver.quit().finally(() => server.kill()) };
  },
};

const find = (driver: WebDriver, css: string) =>
  driver.wait(until.elementLocated(By.css(css)), PATIENCE);
const count = async (driver: WebDriver, css: string) =>
  (await driver.findElements(By.css(css))).length;

async function pressButton(driver: WebDriver, name: string): Promise<void> {
  const path = By.xpath(`//button[normalize-space()="${name}"]`);
  await driver.wait(until.elementLocated(path), PATIENCE).click();
}

const shows = (driver: WebDriver, text: RegExp) =>
  driver.wait(
    async () => text.test(await driver.executeScript("return document.body.innerText")),
    PATIENCE,
    `${text}`,
  );

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`${name} plays a whole game, reviews it, keeps it and opens its link`, async (run) => {
    const { driver, end } = await start();
    run.after(end);
    run.diagnostic(`version ${(await driver.getCapabilities()).getBrowserVersion()}`);
    await driver.get(addressOf(file, "game=tic-tac-pro&x=8&o=human"));
    for (;;) {
      await find(driver, ".board.open, .ending");
      if (await count(driver, ".ending")) break;
      const marks = await count(driver, ".layers .token");
      await find(driver, '[data-cell][aria-label*=", move "]').click();
      await driver.wait(async () => (await count(driver, ".layers .token")) > marks, PATIENCE);
    }
    await shows(driver, /X wins/);
    const marks = await count(driver, ".layers .token");
    const { width } = await find(driver, "[data-cell]").getRect();
    assert.ok(width >= 26, `a cell is ${width} pixels wide`);

    await pressButton(driver, "Share");
    const link = await find(driver, "dialog input").getAttribute("value");
    await pressButton(driver, "Close");
    await pressButton(driver, "Review");
    await shows(driver, /O (was lost from the start|lost the game at turn)/);
    await driver.navigate().refresh();
    await find(driver, ".graph");

    await driver.get(addressOf(file, "game=connect-four&view=analysis&moves=44433354432363"));
    await pressButton(driver, "Review the game");
    await shows(driver, /X lost the game at turn 7/);
    await driver.get(`${link}.`);
    await find(driver, ".ending");
    assert.equal(await count(driver, ".layers .token"), marks);
    await pressButton(driver, "My games");
    await shows(driver, /2 games/);
  });
}
