// The npm package, packed and installed outside the checkout, on plain GLBs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "../cli/program";
import { loadable, PUBLIC_MODELS, PUPPET } from "../support/gltf";
import { Picture } from "../support/picture";
import { ROOT } from "../support/server";
import { filesIn, StaticSite } from "../support/static-site";
import { Visitor } from "./viewer";

const PACKAGE = path.join(ROOT, "build/viewer");
const SCRIPT = '<script type="module" src="firefly-viewer.js"></script>';

test.use({ viewport: { width: 400, height: 300 } });

let site: StaticSite;
test.beforeEach(async () => {
  site = await new StaticSite(filesIn(PACKAGE)).start();
  site.files.set("puppet.gltf", fs.readFileSync(PUPPET));
});
test.afterEach(() => site.stop());

test("it is under 150 KB gzipped", () => {
  const size = (name: string) => execFileSync("gzip", ["-9c", path.join(PACKAGE, name)]).length;
  expect(size("firefly-viewer.js") + size("viewer.wasm")).toBeLessThan(150_000);
});

test("it installs from its tarball, with its types, and survives a site's bundler", async ({
  firefly,
  page,
}) => {
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: firefly.folder, encoding: "utf8", maxBuffer: 1e8 });
  const tool = (name: string) => path.join(ROOT, "node_modules/.bin", name);
  firefly.write("package.json", '{"private":true}');
  run("npm", "install", "--offline", "--silent", run("npm", "pack", "--silent", PACKAGE).trim());
  firefly.write(
    "main.ts",
    `import "firefly-viewer";
    const viewer = document.createElement("firefly-viewer");
    viewer.src = "puppet.gltf";
    viewer.addEventListener("note", ({ detail }) => detail.title.length);
    // @ts-expect-error it is read only
    () => (viewer.duration = 1);
    document.body.append(viewer);`,
  );
  run(tool("tsc"), "--noEmit", "--strict", "--target", "es2022", "--module", "preserve", "main.ts");
  site.files.set("main.js", run(tool("esbuild"), "main.ts", "--bundle", "--format=esm"));
  site.files.set("index.html", '<body><script type="module" src="main.js"></script>');
  expect(await (await new Visitor(page).open(site.url)).get("clips")).toContain("Bend");
});

test("several share a page, and one that is off screen is not drawn", async ({ page }) => {
  site.files.set(
    "index.html",
    `<body style="margin:0;background:#00f">${SCRIPT}
    <firefly-viewer src="puppet.gltf" alt="First" clip="Hop"></firefly-viewer><div style="height:2000px"></div>
    <firefly-viewer src="puppet.gltf" id="low" shadow></firefly-viewer>
    <firefly-viewer src="none.glb" id="lost"></firefly-viewer>`,
  );
  const visitor = await new Visitor(page).open(site.url);
  expect((await visitor.picture()).at(3, 3), "it is transparent").toEqual([0, 0, 255, 255]);
  await expect(page.locator("#low canvas")).toHaveCount(0);
  await expect(page.locator("#lost")).toContainText(
    "none.glb cannot be shown: it could not be loaded (404)",
  );

  await page.mouse.move(200, 100);
  await page.evaluate(() => document.querySelector("firefly-viewer").play());
  await page.mouse.wheel(0, 2100);
  await page.evaluate(() => document.querySelector("#low").ready);
  await visitor.rest(); // which it would never, if the first were still playing

  await page.evaluate(() => scrollTo(0, 0));
  await page.evaluate(async () => {
    const viewer = document.querySelector("firefly-viewer");
    viewer.pause();
    viewer.shadowRoot
      .querySelector("canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")
      .loseContext();
  });
  await expect
    .poll(async () => new Picture(await page.screenshot()).at(200, 125))
    .not.toEqual([0, 0, 255, 255]);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("application", { name: "First" })).toBeFocused();
  const { yaw } = await visitor.get("orbit");
  await page.keyboard.press("ArrowRight");
  expect((await visitor.get("orbit")).yaw).toBeGreaterThan(yaw);
});

test("it shows Draco, meshopt, KTX2 and side files, and names what is no model", async ({
  page,
}) => {
  site.files.set("index.html", `${SCRIPT}<firefly-viewer src="puppet.gltf"></firefly-viewer>`);
  const visitor = await new Visitor(page).open(site.url);
  const show = (src: string) =>
    page.evaluate((src) => {
      const viewer = Object.assign(document.querySelector("firefly-viewer"), { src });
      return viewer.ready.then(
        () => "",
        ({ message }) => message,
      );
    }, src);
  site.files.set("cut.glb", gzipSync("glTF"));
  expect(await show("cut.glb")).toMatch(/^cut.glb cannot be shown: ./);

  const models = fs.existsSync(PUBLIC_MODELS)
    ? ["compressed", "formats", "manifest"].flatMap((name) =>
        loadable(path.join(PUBLIC_MODELS, `${name}.json`)),
      )
    : [];
  for (const model of [
    PUPPET,
    ...models.filter((file) => /Max-Draco|facecap|With Spaces/.test(file)),
  ]) {
    for (const [name, content] of filesIn(path.dirname(model)))
      site.files.set(`m/${name}`, content);
    expect(await show(`m/${path.basename(model)}`), model).toBe("");
    const picture = await visitor.picture();
    expect(picture.at(200, 130), model).not.toEqual(picture.at(12, 12));
  }
  expect(visitor.errors.filter((error) => !error.includes("404"))).toEqual([]);
});

test("a limit holds until its attribute goes, and a failed start is tried again", async ({
  page,
}) => {
  site.files.set(
    "index.html",
    `${SCRIPT}<firefly-viewer src="puppet.gltf" min-pitch="15"></firefly-viewer>`,
  );
  await page.route("**/viewer.wasm", (route) => route.abort(), { times: 1 });
  await page.goto(site.url);
  const viewer = page.locator("firefly-viewer");
  await expect(viewer).toContainText("cannot be shown");
  await viewer.evaluate((it) => ((it.src = "./puppet.gltf"), it.ready));
  const lowest = async (change: (it) => void) => {
    await viewer.evaluate(change);
    await page.getByRole("application").focus();
    for (let i = 0; i < 8; i++) await page.keyboard.press("ArrowDown");
    return viewer.evaluate((it) => it.orbit.pitch);
  };
  expect(await lowest((it) => it.setAttribute("shadow", ""))).toBeCloseTo(15);
  expect(await lowest((it) => it.removeAttribute("min-pitch"))).toBeCloseTo(2);
});
