// A user of the editor's panels, with a mouse and keys, whose steps are counted. A step is one
// click, drag, menu level, shortcut or typed field.
import type { Locator, Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { expect, FIREFLY, test as base } from "../support/server";

export class User {
  steps = 0;

  constructor(readonly page: Page) {}

  panel = (title: string) => this.page.getByRole("region", { name: `${title} panel` });
  tab = (title: string) => this.page.locator(".dv-tab", { hasText: title });
  row = (name: string) => this.page.getByRole("treeitem", { name, exact: true });
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (name: string) => this.panel("Inspector").getByRole("textbox", { name, exact: true });

  async click(target: Locator, options?: Parameters<Locator["click"]>[0]) {
    this.steps++;
    await target.click(options);
  }

  async drag(from: Locator, to: Locator, targetPosition?: { x: number; y: number }) {
    this.steps++;
    await from.dragTo(to, { targetPosition, steps: 3 });
  }

  async press(keys: string) {
    this.steps++;
    await this.page.keyboard.press(keys);
  }

  async menu(...path: string[]) {
    for (const name of path) {
      const item = (role: "menuitem" | "menuitemcheckbox") =>
        this.page.getByRole(role, { name, exact: true });
      await this.click(item("menuitem").or(item("menuitemcheckbox")).last());
    }
  }

  async type(field: string | Locator, text: string) {
    await this.click(typeof field === "string" ? this.field(field) : field);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  /** Not the user's doing: for preparing a scene and for checking one. Gives the last value. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the command gives
  run(...commands: object[]): Promise<any> {
    return this.page.evaluate(async (list) => {
      let value;
      for (const command of list) value = await window.firefly.run(command as never);
      return value;
    }, commands);
  }

  get = (target: string | string[], field: string) => this.run({ op: "get", target, field });

  async names(op: "list" | "selection"): Promise<string[]> {
    return (await this.run({ op })).map((object: { name: string }) => object.name);
  }

  async reload() {
    await this.page.reload();
    await this.page.evaluate(() => window.firefly.ready);
  }
}

/** `user` has the editor open. Any error that the page throws fails the test. */
export const test = base.extend<{ user: User }>({
  user: async ({ page, idleServer: server }, use) => {
    // An empty workspace would open the example, which software GL is slow to draw.
    const scene = path.join(server.workspace, "empty.ffscene");
    execFileSync(FIREFLY, ["run", "-", "--scene", scene], {
      input: '{"op":"new"}',
      env: server.env,
    });
    await server.start();
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(server.url);
    await page.evaluate(() => window.firefly.ready);
    await use(new User(page));
    expect(errors).toEqual([]);
  },
});

/** For tests that do not look at the scene, which software GL is slow to draw. */
export const closeScene = (user: User) => user.menu("View", "Scene");

export async function boxOf(target: Locator) {
  const box = await target.boundingBox();
  if (!box) throw new Error("It is not on the screen");
  return box;
}

export { expect };
