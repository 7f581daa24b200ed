// The graphics context is lost in the middle of a call into the engine, before any event says so.
import type { Page } from "@playwright/test";
import { expect, Hand, test } from "../viewport/hand";

declare global {
  interface Window {
    /** The context is lost just before the next call of this method, and then restored. */
    loseAt?: string;
  }
}

function sabotage(): void {
  const methods = WebGL2RenderingContext.prototype as unknown as Record<string, () => unknown>;
  const watched = /^(create|get|link|tex|drawArrays|readPixels|fenceSync)/;
  const { getExtension } = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(methods).filter((name) => watched.test(name))) {
    const real = methods[name];
    methods[name] = function (this: WebGL2RenderingContext, ...values) {
      if (window.loseAt === name && !this.isContextLost()) {
        window.loseAt = undefined;
        const loser = getExtension.call(this, "WEBGL_lose_context") as WEBGL_lose_context;
        const restore = () => setTimeout(() => loser.restoreContext());
        this.canvas.addEventListener("webglcontextlost", restore, { once: true });
        loser.loseContext();
      }
      return real.apply(this, values);
    };
  }
}

const hasStruck = (page: Page) => page.waitForFunction(() => !window.loseAt);
const loseAt = (page: Page, name: string) => page.evaluate((name) => (window.loseAt = name), name);

async function addRedCube(hand: Hand) {
  await hand.run({ op: "add", shape: "cube", name: "Box" });
  await hand.run({ op: "material.create", target: "Box", values: { base_color: [1, 0, 0, 1] } });
  await hand.run({ op: "select", target: [] });
}

async function expectRed(hand: Hand) {
  const redness = async () => {
    const [red, green] = await hand.colorAt(await hand.at([0, 0, 0]));
    return red - green;
  };
  await expect.poll(redness).toBeGreaterThan(80);
}

test.beforeEach(({ context }) => context.addInitScript(sabotage));

test("the picture returns, whichever call the loss comes before", async ({ hand, page }) => {
  await addRedCube(hand);
  await loseAt(page, "drawArrays");
  await hand.run({ op: "scale", target: "Box", by: 1.1 });
  await hasStruck(page);

  // A restored context starts from nothing, so it makes each of these calls again.
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas[role=application]") as HTMLCanvasElement;
    const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
    const until = async (isSo: () => boolean) => {
      while (!isSo()) await new Promise(requestAnimationFrame);
    };
    const calls = `getSupportedExtensions getParameter createTexture texStorage2D createBuffer
      createFramebuffer createShader createProgram linkProgram getProgramParameter getActiveUniform
      getUniformLocation createVertexArray`;
    for (const name of calls.split(/\s+/)) {
      await until(() => !gl.isContextLost());
      const loser = gl.getExtension("WEBGL_lose_context");
      const restore = () => setTimeout(() => loser?.restoreContext());
      canvas.addEventListener("webglcontextlost", restore, { once: true });
      loser?.loseContext();
      window.loseAt = name;
      await until(() => !window.loseAt);
    }
  });
  await expectRed(hand);
  await expect(page.getByRole("alert").filter({ hasText: /./ })).toHaveCount(0);
  await hand.click([0, 0, 0]);
  expect(await hand.names("selection")).toEqual(["Box"]);
});

test("a loss just after loading costs only a redraw", async ({ hand, page }) => {
  await addRedCube(hand);
  await page.addInitScript(() => (window.loseAt = "linkProgram"));
  await page.reload();
  await hasStruck(page);
  await expectRed(hand);
});

test("a rasterised render starts again after a loss", async ({ hand, page }) => {
  await addRedCube(hand);
  await hand.run({
    op: "set",
    field: "render",
    value: { width: 64, height: 48, engine: "raster" },
  });
  await page.getByRole("tab", { name: "Render" }).click();
  const panel = page.getByRole("region", { name: "Render panel" });
  await loseAt(page, "readPixels");
  await panel.getByRole("button", { name: "Render", exact: true }).click();
  await hasStruck(page);
  await expect(panel).toContainText("Rasterised in");
  const [red = 0, green = 0] = await page
    .getByRole("img", { name: "Rendered picture" })
    .evaluate((canvas: HTMLCanvasElement) => [
      ...(canvas.getContext("2d")?.getImageData(32, 24, 1, 1).data ?? []),
    ]);
  expect(red - green).toBeGreaterThan(80);
});
