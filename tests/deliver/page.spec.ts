// Pages that `firefly convert` and `export` publish.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { CUBE, expect, test, WITHOUT_GL } from "../cli/program";
import { withFirefox } from "../support/firefox";
import { PUBLIC_MODELS, PUPPET, validationErrors } from "../support/gltf";
import { Picture } from "../support/picture";
import { ROOT } from "../support/server";
import { filesIn, StaticSite } from "../support/static-site";
import { MARKUP, Visitor } from "./viewer";

test.use({ viewport: { width: 400, height: 300 } });

const set = (target: string | undefined, field: string, value: unknown) => ({
  op: "set",
  target,
  field,
  value,
});
const BALL = { op: "add", shape: "sphere", name: "Ball", position: [1.2, 0.5, 0] };
const EYE = {
  op: "add",
  shape: "camera",
  name: "Eye",
  position: [1, 1.4, 1.3],
  angles: [-15, 30, 0],
};
const ROOM = [
  { op: "room", size: [4, 2.5, 3.5] },
  { op: "add", shape: "window", parent: "Wall" },
  { op: "add", shape: "rounded_box", name: "Seat", position: [-1, 0.5, -1] },
  { op: "material.create", name: "Red", target: "Seat", values: { base_color: [0.8, 0.1, 0.1] } },
];

test("a page of two shapes is under 200 KB, makes no request, orbits, and then rests", async ({
  firefly,
  page,
}) => {
  firefly.run("a.ffscene", CUBE, BALL);
  firefly.succeed("convert a.ffscene a.html");
  expect(firefly.read("a.html").length).toBeLessThan(200_000);
  const visitor = await new Visitor(page).open(firefly.path("a.html"));
  const [first, orbit] = [await visitor.picture(), await visitor.get("orbit")];
  expect(first.at(200, 150)).not.toEqual(first.at(2, 2));

  await visitor.drag(60, 0);
  expect((await visitor.get("orbit")).yaw).toBeCloseTo(orbit.yaw - 36, 1);
  expect((await visitor.picture()).rootMeanSquareError(first)).toBeGreaterThan(0.02);
  for (let i = 0; i < 12; i++) await page.keyboard.press("-");
  expect((await visitor.get("orbit")).distance).toBeLessThan(4 * orbit.distance);
  await page.keyboard.press("Home");
  expect((await visitor.picture()).rootMeanSquareError(first)).toBe(0);

  const draws = await page.evaluate(() => window.draws);
  await page.waitForTimeout(500);
  expect(await page.evaluate(() => window.draws)).toBe(draws);
  expect(visitor.requests).toEqual([pathToFileURL(firefly.path("a.html")).href]);
  expect(visitor.errors).toEqual([]);
});

for (const [name, commands] of Object.entries({
  "baked light": [...ROOM, EYE, set(undefined, "environment.quality", "baked")],
  "a ground shadow, an area light and a hidden lamp": [
    { ...BALL, position: [-1, 0.5, -2] },
    { op: "add", shape: "area_light", position: [0, 3, 0], angles: [-90, 0, 0] },
    { ...CUBE, position: [0, 1.1, -1.5] },
    set("Cube", "visibility.camera", false),
    EYE,
    set(undefined, "environment", {
      ground: "shadow",
      background_color: [0.8, 0.8, 0.8],
      tonemap: "agx",
    }),
  ],
}))
  test(`it looks as the editor does, with ${name}`, async ({ firefly, page }) => {
    firefly.run("a.ffscene", ...commands);
    firefly.succeed("convert a.ffscene a.html --camera Eye");
    firefly.succeed("render a.ffscene -o a.png --engine raster --size 400x300 --camera Eye");
    const visitor = await new Visitor(page).open(firefly.path("a.html"));
    expect((await visitor.picture()).rootMeanSquareError(firefly.picture("a.png"))).toBeLessThan(
      0.012,
    );
    expect(visitor.errors).toEqual([]);
  });

