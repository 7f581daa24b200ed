// The editor and the viewer in WebKit. `make test-webkit` runs it, and keeps its screenshots.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Picture } from "../support/picture";
import { expect, FIREFLY, ROOT, test } from "../support/server";
import { builtSite, StaticSite } from "../support/static-site";
import { CONTROL, ENTER, withWebKit, type WebKit } from "./driver";

const run = (browser: WebKit, command: object) =>
  browser.evaluate(`firefly.run(${JSON.stringify(command)})`);

const names = async (browser: WebKit, op: string) =>
  (await run(browser, { op })).map(({ name }) => name);

async function visit(browser: WebKit, url: string) {
  await browser.goto(url);
  await expect.poll(() => browser.evaluate("Boolean(window.firefly)")).toBe(true);
  await browser.evaluate("firefly.ready.then(() => firefly.frame())");
}

async function middleOf(browser: WebKit, selector: string) {
  const box = await browser.evaluate(
    `document.querySelector('${selector}').getBoundingClientRect().toJSON()`,
  );
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
}

async function expectDrawnAround(browser: WebKit, [x, y]: number[]) {
  await expect(async () => {
    const png = await browser.screenshot();
    fs.writeFileSync(test.info().outputPath("screenshot.png"), png);
    const picture = new Picture(png);
    const reds = [-60, -30, 0, 30, 60].map((step) => picture.at(x + step, y + step)[0]);
    expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(30);
  }).toPass({ timeout: 60_000 });
}

async function edit(browser: WebKit, url: string) {
  await visit(browser, url);
  const middle = await middleOf(browser, '[aria-label="Scene viewport"]');
  await expectDrawnAround(browser, middle);
  await browser.drag(middle);
  await expect.poll(() => names(browser, "selection")).toHaveLength(1);

  await browser.press(CONTROL, "k");
  await expect.poll(() => browser.evaluate("document.activeElement.tagName")).toBe("INPUT");
  await browser.type(`torus${ENTER}`);
  await expect.poll(() => names(browser, "selection")).toEqual(["Torus"]);

  const model = JSON.stringify("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  await browser.evaluate(`firefly.importFiles([new File([${model}], "sail.obj")])`);
  expect(await names(browser, "list")).toContain("sail");
}

test("the editor draws, picks, imports and keeps its work", ({ server }) =>
  withWebKit(async (browser) => {
    await edit(browser, server.url);
    await visit(browser, server.url);
    expect(await names(browser, "list")).toEqual(expect.arrayContaining(["Torus", "sail"]));
    await run(browser, { op: "save", file: "Room" });
    expect(fs.readFileSync(path.join(server.workspace, "Room.ffscene"), "utf8")).toContain("Torus");
  }));

test("the static site keeps its work, or says that it cannot", () =>
  withWebKit(async (browser) => {
    const site = await new StaticSite(builtSite()).start();
    try {
      await edit(browser, site.url);
      if (await browser.evaluate("Boolean(navigator.storage?.getDirectory)")) {
        await visit(browser, site.url);
        expect(await names(browser, "list")).toContain("Torus");
      } else {
        console.log("This WebKit has no private file system.");
        expect(await browser.evaluate("document.body.innerText")).toContain("keep nothing");
      }
    } finally {
      site.stop();
    }
  }));

test("a published page draws and orbits", () =>
  withWebKit(async (browser) => {
    const [scene, page] = ["w/a.ffscene", "a.html"].map((name) => test.info().outputPath(name));
    execFileSync(FIREFLY, ["run", path.join(ROOT, "examples/welcome.jsonl"), "--scene", scene]);
    execFileSync(FIREFLY, ["convert", scene, page]);
    await browser.goto(pathToFileURL(page).href);
    const viewer = (member: string) =>
      browser.evaluate(`document.querySelector("firefly-viewer").${member}`);
    await viewer("ready");
    const [before, [x, y]] = [await viewer("orbit.yaw"), await middleOf(browser, "firefly-viewer")];
    await browser.drag([x, y], [x + 40, y], [x + 80, y]);
    await expect.poll(() => viewer("orbit.yaw")).toBeLessThan(before - 10);
    await expectDrawnAround(browser, [x, y]);
  }));
