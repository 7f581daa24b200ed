// The Scene panel, worked with a real mouse and keys, and aimed at points of the world.
import type { Page } from "@playwright/test";
import type {} from "../../web/engine/global";
import type { Command } from "../../web/engine/types";
import { readPng } from "../support/png";
import { expect, test as base } from "../support/server";

type Pixel = [x: number, y: number];

export class Hand {
  constructor(readonly page: Page) {}

  get canvas() {
    return this.page.getByLabel("Scene viewport");
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the command gives
  run(command: Command): Promise<any> {
    return this.page.evaluate((command) => window.firefly.run(command), command);
  }

  get(target: string, field: string) {
    return this.run({ op: "get", target, field });
  }

  async names(op: "list" | "selection"): Promise<string[]> {
    return (await this.run({ op })).map(({ name }: { name: string }) => name);
  }

  frame() {
    return this.page.evaluate(() => window.firefly.frame());
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Where a point of the world is in the window, and then some pixels further. */
  async at(position: number[], dx = 0, dy = 0): Promise<Pixel> {
    const [x, y] = await this.run({ op: "view.project", position });
    const box = await this.canvas.evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    return [box.x + x + dx, box.y + y + dy];
  }

  async click(position: number[]) {
    await this.page.mouse.click(...(await this.at(position)));
  }

  /** `meanwhile` runs before the button is let go. */
  async drag(
    from: Pixel,
    to: Pixel,
    button: "left" | "middle" | "right" = "left",
    meanwhile?: () => Promise<unknown>,
  ) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to, { steps: 2 });
    await meanwhile?.();
    await this.page.mouse.up({ button });
  }

  /** The red, green and blue that the user sees there. */
  async colorAt([x, y]: Pixel): Promise<number[]> {
    const picture = await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    return [...readPng(picture).rgba.subarray(0, 3)];
  }
}

export function expectNear(actual: number[], expected: number[], tolerance: number) {
  const miss = Math.max(...expected.map((value, i) => Math.abs(value - actual[i])));
  expect(miss, `${actual} should be ${expected}`).toBeLessThanOrEqual(tolerance);
}

/** `hand` has an empty scene before it. The page may neither throw nor misuse GL. */
export const test = base.extend<{ hand: Hand }>({
  viewport: { width: 1000, height: 640 },
  hand: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /INVALID_/.test(message.text()) && faults.push(message.text()));
    await page.goto(server.url);
    const hand = new Hand(page);
    await hand.run({ op: "new" });
    await use(hand);
    expect(faults).toEqual([]);
  },
});

export { expect };
