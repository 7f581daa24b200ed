// The Render panel, on the example scene.
import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type {} from "../../web/engine/global";
import type { Command } from "../../web/engine/types";
import { skipDrawing } from "../support/drawing";
import { readPng } from "../support/png";
import { expect, FIREFLY, ROOT, test, type Server } from "../support/server";

const sceneOf = (server: Server) => path.join(server.workspace, "Room.ffscene");
const panelOf = (page: Page) => page.getByRole("region", { name: "Render panel" });
const press = (page: Page, name: string) =>
  panelOf(page).getByRole("button", { name, exact: true }).click();

async function type(page: Page, name: string, text: string) {
  await panelOf(page).getByRole("textbox", { name, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function save(page: Page, name: string) {
  await press(page, "Save Picture");
  await page.getByRole("menuitem", { name }).click();
}

async function download(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), save(page, name)]);
  return fs.readFileSync(await file.path());
}

/** The RGBA of the shown picture, at fractions of its size. */
const pixel = (page: Page, x: number, y: number) =>
  page
    .getByRole("img", { name: "Rendered picture" })
    .evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => [
        ...(canvas.getContext("2d")?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data ??
          []),
      ],
      [x, y],
    );

test.beforeEach(async ({ page, server }, { title }) => {
  if (!title.startsWith("rasterises")) await page.addInitScript(skipDrawing);
  const input =
    fs.readFileSync(path.join(ROOT, "examples/welcome.jsonl"), "utf8") +
    '{"op":"set","field":"render","value":{"width":96,"height":54,"samples":8}}';
  execFileSync(FIREFLY, ["run", "-", "--scene", sceneOf(server)], { input });
  await page.goto(server.url);
  await page.evaluate(() => window.firefly.ready);
  await page.getByRole("tab", { name: "Render" }).click();
});

test("traces the command line's picture, restyles it and saves it", async ({ page, server }) => {
  await press(page, "Render");
  await expect(panelOf(page)).toContainText("Done: 8 of 8 samples");

  // The two C libraries round a few functions differently, which now and then turns a path.
  const native = path.join(server.home, "native.png");
  execFileSync(FIREFLY, ["render", sceneOf(server), "--engine", "trace", "-o", native]);
  const expected = readPng(fs.readFileSync(native)).rgba;
  const { rgba } = readPng(await download(page, "Download PNG"));
  expect(rgba.length).toBe(expected.length);
  const differing = rgba.filter((value, i) => Math.abs(value - expected[i]) > 1);
  expect(differing.length).toBeLessThan(rgba.length / 100);

  const [red] = await pixel(page, 0.5, 0.85);
  await type(page, "Exposure", "-3");
  await expect.poll(async () => (await pixel(page, 0.5, 0.85))[0]).toBeLessThan(red / 2);
  await panelOf(page).getByRole("checkbox", { name: "Transparent" }).check();
  await expect.poll(async () => (await pixel(page, 0, 0))[3]).toBe(0);
  await expect(panelOf(page)).toContainText("Done: 8 of 8 samples");

  for (const name of ["Room.png", "Room 2.png"]) {
    await save(page, "Save PNG to Workspace");
    const file = path.join(server.workspace, "renders", name);
    await expect.poll(() => fs.existsSync(file)).toBe(true);
    expect(readPng(fs.readFileSync(file)).rgba[3]).toBe(0);
  }
  const hdr = await download(page, "Download HDR");
  expect(hdr.toString("latin1")).toMatch(/^#\?RADIANCE\n.*\n\n-Y 54 \+X 96\n/);
});

for (const engine of ["trace", "raster"])
  test(`${engine === "raster" ? "rasterises" : "traces"} a picture that outlasts its camera and scene`, async ({
    page,
    server,
  }) => {
    const run = (command: Command) =>
      page.evaluate((command) => window.firefly.run(command), command);
    await run({ op: "set", field: "render.engine", value: engine });
    await run({ op: "material.create", target: "Floor", name: "Paint" });
    await press(page, "Render");
    await expect(panelOf(page)).toContainText(/Done:|Rasterised/, { timeout: test.info().timeout });
    const png = await download(page, "Download PNG");
    const hdr = await download(page, "Download HDR");

    await panelOf(page).getByRole("combobox", { name: "Camera" }).selectOption("Close-up");
    await run({ op: "set", target: "Paint", field: "material.base_color", value: [0, 1, 0, 1] });
    expect((await download(page, "Download HDR")).equals(hdr)).toBe(true);

    await run({ op: "new" });
    await type(page, "Exposure", "-3");
    expect((await download(page, "Download HDR")).equals(hdr)).toBe(true);
    await save(page, "Save PNG to Workspace");
    const file = path.join(server.workspace, "renders/Room.png");
    await expect.poll(() => fs.existsSync(file)).toBe(true);
    expect(readPng(fs.readFileSync(file)).rgba).toEqual(readPng(png).rgba);
  });

test("Cancel Running Work stops a render", async ({ page }) => {
  await type(page, "Samples", "60000");
  await press(page, "Render");
  await expect(panelOf(page)).toContainText(/[1-9]\d* of 60000 samples/);
  await page.getByRole("menuitem", { name: "File", exact: true }).click();
  await page.getByRole("menuitem", { name: "Cancel Running Work" }).click();
  await expect(panelOf(page)).toContainText("Stopped at");
  expect(await page.evaluate(() => window.firefly.run({ op: "work.cancel" }))).toBe(false);
});

test("shows progress while the scene is edited, and Stop keeps the picture", async ({ page }) => {
  await type(page, "Samples", "60000");
  await press(page, "Render");
  await expect(panelOf(page)).toContainText(/[1-9]\d* of 60000 samples · .* left/);
  await page.evaluate(() => window.firefly.run({ op: "delete", target: "Room" }));
  await press(page, "Stop");
  await expect(panelOf(page)).toContainText("Stopped at");
  const [red, , blue] = await pixel(page, 0.8, 0.3);
  expect(red).toBeGreaterThan(2 * blue); // the terracotta wall, as it was at the start

  const picture = page.getByRole("img", { name: "Rendered picture" });
  const isOffGpu = (canvas: HTMLCanvasElement) =>
    canvas.getContext("2d")?.getContextAttributes().willReadFrequently;
  expect(await picture.evaluate(isOffGpu)).toBe(true);
  await picture.hover();
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await picture.boundingBox())?.width).toBe(192);
  await press(page, "Fit");
  await expect.poll(async () => (await picture.boundingBox())?.width).toBe(96);
});