test("a room is looked into, walked through up to its wall, and shown as a plan", async ({
  firefly,
  page,
}) => {
  firefly.run("a.ffscene", ...ROOM, { op: "plan" }, { op: "export", file: "a.html" });
  const visitor = await new Visitor(page).open(firefly.path("a.html"));
  const redShare = async () => {
    const picture = await visitor.picture();
    const pixels = Array.from({ length: 1200 }, (_, i) =>
      picture.at((i % 40) * 10, Math.floor(i / 40) * 10),
    );
    return pixels.filter(([red, green]) => red > 2 * green + 20).length / pixels.length;
  };
  expect(await redShare(), "the near walls fade").toBeGreaterThan(0.004);

  await visitor.button("Walk").click();
  const start = await visitor.picture();
  await page.keyboard.down("w");
  await expect
    .poll(() => page.screenshot().then((png) => new Picture(png).rootMeanSquareError(start)))
    .toBeGreaterThan(0.08);
  await page.waitForTimeout(3000);
  await page.keyboard.up("w");
  const end = await visitor.picture();
  const brightest = Math.max(...[20, 200, 380].map((x) => end.at(x, 100)[0]));
  expect(brightest, "a wall is ahead, and not the dark outside").toBeGreaterThan(90);

  await visitor.button("Plan").click();
  const plan = await visitor.picture();
  expect(plan.at(2, 2)).toEqual([255, 255, 255, 255]);
  expect(await redShare(), "the ceiling is cut away").toBeGreaterThan(0.01);
  await visitor.button("Dimensions").click();
  expect((await visitor.picture()).rootMeanSquareError(plan)).toBeGreaterThan(0.01);
  expect(visitor.errors).toEqual([]);
});

test("names, notes, properties and credits stay text", async ({ firefly, page }) => {
  const model = JSON.parse(fs.readFileSync(PUPPET, "utf8"));
  model.asset.copyright = model.animations[0].name = MARKUP;
  firefly.write("puppet.gltf", JSON.stringify(model));
  const file = `a "b" <c> $ é.html`;
  firefly.run(
    "a.ffscene",
    { op: "import", file: "puppet.gltf" },
    { ...EYE, name: `${MARKUP}!` },
    { op: "add", shape: "note", name: MARKUP, position: [0, 1, 0] },
    set(MARKUP, "note.text", MARKUP),
    set(MARKUP, "properties", { [MARKUP]: MARKUP }),
    { op: "export", file, title: MARKUP },
  );
  const visitor = await new Visitor(page).open(firefly.path(file));
  expect(await page.title()).toBe(MARKUP);
  expect(await visitor.get("cameras")).toEqual([`${MARKUP}!`]);
  expect(await visitor.get("clips")).toContain(MARKUP);
  await expect(page.getByRole("application", { name: MARKUP })).toBeVisible();
  await visitor.button(`Note 1: ${MARKUP}`).press("Enter");
  await expect(page.locator(".card")).toHaveText(`×${MARKUP}${MARKUP}`);
  await visitor.button("Credits").click();
  await expect(page.locator(".card p")).toHaveText(MARKUP);
  await page.keyboard.press("Escape");
  await expect(page.locator(".card")).toBeHidden();
  expect([await page.evaluate(() => window.ran), visitor.requests.length, visitor.errors]).toEqual([
    undefined,
    1,
    [],
  ]);
});

test("without WebGL2 it says so over its poster, and without GL here it has no poster", async ({
  firefly,
  page,
}) => {
  firefly.run("a.ffscene", CUBE, { op: "export", file: "a.html" });
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(pathToFileURL(firefly.path("a.html")).href);
  await expect(page.getByText("needs WebGL2")).toBeVisible();
  await expect(page.locator(".poster")).toHaveJSProperty("naturalWidth", 640);
  await expect(page.locator(".poster")).toBeVisible();

  Object.assign(firefly.env, WITHOUT_GL);
  expect(firefly.succeed("convert a.ffscene b.html").stderr).toContain("b.html: it has no poster");
});

