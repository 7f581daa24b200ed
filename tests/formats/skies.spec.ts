// The public EXR skies, in both hosts, against the means that two other readers gave.
import fs from "node:fs";
import path from "node:path";
import { test as cli } from "../cli/program";
import { PUBLIC_MODELS } from "../support/gltf";
import { expect, test } from "./site";

const list = path.join(PUBLIC_MODELS, "env/SOURCES.json");
const skies = () => JSON.parse(fs.readFileSync(list, "utf8")).filter((sky) => sky.mean_rgb);

test("the page decodes them", async ({ page }) => {
  test.skip(!fs.existsSync(list), `there is no ${list}`);
  for (const sky of skies()) {
    const means = await page.evaluate(
      async (text) => {
        const file = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
        const values = new Float32Array((await jobs.decodeImage(file, 9)).data.buffer);
        const sums = [0, 0, 0];
        values.forEach((value, i) => (sums[i % 3] += (3 * value) / values.length));
        return sums;
      },
      fs.readFileSync(path.join(PUBLIC_MODELS, sky.file), "base64"),
    );
    for (const [i, mean] of means.entries()) expect(mean, sky.file).toBeCloseTo(sky.mean_rgb[i], 2);
  }
});

cli("the program lights with them", ({ firefly }) => {
  cli.skip(!fs.existsSync(list), `there is no ${list}`);
  firefly.run("s.ffscene", { op: "add", shape: "sphere" });
  for (const sky of skies()) {
    const file = path.join(PUBLIC_MODELS, sky.file);
    firefly.succeed([
      "render",
      "s.ffscene",
      "-o",
      "o.png",
      "--size",
      "32x32",
      "--environment",
      file,
    ]);
    expect(Math.min(...firefly.picture("o.png").at(16, 13))).toBeGreaterThan(40);
  }
});
