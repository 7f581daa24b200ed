// An exported animation passes Khronos's validator, and three.js poses it as Firefly does.
import fs from "node:fs";
import path from "node:path";
import { CUBE, expect, test, type Program } from "../cli/program";
import { loadable, PUBLIC_MODELS, PUPPET, threePose, validationErrors } from "../support/gltf";

const set = (target: string, field: string, value: unknown) => ({
  op: "set",
  target,
  field,
  value,
});
const key = (target: string, field: string, time: number, value: unknown, easing?: string) => ({
  op: "key",
  target,
  field,
  time,
  value,
  easing,
});
const puppet = (clip: string) => [
  { op: "import", file: PUPPET },
  set("puppet", "animation.clip", clip),
];

function expectSamePose(actual, expected, what: string, tolerance = 1e-3) {
  const corners = ({ bounds }): number[] => [...bounds.min, ...bounds.max];
  const size = Math.max(...corners(expected).map(Math.abs));
  const misses = corners(actual).map((value, i) => Math.abs(value - corners(expected)[i]) / size);
  expect(Math.max(...misses), `${what}: ${corners(actual)} and ${corners(expected)}`).toBeLessThan(
    tolerance,
  );
  expect(Math.abs(actual.surface_area - expected.surface_area), what).toBeLessThanOrEqual(
    2 * tolerance * expected.surface_area,
  );
}

const infoAt = (firefly: Program, file: string, clip: number, seconds: number) =>
  JSON.parse(
    firefly.succeed(["info", file, "--json", "--clip", `${clip}`, "--at", `${seconds}`]).stdout,
  );

async function expectClipsSurvive(firefly: Program, model: string) {
  const out = firefly.path("out.glb");
  firefly.succeed(["convert", model, out]);
  expect(await validationErrors(out), model).toEqual([]);
  const { clips } = firefly.info(model);
  expect(firefly.info(out).clips, model).toEqual(clips);
  for (const [clip, { duration }] of clips.slice(0, 4).entries()) {
    const [seconds, what] = [0.37 * duration, `${model}, clip ${clip}`];
    const expected = infoAt(firefly, model, clip, seconds);
    expectSamePose(infoAt(firefly, out, clip, seconds), expected, what, 1e-5);
    // three.js reads only the first four weights of a vertex.
    if (!firefly.read("out.glb").includes("JOINTS_1"))
      expectSamePose(await threePose(out, clip, seconds), expected, `${what}, in three.js`);
  }
}

test("a model's clips survive an export", async ({ firefly }) => {
  await expectClipsSurvive(firefly, PUPPET);
  expect(firefly.read("out.glb").toString()).toMatch(/"targetNames":\["Fat","Tall"\].*/);
  expect(firefly.read("out.glb").toString()).toMatch(
    /materials.\d.pbrMetallicRoughness.baseColorFactor/,
  );
});

test("and so do those of the public models", async ({ firefly }) => {
  const manifest = path.join(PUBLIC_MODELS, "animated.json");
  test.skip(!fs.existsSync(manifest), `there is no ${manifest}`);
  for (const model of loadable(manifest)) await expectClipsSurvive(firefly, model);
});

const scenes: Record<string, object[]> = {
  "keys with each easing": [
    CUBE,
    ...["linear", "step", "ease_in", "ease_out", "ease", "smooth", "smooth"].map((easing, i) =>
      key("Cube", "transform.position", 0.4 * i, [i, i % 2, -i * i], easing),
    ),
  ],
  "two full turns": [
    { ...CUBE, scale: [3, 1, 2] },
    key("Cube", "transform.angles", 0, [0, 0, 0]),
    key("Cube", "transform.angles", 2.4, [40, 720, 0]),
  ],
  "a sheared object that moves": [
    { ...CUBE, shear: [0.5, 0, 0.2] },
    key("Cube", "transform.scale", 0, [1, 1, 1]),
    key("Cube", "transform.scale", 2, [1, 3, 2]),
    key("Cube", "transform.angles", 0, [0, 0, 0]),
    key("Cube", "transform.angles", 2.4, [0, 0, 80]),
  ],
  "instances at their own speeds": [
    ...puppet("Bend"),
    { op: "duplicate", target: "puppet" },
    set("puppet 2", "transform.position", [0, 0, 3]),
    set("puppet 2", "transform.angles", [0, 140, 0]),
    set("puppet 2", "animation.speed", 0.4),
    { op: "duplicate", target: "puppet" },
    set("puppet 3", "animation.clip", "Puff"),
    set("puppet 3", "animation.start", 0.5),
    set("puppet 3", "animation.loop", false),
  ],
  "a walk with a cross-fade": [
    ...puppet("Bend"),
    key("puppet", "animation.clip", 0, "Bend"),
    key("puppet", "animation.clip", 0.6, "Hop"),
    key("puppet", "transform.position", 0, [0, 0, 0]),
    key("puppet", "transform.position", 2.4, [0, 0, 5]),
  ],
  "a keyed joint and morph weight": [
    { op: "import", file: PUPPET },
    set("Hip", "transform.angles", [20, 0, 0]),
    set("Body", "mesh.weights.Fat", 0.5),
    key("Knee", "transform.angles", 0, [0, 0, 0]),
    key("Knee", "transform.angles", 2.4, [0, 0, 70]),
    key("Body", "mesh.weights.Tall", 0, 0),
    key("Body", "mesh.weights.Tall", 2, 1),
  ],
  "a skin under a mirror": [
    ...puppet("Bend"),
    set("puppet", "transform.scale", [-2, 1, 1]),
    set("puppet", "animation.speed", 0.3),
  ],
  "a prefab's own clip": [
    { ...CUBE, name: "Door" },
    { ...CUBE, name: "Knob", parent: "Door", position: [1, 0, 0] },
    { op: "prefab.create", target: "Door", name: "Door" },
    { op: "prefab.edit", prefab: "Door" },
    key("Knob", "transform.position", 0, [1, 0, 0]),
    key("Knob", "transform.position", 2.4, [1, 2, 0]),
    key("Door", "transform.angles", 0, [0, 0, 0]),
    key("Door", "transform.angles", 2.4, [0, 90, 0]),
    { op: "prefab.close" },
    { op: "prefab.place", prefab: "Door", position: [0, 0, 4], angles: [0, 0, 30] },
  ],
};