test("a folder works on a plain host, and has a valid GLB, a USDZ and a snippet", async ({
  firefly,
  page,
}) => {
  firefly.succeed(["convert", PUPPET, "site/index.html", "--folder"]);
  const files = filesIn(firefly.path("site"));
  expect(await validationErrors(firefly.path("site/index.page.glb"))).toEqual([]);
  const snippet = String(files.get("index.page.embed.txt"));
  files.set("shop.html", snippet.slice(snippet.indexOf("<!-- Or")));
  expect(snippet).toContain('ios-src="index.page.usdz"');
  expect(files.has("index.page.usdz")).toBe(true);
  const site = await new StaticSite(files).start();
  try {
    const visitor = await new Visitor(page).open(site.url);
    const atRest = await visitor.picture();
    await visitor.button("Bend").click();
    await expect.poll(() => visitor.get("currentTime")).toBeGreaterThan(0.3);
    await visitor.button("Bend").click();
    await page.evaluate(() => (document.querySelector("firefly-viewer").currentTime = 0.9));
    expect((await visitor.picture()).rootMeanSquareError(atRest)).toBeGreaterThan(0.01);
    await visitor.open(`${site.url}shop.html`);
    expect([
      site.misses.filter((miss) => !miss.includes("favicon")),
      visitor.errors.filter((error) => !error.includes("404")),
    ]).toEqual([[], []]);
  } finally {
    site.stop();
  }
});

test("a folder can be published beside its model, which stays as it is", ({ firefly }) => {
  firefly.succeed(["convert", PUPPET, "puppet.glb"]);
  const model = firefly.read("puppet.glb");
  firefly.succeed("convert puppet.glb puppet.html --folder --simplify 0.5");
  expect(firefly.read("puppet.glb")).toEqual(model);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a sofa turns under a finger, zooms by a pinch, and changes colour by a tap", async ({
    firefly,
    page,
  }) => {
    const sofa = path.join(PUBLIC_MODELS, "materials/GlamVelvetSofa/GlamVelvetSofa.glb");
    test.skip(!fs.existsSync(sofa), "the public models are not here");
    firefly.succeed(["convert", sofa, "sofa.html", "--max-texture", "256"]);
    const visitor = await new Visitor(page).open(firefly.path("sofa.html"));
    const session = await page.context().newCDPSession(page);
    const touch = async (...moves: number[][]) => {
      for (const [i, xs] of [...moves, []].entries())
        await session.send("Input.dispatchTouchEvent", {
          type: !i ? "touchStart" : xs.length ? "touchMove" : "touchEnd",
          touchPoints: xs.map((x, id) => ({ x, y: 200, id })),
        });
    };
    const start = await visitor.get("orbit");
    await touch([100], [130], [160]);
    await expect.poll(async () => (await visitor.get("orbit")).yaw).toBeLessThan(start.yaw - 20);
    await touch([150, 210], [130, 230], [120, 240]);
    await expect
      .poll(async () => (await visitor.get("orbit")).distance)
      .toBeLessThan(0.7 * start.distance);
    const before = await visitor.picture();
    await page.getByRole("combobox", { name: "Colourway" }).selectOption("Pale Pink");
    expect((await visitor.picture()).rootMeanSquareError(before)).toBeGreaterThan(0.05);
    expect([await visitor.get("variant"), visitor.errors]).toEqual(["Pale Pink", []]);
  });
});

test("the example room opens from one file in Firefox, and orbits", async ({ firefly }) => {
  firefly.succeed(["run", path.join(ROOT, "examples/welcome.jsonl"), "--scene", "a.ffscene"]);
  firefly.succeed("convert a.ffscene a.html");
  await withFirefox(
    async (page) => {
      await page.goto(pathToFileURL(firefly.path("a.html")).href);
      await page.evaluate(() => document.querySelector("firefly-viewer").ready);
      const yaw = () => page.evaluate(() => document.querySelector("firefly-viewer").orbit.yaw);
      const [first, before] = [new Picture(await page.screenshot()), await yaw()];
      expect(
        new Set([200, 250, 300, 350].map((y) => first.at(180, y).join())).size,
      ).toBeGreaterThan(2);
      await page.mouse.move(100, 200);
      await page.mouse.down();
      await page.mouse.move(160, 200);
      await page.mouse.up();
      await expect.poll(yaw).toBeLessThan(before - 10);
    },
    { width: 360, height: 640 },
  );
});
