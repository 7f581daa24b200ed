// Other machines than the one that runs the tests, by imposing their limits.
import type { Page } from "@playwright/test";
import path from "node:path";
import { ROOT } from "../support/server";
import { expect, expectNear, Hand, test } from "./hand";
import { addRedCube, expectRedAndPickable } from "./red-cube";

declare const probe: Record<string, any>; // eslint-disable-line @typescript-eslint/no-explicit-any

/** Loads the page again, after `script`. */
async function restart(hand: Hand, script: () => void) {
  await hand.page.addInitScript("window.probe = {}");
  await hand.page.addInitScript(script);
  await hand.page.reload();
  await addRedCube(hand);
}

/** Far from the middle, so that a click which is scaled wrongly misses. */
const CORNER = [0.4, 0.4, 0.5];

const read = (page: Page, key: string) => page.evaluate((key) => probe[key], key);

test("a slow linker holds up no frame, and the first light's shaders are made ahead", async ({
  hand,
  page,
}) => {
  await restart(hand, () => {
    const gl = WebGL2RenderingContext.prototype;
    const { getParameter, getProgramParameter, getSupportedExtensions, linkProgram } = gl;
    const [UNMASKED_RENDERER, COMPLETION_STATUS] = [0x9246, 0x91b1];
    const held = new Set();
    Object.assign(probe, { waits: 0, lit: 0, isHolding: false, release: () => held.clear() });
    gl.getParameter = function (name) {
      return name === UNMASKED_RENDERER ? "A graphics card" : getParameter.call(this, name);
    };
    gl.getSupportedExtensions = function () {
      return [...(getSupportedExtensions.call(this) ?? []), "KHR_parallel_shader_compile"];
    };
    gl.linkProgram = function (program) {
      const sources = this.getAttachedShaders(program)?.map((one) => this.getShaderSource(one));
      if (String(sources).includes("#define LIGHTS")) {
        probe.lit++;
        if (probe.isHolding) held.add(program);
      }
      linkProgram.call(this, program);
    };
    gl.getProgramParameter = function (program, name) {
      if (name === COMPLETION_STATUS) return !held.has(program);
      probe.waits += Number(held.has(program));
      return getProgramParameter.call(this, program, name);
    };
  });
  await hand.run({ op: "set", field: "environment", value: { quality: "plain", strength: 0.05 } });
  await expect.poll(() => read(page, "lit")).toBeGreaterThan(0);

  // An area light needs shaders that nobody has foreseen.
  await page.evaluate(() => (probe.isHolding = true));
  const linked = await read(page, "lit");
  await hand.run({ op: "add", shape: "area_light", name: "Lamp", position: [0, 0, 1.5] });
  await hand.run({ op: "set", target: "Lamp", field: "transform.angles", value: [0, 0, 0] });
  await hand.run({ op: "select", target: [] });
  await expect.poll(() => read(page, "lit")).toBeGreaterThan(linked);
  const red = async () => (await hand.colorAt(await hand.at([0.3, 0.3, 0.5])))[0];
  const unlit = await red();
  expect(unlit).toBeGreaterThan(20);
  await page.evaluate(() => ((probe.isHolding = false), probe.release()));
  await expect.poll(red).toBeGreaterThan(unlit + 40);
  expect(await read(page, "waits")).toBe(0);
});

test.describe("on a screen of very many pixels", () => {
  test.use({ deviceScaleFactor: 5, viewport: { width: 1400, height: 800 } });

  test("the canvas stays within the budget", async ({ page, server }) => {
    await page.addInitScript("WebGL2RenderingContext.prototype.drawArrays = () => {}");
    await page.goto(server.url);
    const pixels = () =>
      page.getByLabel("Scene viewport").evaluate((c: HTMLCanvasElement) => c.width * c.height);
    await expect.poll(async () => Math.round((await pixels()) / 1e5)).toBe(50);
  });
});

test("targets that the device refuses are made smaller, and then it says so", async ({
  hand,
  page,
}) => {
  await restart(hand, () => {
    const { texStorage2D } = WebGL2RenderingContext.prototype;
    probe.most = 80_000;
    WebGL2RenderingContext.prototype.texStorage2D = function (target, levels, format, w, h) {
      if (format !== this.RGBA16UI || w * h <= probe.most)
        texStorage2D.call(this, target, levels, format, w, h);
    };
  });
  await expectRedAndPickable(hand, CORNER);
  await expect(page.locator(".stage-problem")).toHaveCount(0);

  page.removeAllListeners("console");
  await page.evaluate(() => (probe.most = 0));
  await page.setViewportSize({ width: 900, height: 600 });
  await expect(page.locator(".stage-problem")).toContainText("no memory left for this view");
});