for (const [name, commands] of Object.entries(scenes))
  test(`a scene's export plays the same: ${name}`, async ({ firefly }) => {
    const times = [0.1, 0.7, 1.3, 1.9];
    const looks = times.flatMap((seconds) => [{ op: "time", seconds }, { op: "info" }]);
    firefly.run("s.ffscene", ...commands, { op: "set", field: "timeline.end", value: 2.4 });
    const shown = firefly.run("s.ffscene", ...looks).filter((_, i) => i % 2);
    expect(new Set(shown.map((info) => JSON.stringify(info))).size).toBeGreaterThan(2);

    const out = firefly.path("s.glb");
    firefly.succeed(["convert", "s.ffscene", out]);
    expect(await validationErrors(out)).toEqual([]);
    for (const [i, seconds] of times.entries()) {
      expectSamePose(infoAt(firefly, out, 0, seconds), shown[i], `at ${seconds} s`);
      expectSamePose(await threePose(out, 0, seconds), shown[i], `at ${seconds} s, in three.js`);
    }
  });

test("what a file cannot say of a skinned mesh's own object is named", ({ firefly }) => {
  const [before] = firefly
    .run(
      "s.ffscene",
      { op: "import", file: PUPPET },
      set("Body", "transform.position", [0, 1, 2]),
      { op: "info" },
    )
    .slice(-1);
  expect(firefly.succeed("convert s.ffscene s.glb").stderr).toContain(
    '"Body" was moved apart from its joints',
  );
  expectSamePose(firefly.info("s.glb"), before, "at rest", 1e-5);
  firefly.run("s.ffscene", key("Body", "transform.position", 1, [1, 0, 0]));
  expect(firefly.succeed("convert s.ffscene s.glb").stderr).toContain(
    'only its joints move "Body"',
  );
});

test("lights, cameras and materials are exported with pointers", async ({ firefly }) => {
  const ramp = (target: string, field: string, from: unknown, to: unknown) => [
    key(target, field, 0, from),
    key(target, field, 2, to),
  ];
  firefly.run(
    "a/s.ffscene",
    { op: "material.create", name: "Paint" },
    { ...CUBE, material: "Paint" },
    { op: "add", shape: "spot_light", name: "Lamp" },
    { op: "add", shape: "camera", name: "Eye" },
    ...ramp("Paint", "material.roughness", 0, 1),
    ...ramp("Lamp", "light.intensity", 10, 30),
    ...ramp("Eye", "camera.fov", 20, 60),
  );
  firefly.succeed("convert a/s.ffscene s.glb");
  expect(await validationErrors(firefly.path("s.glb"))).toEqual([]);
  const [roughness, intensity, fov] = firefly
    .run(
      "back/t.ffscene",
      { op: "import", file: "s.glb" },
      set("s", "animation.clip", "Main"),
      { op: "time", seconds: 1 },
      { op: "get", target: "Paint", field: "material.roughness" },
      { op: "get", target: "Lamp", field: "light.intensity" },
      { op: "get", target: "Eye", field: "camera.fov" },
    )
    .slice(3);
  expect([roughness, intensity, fov]).toEqual(
    [0.5, 20, 40].map((value) => expect.closeTo(value, 3)),
  );
});