test("a raster render goes in steps, between which it can be stopped", async ({ page }) => {
  // A GPU that does not finish the first step until it is told to.
  await page.evaluate(() => {
    const gl = WebGL2RenderingContext;
    gl.prototype.clientWaitSync = () =>
      document.body.dataset.drawn ? gl.ALREADY_SIGNALED : gl.TIMEOUT_EXPIRED;
  });
  await panelOf(page).getByLabel("Engine", { exact: true }).selectOption("raster");
  await press(page, "Render");
  await page.evaluate(() => window.firefly.run({ op: "delete", target: "Room" }));
  await press(page, "Stop");
  await page.evaluate(() => (document.body.dataset.drawn = "yes"));
  await expect(panelOf(page)).toContainText("Stopped at 0%");
  await expect(page.getByRole("img", { name: "Rendered picture" })).toBeVisible();
});

test("rasterises, and refuses a size that cannot be traced", async ({ page }) => {
  await panelOf(page).getByRole("combobox", { name: "Camera" }).selectOption("Close-up");
  await panelOf(page).getByLabel("Engine", { exact: true }).selectOption("raster");
  await press(page, "Render");
  await expect(panelOf(page)).toContainText("Rasterised in", { timeout: test.info().timeout });
  const [red, , blue] = await pixel(page, 0.98, 0.05);
  expect(red).toBeGreaterThan(2 * blue); // from the first camera, this is background
  const hdr = await download(page, "Download HDR");
  expect(hdr.toString("latin1")).toMatch(/^#\?RADIANCE\n.*\n\n-Y 54 \+X 96\n/);

  await panelOf(page).getByLabel("Engine", { exact: true }).selectOption("trace");
  await type(page, "Width", "8000");
  await type(page, "Height", "8000");
  await press(page, "Render");
  await expect(page.getByText("8000x8000 has more pixels").first()).toBeVisible();
  await expect(panelOf(page)).toContainText("Rasterised in");
});
