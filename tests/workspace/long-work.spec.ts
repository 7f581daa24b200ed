// Files that are cut short, and workers that hang or die, hold nothing else up.
import type { BrowserContext } from "@playwright/test";
import fs from "node:fs";
import path from "node:path";
import { ROOT, type Server } from "../support/server";
import { cube, expect, put, square, test, type Editor } from "./editor";

const image = (name: string) => fs.readFileSync(path.join(ROOT, "tests/fixtures/images", name));

const filesLike = (server: Server, part: string) =>
  fs.readdirSync(server.workspace, { recursive: true }).filter((name) => name.includes(part));

/** The workers do `mischief` when they are given that kind of job, and all else as usual. */
async function sabotage(context: BrowserContext, editor: Editor, kind: string, mischief: string) {
  await context.route("**/jobs.worker.js", async (route) => {
    const response = await route.fetch();
    const trap = `addEventListener("message", (event) => {
      if (event.data.kind === "${kind}") { event.stopImmediatePropagation(); ${mischief} }
    });`;
    await route.fulfill({
      body: trap + (await response.text()),
      contentType: "text/javascript",
    });
  });
  await editor.page.clock.install();
  await editor.editAndReload();
}

const HANG = "for (;;);";

async function expectSaveToWork(editor: Editor, server: Server) {
  await editor.run(cube("Meanwhile"));
  await editor.page.keyboard.press("Control+S");
  const scene = path.join(server.workspace, "Room.ffscene");
  await expect.poll(() => fs.readFileSync(scene, "utf8")).toContain("Meanwhile");
}

test("a picture that is cut short is refused by name, and not kept", async ({ editor, server }) => {
  for (const name of ["disc.hdr", "disc.png", "disc.jpg", "disc.webp"]) {
    const file = put(path.join(server.home, name), image(name).subarray(0, -40));
    await editor.drop([file], editor.panel);
    await expect(editor.status).toContainText(new RegExp(`${name}: .* cut short`));
  }
  expect(filesLike(server, "disc")).toEqual([]);
  await expectSaveToWork(editor, server);
});

test("a decoder that hangs is stopped, and Save does not wait for it", async ({
  editor,
  server,
  context,
  page,
}) => {
  await sabotage(context, editor, "decodeImage", HANG);
  await editor.drop([put(path.join(server.home, "dusk.hdr"), image("disc.hdr"))], editor.panel);
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await expectSaveToWork(editor, server);

  await expect(async () => {
    await page.clock.runFor(4000);
    expect(await editor.status.textContent()).toMatch(/dusk.hdr: .* never finished/);
  }).toPass();
  await expect.poll(() => filesLike(server, "dusk")).toEqual([]);
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a worker that dies is blamed on its file", async ({ editor, server, context }) => {
  await sabotage(context, editor, "import", "throw new Error('gone');");
  await editor.drop([put(path.join(server.home, "tile.obj"), square())]);
  await expect(editor.status).toContainText(/tile.obj: .* has died/);
  expect(filesLike(server, "tile")).toEqual([]);
});

test("Cancel stops an export, and ends its worker", async ({ editor, server, context, page }) => {
  await sabotage(context, editor, "export", HANG);
  const started = page.waitForEvent("worker");
  const exporting = editor.run({ op: "export", file: "room.glb" }).catch(String);
  const worker = await started;
  await expect(page.getByRole("progressbar", { name: "Exporting room.glb" })).toBeVisible();
  await expectSaveToWork(editor, server);
  await Promise.all([worker.waitForEvent("close"), editor.click("Cancel")]);
  expect(await exporting).toContain("room.glb: cancelled");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("Save does not wait for a thumbnail", async ({ editor, server, page }) => {
  // A GPU that finishes nothing.
  await page.evaluate(() => {
    const gl = WebGL2RenderingContext;
    gl.prototype.clientWaitSync = () => {
      document.body.dataset.waiting = "yes";
      return gl.TIMEOUT_EXPIRED;
    };
  });
  await editor.run({ op: "material.create", name: "Paint" });
  await expect(page.locator("body")).toHaveAttribute("data-waiting");
  await expectSaveToWork(editor, server);
});