test("a slow device draws fewer pixels while the camera moves, and all at rest", async ({
  hand,
  page,
}) => {
  await restart(hand, () => {
    const { texStorage2D } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texStorage2D = function (target, levels, format, w, h) {
      if (format === this.RGBA16UI) probe.width = w;
      texStorage2D.call(this, target, levels, format, w, h);
    };
  });
  const whole = await hand.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.width);
  const least = await page.evaluate(async () => {
    let least = Infinity;
    for (let i = 0; i < 24; i++) {
      await window.firefly.run({ op: "view.orbit", yaw: 1, pitch: 0 });
      await new Promise(requestAnimationFrame);
      least = Math.min(least, probe.width);
      for (const end = performance.now() + 45; performance.now() < end;);
    }
    return least;
  });
  expectNear([least], [whole / 2], 1);
  await expect.poll(() => read(page, "width")).toBe(whole);
});

test("meshes, textures, picking and pictures work above 2 GB of heap", async ({ hand, page }) => {
  page.on("filechooser", () => undefined); // interception starts late, and a key could beat it
  await page.addInitScript(() => {
    // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- it stands in for a constructor
    window.Proxy = class {
      constructor(target: { _malloc?(size: number): number }, handler: object) {
        for (const size of target._malloc ? [1 << 28, 1 << 16, 64] : [])
          while ((target._malloc?.(size) ?? 0) > 0);
        return Proxy.revocable(target, handler).proxy;
      }
      static revocable = Proxy.revocable;
    } as ProxyConstructor;
  });
  await restart(hand, () => undefined);
  await expectRedAndPickable(hand, CORNER);

  const chooser = page.waitForEvent("filechooser");
  await hand.press("Control+Shift+O");
  await (await chooser).setFiles(path.join(ROOT, "tests/fixtures/features/puppet.gltf"));
  await expect.poll(async () => (await hand.frame()).triangles).toBeGreaterThan(12);
  await hand.run({ op: "set", field: "render", value: { width: 64, height: 64, samples: 2 } });
  await page.getByRole("tab", { name: "Render" }).click();
  await page.getByRole("button", { name: "Render", exact: true }).click();
  await expect(page.getByRole("button", { name: "Save Picture" })).toBeEnabled();
});

test("a trackpad's pinch zooms, and with its setting two fingers orbit and pan", async ({
  hand,
  page,
}) => {
  const view = () => hand.run({ op: "view.get" });
  const distance = async () => Math.hypot(...(await view()).position);
  const [x, y] = await hand.at([0, 0, 0]);
  const session = await page.context().newCDPSession(page);
  const before = await distance();
  await session.send("Input.synthesizePinchGesture", {
    x,
    y,
    scaleFactor: 1.5,
    gestureSourceType: "mouse",
  });
  await expect.poll(distance).toBeLessThan(0.8 * before);
  expect(await page.evaluate(() => visualViewport?.scale)).toBe(1);

  await hand.run({ op: "toggle", setting: "trackpad" });
  const { pitch } = await view();
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 30);
  await expect.poll(async () => (await view()).pitch).not.toBe(pitch);
  await page.keyboard.down("Shift");
  await page.mouse.wheel(0, 30);
  await expect.poll(async () => Math.round((await hand.at([0, 0, 0]))[1] - y)).toBeLessThan(-20);
});

test.describe("on a Mac", () => {
  test.use({
    userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Chrome/140.0 Safari/537.36",
  });

  test("Command, Option and the delete key work, and menus show their signs", async ({
    hand,
    page,
  }) => {
    await hand.run({ op: "add", shape: "cube", name: "Box" });
    await hand.click([0, 0, 0]);
    await hand.press("Meta+d");
    expect(await hand.names("list")).toHaveLength(2);
    await hand.press("Backspace");
    expect(await hand.names("list")).toEqual(["Box"]);
    await hand.press("Meta+z");
    expect(await hand.names("list")).toHaveLength(2);
    await hand.press("Meta+Shift+z");
    expect(await hand.names("list")).toEqual(["Box"]);

    // Option turns a letter into a sign.
    await hand.run({ op: "hide", target: "Box" });
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "˙",
      code: "KeyH",
      modifiers: 1,
    });
    await expect.poll(async () => (await hand.frame()).triangles).toBe(12);

    await page.getByRole("menuitem", { name: "Edit", exact: true }).click();
    await expect(page.getByRole("menuitem", { name: /^Undo/ })).toContainText("⌘");
  });
});
