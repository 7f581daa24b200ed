// Whatever loads must export to glTF that Khronos's validator passes, and come back the same.
import fs from "node:fs";
import path from "node:path";
import { expect, test, type Program } from "../cli/program";
import { loadable, PUBLIC_MODELS, validationErrors } from "../support/gltf";
import { ROOT } from "../support/server";

const FIXTURES = path.join(ROOT, "tests/fixtures");

async function expectRoundTrips(
  firefly: Program,
  models: string[],
  extensions: string[],
): Promise<void> {
  expect(models.length).toBeGreaterThan(0);
  for (const model of models) {
    const before = firefly.info(model);
    const corners = ({ bounds }) => [...bounds.min, ...bounds.max];
    const tolerance = 1e-5 * Math.max(...corners(before).map(Math.abs));
    for (const extension of extensions) {
      const out = firefly.path(`out.${extension}`);
      const what = `${model} as ${extension}`;
      firefly.succeed(["convert", model, out]);
      if (extension !== "obj") expect(await validationErrors(out), what).toEqual([]);
      const after = firefly.info(out);
      expect(after.triangles, what).toBe(before.triangles);
      expect(after.warnings, what).toEqual([]);
      const moves = corners(after).map((value, i) => Math.abs(value - corners(before)[i]));
      expect(Math.max(...moves), what).toBeLessThanOrEqual(tolerance);
    }
  }
}

test("our fixtures export cleanly", ({ firefly }) => {
  const features = ["everything.obj", "everything.glb", "draco.glb", "meshopt.glb"];
  const models = features.map((name) => path.join(FIXTURES, "features", name));
  models.push(...loadable(path.join(FIXTURES, "cases/manifest.json")));
  return expectRoundTrips(firefly, models, ["glb", "gltf", "obj"]);
});

test("a scene with shear and a soft light exports cleanly", ({ firefly }) => {
  firefly.run(
    "s.ffscene",
    { op: "add", shape: "cube", name: "Ramp", scale: [2, -1, 1], shear: [1, 0.5, -0.3] },
    { op: "add", shape: "cone", parent: "Ramp", angles: [20, 30, 45], shear: [0, 0, 2] },
    { op: "add", shape: "point_light", parent: "Ramp" },
    { op: "set", field: "light.radius", value: 0.3 },
  );
  return expectRoundTrips(firefly, ["s.ffscene"], ["glb", "gltf", "obj"]);
});

test("the public models export cleanly", ({ firefly }) => {
  test.skip(!fs.existsSync(PUBLIC_MODELS), `there is no ${PUBLIC_MODELS}`);
  test.slow();
  const manifests = ["manifest.json", "compressed.json"];
  return expectRoundTrips(
    firefly,
    manifests.flatMap((name) => loadable(path.join(PUBLIC_MODELS, name))),
    ["glb"],
  );
});
