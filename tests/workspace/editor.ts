// The whole editor, driven as a user drives it.
import type { Locator, Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type {} from "../../web/engine/global";
import type { Command } from "../../web/engine/types";
import { skipDrawing } from "../support/drawing";
import { expect, FIREFLY, ROOT, test as base, type Server } from "../support/server";

export const CASES = path.join(ROOT, "tests/fixtures/cases");

/** An OBJ with one square, `size` metres wide. */
export const square = (size = 1, head = "") =>
  `${head}v 0 0 0\nv ${size} 0 0\nv ${size} ${size} 0\nv 0 ${size} 0\nf 1 2 3 4\n`;

export function put(file: string, content: string | Uint8Array): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

/** Runs commands on a scene of the server's workspace with `firefly run`. */
export function script(server: Server, scene: string, ...commands: Command[]): void {
  fs.mkdirSync(server.workspace, { recursive: true });
  const input = commands.map((command) => JSON.stringify(command)).join("\n");
  const args = ["run", "-", "--scene", path.join(server.workspace, scene)];
  execFileSync(FIREFLY, args, { input, stdio: "pipe" });
}

export const info = (file: string) =>
  JSON.parse(execFileSync(FIREFLY, ["info", file, "--json"], { encoding: "utf8" }));

export const cube = (name: string): Command => ({ op: "add", shape: "cube", name });

export class Editor {
  constructor(readonly page: Page) {
    page.on("filechooser", () => undefined); // interception starts late, and a key could beat it
  }

  async visit(url: string): Promise<this> {
    await this.page.goto(url);
    await this.ready();
    return this;
  }

  ready() {
    return this.page.evaluate(() => window.firefly.ready);
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the command gives
  run(command: Command): Promise<any> {
    return this.page.evaluate((command) => window.firefly.run(command), command);
  }

  async names(): Promise<string[]> {
    return (await this.run({ op: "list" })).map(({ name }: { name: string }) => name);
  }

  /** Waits for the page that `action` leads to. */
  async reloadedBy(action: () => Promise<unknown>): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), action()]);
    await this.ready();
  }

  /** The reload starts in the same task as the last edit, before any storage could answer. */
  editAndReload(...commands: Command[]) {
    return this.reloadedBy(() =>
      this.page.evaluate(async (commands) => {
        for (const command of commands) await window.firefly.run(command);
        location.reload();
      }, commands),
    );
  }

  /** Whether the browser would ask before leaving the page. */
  warnsOnLeaving() {
    return this.page.evaluate(
      () => !dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }

  regainFocus() {
    return this.page.evaluate(() => dispatchEvent(new Event("focus")));
  }

  get status() {
    return this.page.locator(".status-line").getByRole("status");
  }

  get alert() {
    return this.page.getByRole("alert").filter({ hasText: /./ });
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  get panel() {
    return this.page.getByRole("listbox", { name: "Workspace" });
  }

  tile(name: string) {
    return this.panel.getByRole("option", { name, exact: true });
  }

  click(name: string) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  async fileMenu(name: string) {
    await this.page.getByRole("menuitem", { name: "File", exact: true }).click();
    await this.page.getByRole("menuitem", { name, exact: true }).click();
  }

  async tileMenu(tile: string, name: string) {
    await this.tile(tile).click({ button: "right" });
    await this.page.getByRole("menuitem", { name, exact: true }).click();
  }

  async saveAs(name: string) {
    await this.page.keyboard.press("Control+Shift+S");
    await this.dialog.getByLabel("Name").fill(name);
    await this.page.keyboard.press("Enter");
  }

  /** Answers the file chooser that `action` opens. */
  async choose(files: string | string[], action: () => Promise<unknown>) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), action()]);
    await chooser.setFiles(files);
  }

  /** Puts what `action` downloads into `folder`, and gives its path. */
  async download(folder: string, action: () => Promise<unknown>): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** Real files and folders, as from a file manager. `at` is in fractions of the target's size. */
  async drop(files: string[], target?: Locator, at = { x: 0.5, y: 0.5 }) {
    const box = await (target ?? this.page.getByLabel("Scene viewport")).boundingBox();
    if (!box) throw new Error("The drop's target is not shown");
    const point = { x: box.x + box.width * at.x, y: box.y + box.height * at.y };
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await session.send("Input.dispatchDragEvent", { type, ...point, data });
  }
}

/** `editor` has Room.ffscene open, which holds one cube, Floor. No page may throw. */
export const test = base.extend<{ editor: Editor; draws: boolean }>({
  draws: [false, { option: true }],
  context: async ({ context, draws }, use) => {
    if (!draws) await context.addInitScript(skipDrawing);
    const errors: Error[] = [];
    context.on("weberror", (thrown) => errors.push(thrown.error()));
    await use(context);
    expect(errors).toEqual([]);
  },
  editor: async ({ page, server }, use) => {
    script(server, "Room.ffscene", cube("Floor"));
    await use(await new Editor(page).visit(server.url));
  },
});

export { expect };
