// One renderer in three hosts: Chromium's and Firefox's viewports show what `firefly render` draws.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { withFirefox } from "../support/firefox";
import { Picture } from "../support/picture";
import { expect, FIREFLY, ROOT, test, type Server } from "../support/server";

/** Runs in the page: frames the whole scene in a small viewport, and lets the picture settle. */
async function photograph() {
  const { firefly } = window;
  await firefly.ready;
  const canvas = document.querySelector<HTMLCanvasElement>("[aria-label='Scene viewport']");
  if (!canvas) throw new Error("The page has no viewport");
  canvas.style.cssText = "width: 400px; height: 300px";
  while (canvas.width !== 400) await new Promise(requestAnimationFrame);
  await firefly.run({ op: "tool", grid: false, icons: false });
  await firefly.run({ op: "open", file: "scene.ffscene", discard: true });
  await firefly.run({ op: "view.frame" });
  for (let frame = 0; frame < 10; frame++) await firefly.frame();
  const stats = await firefly.frame();
  return { ...stats, png: canvas.toDataURL().split(",")[1] };
}

/** It is also kept with the test's results, to look at after a failure. */
function keep(name: string, png: Buffer): Picture {
  fs.writeFileSync(test.info().outputPath(`${name}.png`), png);
  return new Picture(png);
}

const pictureOf = (name: string, shot: { png: string }) =>
  keep(name, Buffer.from(shot.png, "base64"));

/** The native program's picture through a camera that stands where the page's view does. */
async function renderNatively(page: Page, server: Server): Promise<Picture> {
  await page.evaluate(async () => {
    await window.firefly.run({ op: "camera.create", name: "Witness" });
    await window.firefly.run({ op: "save" });
  });
  await page.close();
  const options = "scene.ffscene -o native.png --camera Witness --size 400x300 --samples 5";
  execFileSync(FIREFLY, ["render", ...options.split(" ")], { cwd: server.workspace });
  return keep("native", fs.readFileSync(path.join(server.workspace, "native.png")));
}

/** Only the viewport has the compass, in its top right corner. */
const isScene = (x: number, y: number) => x < 300 || y >= 100;

/** The tolerance that docs/rendering.md states, in steps of 255. */
function expectAgreement(names: string, a: Picture, b: Picture): void {
  const differences = a.differences(b, isScene);
  const mean = differences.reduce((sum, value) => sum + value) / differences.length;
  const percentile99 = differences[Math.floor(0.99 * differences.length)];
  console.log(`${names}: mean ${mean.toFixed(2)}, 99th percentile ${percentile99}`);
  expect.soft(mean, names).toBeLessThanOrEqual(0.5);
  expect.soft(percentile99, names).toBeLessThanOrEqual(10);
}

function prepare(server: Server, files: Record<string, string>, args: string): void {
  fs.mkdirSync(server.workspace, { recursive: true });
  for (const [name, text] of Object.entries(files))
    fs.writeFileSync(path.join(server.workspace, name), text);
  execFileSync(FIREFLY, args.split(" "), { cwd: server.workspace });
}

test("Chromium, Firefox and the native program agree on the example", async ({
  page,
  idleServer: server,
}) => {
  test.slow();
  const script = fs.readFileSync(path.join(ROOT, "examples/welcome.jsonl"), "utf8");
  prepare(server, { "script.jsonl": script }, "run script.jsonl --scene scene.ffscene");
  await server.start();

  const firefox = await withFirefox(async (tab) => {
    await tab.goto(server.url);
    return pictureOf("firefox", await tab.evaluate(photograph));
  });
  const complaints: string[] = [];
  page.on(
    "console",
    (message) => /GL_|WebGL:/.test(message.text()) && complaints.push(message.text()),
  );
  await page.goto(server.url);
  const chromium = pictureOf("chromium", await page.evaluate(photograph));
  const native = await renderNatively(page, server);

  expect(native.at(200, 170)).not.toEqual(native.at(0, 0));
  expectAgreement("Chromium and native", chromium, native);
  expectAgreement("Firefox and native", firefox, native);
  expectAgreement("Chromium and Firefox", chromium, firefox);
  expect(complaints.filter((text) => !text.includes("Performance"))).toEqual([]);
});

test("distinct meshes share a call, and look as they do drawn one by one", async ({
  page,
  idleServer: server,
}) => {
  // A wall of 1,200 squares that lean differently, each an object: more than one call may gather.
  const objects = Array.from({ length: 1200 }, (_, i) => {
    const [x, y, lean] = [i % 40, Math.floor(i / 40), (i * 0.37) % 1];
    const corners = [
      `${x} ${y} 0`,
      `${x + 1} ${y} 0`,
      `${x + 1} ${y + 1} ${lean}`,
      `${x} ${y + 1} ${lean}`,
    ];
    return `o T${i}\nv ${corners.join("\nv ")}\nf -4 -3 -2 -1\n`;
  });
  prepare(server, { "wall.obj": objects.join("") }, "convert wall.obj scene.ffscene");
  await server.start();
  await page.goto(server.url);
  const shot = await page.evaluate(photograph);
  expect([shot.draw_calls, shot.triangles]).toEqual([2, 2400]);

  // Two rasterisers may cover an edge differently, so only the insides of squares are compared.
  const native = await renderNatively(page, server);
  const isInside = (x: number, y: number) => {
    const colour = String(native.at(x, y));
    const around = [-1, 1].flatMap((step) => [native.at(x + step, y), native.at(x, y + step)]);
    return (
      colour !== String(native.at(0, y)) &&
      around.every((other) => other.every((value, i) => Math.abs(value - native.at(x, y)[i]) <= 1))
    );
  };
  const differences = pictureOf("chromium", shot).differences(
    native,
    (x, y) => isScene(x, y) && isInside(x, y),
  );
  expect(differences.length).toBeGreaterThan(1200);
  expect(differences[differences.length - 1]).toBeLessThanOrEqual(3);
});
