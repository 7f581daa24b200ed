// What has shear, and what is exported, looks the same in both renderers.
import fs from "node:fs";
import path from "node:path";
import type { Picture } from "../support/picture";
import { ROOT } from "../support/server";
import { expect, test, type Program } from "./program";

function render(firefly: Program, file: string, options: string): Picture {
  firefly.succeed(`render ${file} -o out.png --size 96x64 --samples 4 ${options}`);
  return firefly.picture("out.png");
}

/** In steps of 255. */
function meanDifference(a: Picture, b: Picture): number {
  const differences = a.differences(b, () => true);
  return differences.reduce((sum, value) => sum + value) / differences.length;
}

for (const engine of ["raster", "trace"]) {
  test(`${engine} draws a turned cone alike under a slab, and after export`, ({ firefly }) => {
    const picture = (file: string) => render(firefly, file, `--camera Eye --engine ${engine}`);
    firefly.run(
      "s.ffscene",
      { op: "add", shape: "cube", name: "Slab", scale: [2, 0.1, 1] },
      { op: "add", shape: "cone", name: "Cone", position: [0, 0.8, 0], angles: [20, 30, 45] },
      { op: "add", shape: "directional_light", angles: [-60, 30, 0] },
      { op: "add", shape: "camera", name: "Eye", position: [0, 1, 2.5], angles: [-10, 0, 0] },
    );
    const before = picture("s.ffscene");

    firefly.run("s.ffscene", { op: "parent", target: "Cone", parent: "Slab" });
    firefly.succeed("convert s.ffscene s.glb");
    expect(meanDifference(picture("s.ffscene"), before)).toBeLessThan(0.1);
    expect(meanDifference(picture("s.glb"), before)).toBeLessThan(0.1);

    firefly.run("s.ffscene", { op: "reset", target: "Cone", field: "transform.shear" });
    expect(meanDifference(picture("s.ffscene"), before)).toBeGreaterThan(2);
  });
}

test("the example's lamps shine as before after a GLB export, which names the sky", ({
  firefly,
}) => {
  const script = fs.readFileSync(path.join(ROOT, "examples/welcome.jsonl"), "utf8");
  firefly.succeed("run - --scene room.ffscene", script);
  expect(firefly.succeed("convert room.ffscene room.glb").stderr).toContain("the sky");

  const environment = firefly.run("room.ffscene", { op: "get", field: "environment" })[0];
  firefly.run(
    "again.ffscene",
    { op: "import", file: "room.glb" },
    { op: "set", field: "environment", value: environment },
  );
  const picture = (file: string) => render(firefly, file, "--camera Camera");
  expect(meanDifference(picture("again.ffscene"), picture("room.ffscene"))).toBeLessThan(0.5);
});
