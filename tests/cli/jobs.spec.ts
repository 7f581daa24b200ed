// The examples of the four jobs, each taken to its result.
import fs from "node:fs";
import path from "node:path";
import { validationErrors } from "../support/gltf";
import { ROOT } from "../support/server";
import { expect, test, type Program } from "./program";

const begin = (firefly: Program, job: string) =>
  firefly.succeed(["run", path.join(ROOT, `examples/jobs/${job}.jsonl`), "--scene", "w/s.ffscene"]);

const gltfOf = (firefly: Program, name: string) => {
  const file = fs.readFileSync(firefly.path(name));
  return JSON.parse(file.toString("utf8", 20, 20 + file.readUInt32LE(12)));
};

test("the product shot has a transparent picture of each colourway", ({ firefly }) => {
  begin(firefly, "product-shot");
  firefly.succeed("render w/s.ffscene -o p.png --each-variant --size 64x48 --samples 1");
  const [moss, rust, navy] = ["Moss", "Rust", "Navy"].map((name) => {
    const picture = firefly.picture(`p-${name}.png`);
    expect(picture.at(0, 0)[3]).toBe(0);
    const colour = picture.at(32, 24).slice(0, 3);
    return colour.indexOf(Math.max(...colour));
  });
  expect([rust, moss, navy]).toEqual([0, 1, 2]);
  firefly.succeed("convert w/s.ffscene p.html");
  expect(firefly.read("p.html").includes(' variant="Navy"')).toBe(true);
});

test("a turn lasts as long as the Timeline's range, if that is set", ({ firefly }) => {
  const replies = firefly.run(
    "s.ffscene",
    { op: "add", shape: "cube" },
    { op: "set", field: "timeline", value: { end: 2, fps: 10 } },
    { op: "render.state" },
    { op: "animate.turn" },
    { op: "keys" },
  );
  expect(replies[2].video).toMatchObject({ frames: 20, is_turntable: true });
  expect(Math.max(...replies[4].map(({ time }) => time))).toBe(2);
});

test("a built-in material keeps both sides of what had both", ({ firefly }) => {
  const sides = { op: "get", field: "material.double_sided" };
  const wear = (preset: string) => [{ op: "material.create", preset, assign: true }, sides];
  const presets = ["velvet", "paper", "velvet", "glass"];
  const replies = firefly.run("s.ffscene", { op: "add", shape: "plane" }, ...presets.flatMap(wear));
  expect([2, 4, 6, 8].map((i) => replies[i])).toEqual([false, true, true, false]);
});

test("the interior's page advises baked light only where it lacks that", ({ firefly }) => {
  begin(firefly, "interior");
  expect(firefly.succeed("convert w/s.ffscene a.html").stderr).not.toContain("Baked Light");
  firefly.run("w/s.ffscene", { op: "set", field: "environment.quality", value: "refined" });
  expect(firefly.succeed("convert w/s.ffscene a.html").stderr).toContain("Baked Light");
});

test("the sun casts no shadows on a plan", ({ firefly }) => {
  const sunny = { op: "set", field: "environment", value: { sky: "daylight", hour: 16 } };
  firefly.run("s.ffscene", { op: "room", size: [4, 2.5, 4] }, sunny, { op: "plan" });
  firefly.succeed("render s.ffscene -o p.png --size 100x100");
  const picture = firefly.picture("p.png");
  const reds = [28, 50, 72].flatMap((x) => [28, 50, 72].map((y) => picture.at(x, y)[0]));
  expect(Math.max(...reds) - Math.min(...reds)).toBeLessThan(20);
});

test("the level is one small GLB with its clips and properties", async ({ firefly }) => {
  begin(firefly, "game-level");
  firefly.succeed("convert w/s.ffscene level.glb --preset game");
  expect(await validationErrors(firefly.path("level.glb"))).toEqual([]);
  expect(fs.statSync(firefly.path("level.glb")).size).toBeLessThan(200_000);
  const { animations, nodes, extensionsRequired } = gltfOf(firefly, "level.glb");
  expect(extensionsRequired).toBeUndefined();
  expect(animations.map(({ name }) => name).sort()).toEqual(["Patrol", "Spin"]);
  expect(nodes.filter(({ extras }) => extras?.breakable)).toHaveLength(3);
});

test("the spoilt model comes out upright, to size and small, with its property", ({ firefly }) => {
  begin(firefly, "asset-repair");
  firefly.run(
    "w/s.ffscene",
    { op: "import", file: "Spoilt.glb" },
    { op: "model.settings", units: "mm", up: "z", origin: "base" },
    { op: "simplify", triangles: 3000 },
    { op: "transform.apply" },
    { op: "export", file: "Mended.glb", preset: "game" },
  );
  const { bounds, triangles } = firefly.info("Mended.glb");
  const near = (values: number[]) => values.map((value) => expect.closeTo(value, 2));
  expect(bounds).toEqual({ min: near([-0.18, 0, -0.18]), max: near([0.18, 1.04, 0.18]) });
  expect(triangles).toBeLessThanOrEqual(3000);
  expect(JSON.stringify(gltfOf(firefly, "Mended.glb").nodes)).toContain('"part":"B-100"');
});
