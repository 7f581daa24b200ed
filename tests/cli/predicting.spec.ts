// What brings the rasteriser's picture near the tracer's: baked light, occlusion, depth of field,
// and the sky and the bloom that they share.
import { execFileSync } from "node:child_process";
import path from "node:path";
import type { Picture } from "../support/picture";
import { ROOT } from "../support/server";
import { expect, test, type Program } from "./program";

const set = (field: string, value: unknown, target?: string) => ({
  op: "set",
  target,
  field,
  value,
});
const cube = (position: number[], scale: number[], more = {}) => ({
  op: "add",
  shape: "cube",
  position,
  scale,
  ...more,
});
const glow = (target: string, strength: number) => ({
  op: "material.create",
  target,
  values: { base_color: [0, 0, 0], specular: 0, emissive: [1, 1, 1], emissive_strength: strength },
});
const FROM_ABOVE = [
  { op: "add", shape: "camera", name: "Eye", position: [0, 9, 0], angles: [-90, 0, 0] },
  set("camera", { projection: "orthographic", height: 4 }, "Eye"),
];

function shoot(firefly: Program, options: string, file = "s.ffscene"): Picture {
  const size = options.includes("--size") ? "" : "--size 64x64";
  firefly.succeed(`render ${file} -o o.png --tonemap none ${size} ${options}`);
  return firefly.picture("o.png");
}

test("baked light brings a room and the example within their stated errors", ({ firefly }) => {
  execFileSync(path.join(ROOT, "bench/make-models"), [firefly.folder, "room.glb"]);
  firefly.succeed(["run", path.join(ROOT, "examples/welcome.jsonl"), "--scene", "s.ffscene"]);
  for (const [file, sky, most] of [
    ["room.glb", "--environment none", 0.06],
    ["s.ffscene", "", 0.04],
  ] as const) {
    const [traced, plain, baked] = ["--engine trace --samples 96", "", "--bake"].map((how) =>
      shoot(firefly, `--size 192x192 ${sky} ${how}`, file),
    );
    expect(baked.rootMeanSquareError(traced), file).toBeLessThan(most);
    expect(plain.rootMeanSquareError(traced), file).toBeGreaterThan(1.5 * most);
  }
});

test("baked light does not pass a slanting wall of 10 cm, wherever that stands", ({ firefly }) => {
  const shell = [-1, 1].flatMap((side) => [
    cube([0, 1.25 + 1.3 * side, 0], [8.2, 0.1, 4.2]),
    cube([0, 1.25, 2.05 * side], [8.2, 2.5, 0.1]),
    cube([4.05 * side, 1.25, 0], [0.1, 2.5, 4]),
  ]);
  firefly.run(
    "s.ffscene",
    { op: "material.create", name: "Grey", values: { base_color: [0.4, 0.4, 0.4] } },
    ...shell.map((wall) => ({ ...wall, material: "Grey" })),
    cube([0, 1.25, 0], [0.1, 2.6, 4.2], { name: "Wall", angles: [0, 12, 0] }),
    { op: "add", shape: "sphere", name: "Lamp", position: [-1.2, 1, 0] },
    glow("Lamp", 20),
    { op: "add", shape: "camera", name: "Dark", position: [3.8, 1.2, 1.5], angles: [0, 65, 0] },
    { op: "add", shape: "camera", name: "Lit", position: [-3.8, 1.2, 1.5], angles: [0, -65, 0] },
  );
  const black = shoot(firefly, "--camera Dark --environment none");
  expect(shoot(firefly, "--camera Lit --bake").at(32, 10)[0]).toBeGreaterThan(150);
  for (const x of [0, 0.13]) {
    firefly.run("s.ffscene", set("transform.position", [x, 1.25, 0], "Wall"));
    const leak = shoot(firefly, "--camera Dark --bake").differences(black, () => true);
    expect(leak.at(-1), `at ${x}`).toBeLessThan(4);
  }
});

test("a baked mirror shows the walls of its room", ({ firefly }) => {
  execFileSync(path.join(ROOT, "bench/make-models"), [firefly.folder, "room.glb"]);
  firefly.run(
    "s.ffscene",
    { op: "import", file: "room.glb" },
    { op: "material.create", target: "Gold", values: { metallic: 1, roughness: 0.05 } },
    set("environment", { sky: "none", quality: "baked" }),
  );
  const picture = shoot(firefly, "--size 192x192 --samples 2");
  const [left, right] = [picture.at(110, 130), picture.at(155, 130)];
  expect(left[0]).toBeGreaterThan(left[1] + 30);
  expect(right[1]).toBeGreaterThan(right[0] + 20);
});

test("refined light shades the floor under a roof, and leaves the open floor and old scenes alone", ({
  firefly,
}) => {
  firefly.run(
    "s.ffscene",
    { op: "material.create", name: "Grey", values: { base_color: [0.4, 0.4, 0.4] } },
    { op: "add", shape: "plane", scale: [40, 1, 40], material: "Grey" },
    cube([0, 2, 0], [5, 0.4, 5], { material: "Grey" }),
    // It looks down from under the roof, which is in no picture.
    { op: "add", shape: "camera", name: "Eye", position: [6, 1, 0], angles: [-90, 0, 0] },
    set("camera", { projection: "orthographic", height: 16 }, "Eye"),
  );
  const [under, open] = [8, 60];
  const plain = shoot(firefly, "--exposure -1");
  expect(plain.at(under, 32)).toEqual(plain.at(open, 32));
  firefly.run("s.ffscene", set("environment.quality", "refined"));
  const refined = shoot(firefly, "--exposure -1");
  const traced = shoot(firefly, "--exposure -1 --engine trace");
  expect(refined.at(under, 32)[1]).toBeLessThan(plain.at(under, 32)[1] - 30);
  expect(Math.abs(refined.at(under, 32)[1] - traced.at(under, 32)[1])).toBeLessThan(25);
  expect(refined.at(open, 32)[1]).toBeGreaterThan(plain.at(open, 32)[1] - 4);
});

