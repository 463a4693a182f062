// Locators and their assertions, under the names that Playwright gives them, so that tests read alike in both browsers.

import { setTimeout as sleep } from "node:timers/promises";
import { expect as plain } from "@playwright/test";
import { Key } from "selenium-webdriver";

const PATIENCE = { timeout: 30_000, intervals: [50, 100, 200] };
/** The app takes a second tap within half a second for a slip of the finger. */
const BETWEEN_TAPS_MS = 550;
const DOUBLE_TAP_MS = 100;

let lastTapAt = -Infinity;

/** Runs in the page. Each step keeps the visible elements, within those so far, that have its selector and name. */
function find(steps) {
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const nameOf = (element) => {
    const title = document.getElementById(element.getAttribute("aria-labelledby"));
    const label = title ?? element.labels?.[0] ?? element.querySelector(":scope > legend") ?? element;
    return tidy(element.getAttribute("aria-label") ?? label.textContent);
  };
  const hasName = (element, { name, pattern, flags }) =>
    pattern ? new RegExp(pattern, flags).test(nameOf(element)) : !name || nameOf(element) === name;
  let found = [document];
  for (const step of steps) {
    const inside = found.flatMap((parent) => [...parent.querySelectorAll(step.selector)]);
    found = [...new Set(inside)].filter((element) => element.checkVisibility() && hasName(element, step));
  }
  return found;
}

/** Runs in the page. Scrolls if the element's middle is out of reach, and gives that point if it can then be tapped. */
async function reveal(element) {
  const middle = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const isAt = ({ x, y }) => element.contains(document.elementFromPoint(x, y));
  if (!isAt(middle())) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const before = middle();
  // The app keeps the page in place just before a frame is drawn, so only a drawn frame tells where the element is.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const point = middle();
  // An answer that is still to come may move the element between this look and the tap.
  const isStill = point.x === before.x && point.y === before.y && !document.querySelector("[aria-busy=true]");
  return isStill && isAt(point) && !element.disabled ? point : null;
}

/** Stands for visible elements, which are looked for afresh at each use. An action waits for the first of them. */
export class Locator {
  constructor(driver, steps = []) {
    Object.assign(this, { driver, steps });
  }

  /** Within this one, by a CSS selector and perhaps a name: a whole label or text, or a pattern. */
  locator(selector, name) {
    const naming = name instanceof RegExp ? { pattern: name.source, flags: name.flags } : { name };
    return new Locator(this.driver, [...this.steps, { selector, ...naming }]);
  }

  button(name) {
    return this.locator("button, [role=button]", name);
  }

  field(label) {
    return this.locator("input, select, textarea, [role=textbox]", label);
  }

  toString() {
    return this.steps.map(({ selector, name, pattern }) => `(${selector}) ${name ?? pattern ?? ""}`).join(" ");
  }

  /** What a function, run in the page, says of the elements as they are now. */
  evaluateAll(read) {
    return this.driver.executeScript(`return (${read})((${find})(arguments[0]))`, this.steps);
  }

  async #withElement(act) {
    let result;
    await plain(async () => {
      const [element] = await this.driver.executeScript(find, this.steps);
      if (!element) throw new Error(`nothing visible is ${this}`);
      result = await act(element);
    }).toPass(PATIENCE);
    return result;
  }

  /** Presses where the element is, so that whatever has moved there by a second tap gets that. */
  async #tap(times) {
    await sleep(Math.max(0, lastTapAt + BETWEEN_TAPS_MS - performance.now()));
    await this.#withElement(async (element) => {
      const point = await this.driver.executeScript(reveal, element);
      if (!point) throw new Error(`${this} is disabled, covered or moving`);
      const actions = this.driver
        .actions()
        .move({ ...point, duration: 0 })
        .click();
      await (times === 2 ? actions.pause(DOUBLE_TAP_MS).click() : actions).perform();
    });
    lastTapAt = performance.now();
  }

  click() {
    return this.#tap(1);
  }

  dblclick() {
    return this.#tap(2);
  }

  /** Types over what the field holds. */
  fill(text) {
    return this.#withElement(async (element) => {
      await this.driver.executeScript(reveal, element);
      // WebKit holds Control down until the end of a command.
      await element.sendKeys(Key.CONTROL, "a");
      await element.sendKeys(text.replaceAll("\n", Key.ENTER) || Key.BACK_SPACE);
    });
  }

  /** By the option's value or its text. */
  selectOption(wanted) {
    const optionOf = ({ options }, wanted) => [...options].find(({ value, text }) => [value, text].includes(wanted));
    return this.#withElement(async (element) => {
      const option = await this.driver.executeScript(optionOf, element, wanted);
      if (!option) throw new Error(`${this} has no option ${wanted}`);
      await option.click();
    });
  }

  setInputFiles(paths) {
    return this.#withElement((element) => element.sendKeys(paths.join("\n")));
  }

  textContent() {
    return this.#withElement((element) => element.getProperty("textContent"));
  }

  inputValue() {
    return this.#withElement((element) => element.getProperty("value"));
  }
}

/** A matcher that waits until what `read` says in the page fits what is wanted or, after `.not`, does not. */
function matcher(read, fits) {
  return async function (locator, wanted) {
    const deadline = performance.now() + PATIENCE.timeout;
    for (;;) {
      const found = await locator.evaluateAll(read);
      const pass = found !== null && fits(found, wanted);
      // As in Playwright, an element that is not there fails an assertion about its text, even after `.not`.
      if (found !== null && pass !== Boolean(this.isNot)) return { pass, message: () => "" };
      if (performance.now() > deadline) {
        const expected = `${this.isNot ? "not " : ""}${wanted ?? true}`;
        const message = () => `${locator}\nExpected: ${expected}\nReceived: ${found ?? "no visible element"}`;
        return { pass: Boolean(this.isNot), message };
      }
      await sleep(100);
    }
  };
}

const text = ([first]) => first?.textContent ?? null;
const tidy = (text) => text.replace(/\s+/g, " ").trim();
const equals = (found, wanted) => (wanted instanceof RegExp ? wanted.test(found) : tidy(found) === tidy(wanted));
const contains = (found, wanted) =>
  wanted instanceof RegExp ? wanted.test(found) : tidy(found).includes(tidy(wanted));

function isInViewport([first]) {
  if (!first) return false;
  const { top, right, bottom, left } = first.getBoundingClientRect();
  return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
}

export const expect = plain.extend({
  toHaveText: matcher(text, equals),
  toContainText: matcher(text, contains),
  toHaveValue: matcher(([first]) => first?.value ?? null, equals),
  toHaveCount: matcher((all) => all.length, Object.is),
  toBeVisible: matcher((all) => all.length > 0, Boolean),
  toBeEnabled: matcher(([first]) => (first ? !first.disabled : null), Boolean),
  toBeChecked: matcher(([first]) => first?.checked ?? null, Boolean),
  toBeInViewport: matcher(isInViewport, Boolean),
});
