import { expect, expectNear, Hand, test } from "./hand";
import { addRedCube, expectRedAndPickable } from "./red-cube";

test("the picture outlives its panel and its context, and rests when idle", async ({
  hand,
  page,
}) => {
  await addRedCube(hand);
  const toggleScenePanel = async () => {
    await page.getByRole("menuitem", { name: "View", exact: true }).click();
    await page.getByRole("menuitemcheckbox", { name: "Scene", exact: true }).click();
  };
  await toggleScenePanel();
  await expect(hand.canvas).toHaveCount(0);
  expect(await hand.frame()).toEqual({ cpu_ms: expect.any(Number), draw_calls: 1, triangles: 12 });
  await toggleScenePanel();
  await expectRedAndPickable(hand);

  const gl = await hand.canvas.evaluateHandle(
    (canvas: HTMLCanvasElement) => canvas.getContext("webgl2") as WebGL2RenderingContext,
  );
  const loser = await gl.evaluateHandle((gl) => gl.getExtension("WEBGL_lose_context"));
  await loser.evaluate((loser) => loser?.loseContext());
  await expect(page.getByRole("alert").filter({ hasText: "context was lost" })).toBeVisible();
  await expect(hand.frame()).rejects.toThrow("lost");
  await hand.run({ op: "scale", target: "Box", by: 2 });
  await loser.evaluate((loser) => loser?.restoreContext());
  await expectRedAndPickable(hand);

  // Every frame sets its viewport at least once.
  const drawsInTenFrames = () =>
    gl.evaluate(async (gl) => {
      let calls = 0;
      gl.viewport = (...box) => (calls++, WebGL2RenderingContext.prototype.viewport.apply(gl, box));
      for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
      return calls;
    });
  await expect.poll(drawsInTenFrames, { timeout: 40_000 }).toBe(0);
  const hovering = drawsInTenFrames();
  await page.mouse.move(...(await hand.at([0, 0, 0], 20, 20)), { steps: 3 });
  expect(await hovering).toBe(0);
});

test.describe("on a dense touch screen", () => {
  test.use({ deviceScaleFactor: 2, hasTouch: true, viewport: { width: 720, height: 440 } });

  test("mouse and fingers navigate, and a camera can be steered", async ({ hand, page }) => {
    await addRedCube(hand);
    const size = await hand.canvas.evaluate((canvas: HTMLCanvasElement) => [
      canvas.width / canvas.clientWidth,
      canvas.height / canvas.clientHeight,
    ]);
    expectNear(size, [2, 2], 0.01);
    const view = () => hand.run({ op: "view.get" });
    const distance = async () => Math.hypot(...(await view()).position);
    const [x, y] = await hand.at([0, 0, 0]);

    await hand.press("c");
    await hand.drag([x, y], [x - 50, y], "right");
    expect((await view()).yaw).toBeGreaterThan(40);
    await hand.drag([x, y], [x + 40, y + 20], "middle");
    expectNear(await hand.at([0, 0, 0]), [x + 40, y + 20], 1);
    await page.mouse.wheel(0, -300);
    await expect.poll(distance).toBeLessThan(9);
    expect(await hand.names("list")).toEqual(["Box"]);

    await hand.press("s", "f");
    const session = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...offsets: number[]) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((dx, id) => ({ x: x + dx, y, id })),
      });
    const framed = await distance();
    await touch("touchStart", -80, 80);
    await touch("touchMove", -40, 40);
    await touch("touchEnd");
    await expect.poll(distance).toBeCloseTo(2 * framed, 1);
    await page.touchscreen.tap(x, y);
    await expect.poll(() => hand.names("selection")).toEqual(["Box"]);

    await hand.press("Shift+C");
    await expect(page.getByRole("button", { name: "Leave camera" })).toBeVisible();
    const stood = await hand.get("Camera", "transform.position");
    await hand.drag([x, y], [x + 60, y], "right");
    expect(await hand.get("Camera", "transform.position")).not.toEqual(stood);
    await hand.press("Control+z");
    expectNear((await view()).position, stood, 1e-4);
    await expectRedAndPickable(hand);
    await expect(page.getByRole("button", { name: "Leave camera" })).toBeHidden();
  });
});

test("without WebGL2 the panel says so, and the rest works", async ({ page, server }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(server.url);
  await page.evaluate(() => window.firefly.ready);
  await expect(page.getByRole("alert").filter({ hasText: "WebGL2" })).toBeVisible();
  const hand = new Hand(page);
  await hand.run({ op: "new" });
  await addRedCube(hand);
  await hand.click([0, 0, 0]);
  expect(await hand.names("list")).toEqual(["Box"]);
  await expect(hand.frame()).rejects.toThrow("WebGL2");
});