test("refined light blurs what is out of focus as far as the tracer does", ({ firefly }) => {
  firefly.run(
    "s.ffscene",
    cube([-1, 0.5, -2], [2, 1, 0.001], { name: "Sharp" }),
    cube([-3, -1.5, -6], [6, 3, 0.001], { name: "Far" }),
    glow("Sharp", 1),
    glow("Far", 1),
    { op: "add", shape: "camera", name: "Eye" },
    set("camera", { fov: 45, aperture: 0.3, focus_distance: 2 }, "Eye"),
  );
  const blurred = (picture: Picture, y: number) =>
    Array.from({ length: 64 }, (_, x) => picture.at(x, y)[0]).filter((v) => v > 20 && v < 250)
      .length;
  const options = "--environment none";
  expect(blurred(shoot(firefly, options), 50)).toBe(0);
  firefly.run("s.ffscene", set("environment.quality", "refined"));
  const [raster, traced] = [shoot(firefly, options), shoot(firefly, `${options} --engine trace`)];
  expect(blurred(raster, 14)).toBeLessThan(2);
  expect(blurred(traced, 50)).toBeGreaterThan(10);
  expect(Math.abs(blurred(raster, 50) - blurred(traced, 50))).toBeLessThan(3);
});

test("bloom is the same in both engines, and across a large picture's tiles", ({ firefly }) => {
  firefly.run(
    "s.ffscene",
    ...FROM_ABOVE,
    cube([0.3, 0, 0.5], [0.5, 0.5, 0.5], { name: "Lamp" }),
    glow("Lamp", 9),
  );
  const options = "--environment none --size 128x128";
  expect(shoot(firefly, options).at(60, 80)[0]).toBe(0);
  firefly.run("s.ffscene", set("environment.bloom", 0.5));
  const [raster, traced] = [shoot(firefly, options), shoot(firefly, `${options} --engine trace`)];
  expect(raster.at(60, 80)[0]).toBeGreaterThan(60);
  expect(raster.rootMeanSquareError(traced)).toBeLessThan(0.015);
  const wide = shoot(firefly, "--environment none --size 2304x640 --samples 1");
  expect(Math.abs(wide.at(1152 - 18, 402)[0] - raster.at(60, 80)[0])).toBeLessThan(15);
});

for (const engine of ["raster", "trace"])
  test(`daylight's shadows go round with the hour, and night is dark (${engine})`, ({
    firefly,
  }) => {
    firefly.run(
      "s.ffscene",
      ...FROM_ABOVE,
      { op: "add", shape: "plane", scale: [9, 1, 9] },
      cube([0, 0.75, 0], [0.6, 1.5, 0.6]),
      set("environment", { sky: "daylight", month: 3, latitude: 45 }),
    );
    const sides = { west: [20, 27], north: [32, 20], east: [44, 27], south: [32, 44] };
    const shaded = (hour: number, options = "") => {
      firefly.run("s.ffscene", set("environment.hour", hour));
      const picture = shoot(firefly, `--engine ${engine} --exposure -1 ${options}`);
      const values = Object.entries(sides).map(([side, [x, y]]) => ({
        side,
        value: picture.at(x, y)[0],
      }));
      const most = Math.max(...values.map(({ value }) => value));
      return most < 20
        ? ["all"]
        : values.filter(({ value }) => value < 0.8 * most).map(({ side }) => side);
    };
    expect([8, 12, 16, 23].map((hour) => shaded(hour))).toEqual([
      ["west"],
      ["north"],
      ["east"],
      ["all"],
    ]);
    expect(shaded(12, "--environment none")).toEqual(["all"]);
  });

test("refined light does not leave a built room dark inside", ({ firefly }) => {
  firefly.run(
    "s.ffscene",
    { op: "room" },
    { op: "delete", target: "Ceiling Lamp" },
    { op: "add", shape: "camera", position: [0, 1.2, 0] },
  );
  const plain = shoot(firefly, "").at(32, 32)[1];
  firefly.run("s.ffscene", set("environment.quality", "refined"));
  expect(plain).toBeGreaterThan(100);
  expect(shoot(firefly, "").at(32, 32)[1]).toBeGreaterThan(plain - 10);
});

test("machines that share a video's frames give them all one exposure", ({ firefly }) => {
  const key = (time: number, value: number) => ({
    op: "key",
    field: "light.intensity",
    time,
    value,
  });
  firefly.run(
    "s.ffscene",
    cube([0, 0, 0], [1, 1, 1]),
    { op: "add", shape: "point_light", position: [1, 2, 2] },
    key(0, 5),
    key(1, 200),
  );
  const render = "render s.ffscene --size 32x32 --exposure auto --fps 2";
  const [, whole] = firefly.succeed(`${render} -o a.png`).stdout.trim().split("\n");
  const shared = firefly.succeed(`${render} -o b.png --part 2/2`).stdout.trim();
  expect(firefly.read(shared)).toEqual(firefly.read(whole));
});
