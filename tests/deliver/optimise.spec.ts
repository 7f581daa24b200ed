// `firefly convert` with the options that make a model smaller.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { CUBE, expect, test, type Program } from "../cli/program";
import {
  gltfJson,
  loadable,
  PUBLIC_MODELS,
  PUPPET,
  threePose,
  validationErrors,
} from "../support/gltf";

const BALL = { op: "add", shape: "sphere", name: "Ball" };

function expectNear(actual, expected, share: number, what: string) {
  const { min, max } = expected.bounds;
  const size = Math.hypot(...max.map((high, i) => high - min[i]));
  for (const end of ["min", "max"])
    for (const axis of [0, 1, 2])
      expect(
        Math.abs(actual.bounds[end][axis] - expected.bounds[end][axis]),
        what,
      ).toBeLessThanOrEqual(share * size);
  expect(Math.abs(actual.surface_area - expected.surface_area), what).toBeLessThanOrEqual(
    10 * share * expected.surface_area,
  );
}

const infoAt = (firefly: Program, file: string, clip: number, seconds: number) =>
  JSON.parse(
    firefly.succeed(["info", file, "--json", "--clip", `${clip}`, "--at", `${seconds}`]).stdout,
  );

const namesIn = (json, list: string) => new Set(json[list]?.map(({ name }) => name));

/** It is valid, keeps what has a name, and looks the same to Firefly and to three.js. */
async function expectSound(firefly: Program, model: string, compress: string) {
  const what = `${path.basename(model)} with ${compress}`;
  firefly.succeed(["convert", model, "plain.glb"]);
  firefly.succeed(["convert", model, "small.glb", "--compress", compress]);
  const [plain, small] = [firefly.path("plain.glb"), firefly.path("small.glb")];
  expect(await validationErrors(small), what).toEqual(await validationErrors(plain));
  for (const list of ["materials", "animations"])
    expect(namesIn(gltfJson(small), list), what).toEqual(namesIn(gltfJson(plain), list));

  const [before, after] = [firefly.info(plain), firefly.info(small)];
  expect([after.objects, after.variants], what).toEqual([before.objects, before.variants]);
  expect(after.clips, what).toEqual(
    before.clips.map(({ name, duration }) => ({ name, duration: expect.closeTo(duration, 4) })),
  );
  if (!before.triangles) return;
  expectNear(after, before, 2e-3, what);
  const seconds = 0.4 * (before.clips[0]?.duration ?? 0);
  if (seconds)
    expectNear(infoAt(firefly, small, 0, seconds), infoAt(firefly, plain, 0, seconds), 4e-3, what);
  if (!gltfJson(small).extensionsRequired?.includes("KHR_texture_basisu"))
    expectNear(
      await threePose(small, 0, seconds),
      await threePose(plain, 0, seconds),
      4e-3,
      `${what}, in three.js`,
    );
}

for (const compress of ["meshopt", "draco"]) {
  test(`${compress} keeps skins, morph targets, variants and instances`, async ({ firefly }) => {
    const features = path.dirname(PUPPET);
    for (const name of fs.readdirSync(features).filter((name) => /\.(gltf|glb)$/.test(name)))
      await expectSound(firefly, path.join(features, name), compress);
  });

  test(`${compress} keeps the public models`, async ({ firefly }) => {
    test.skip(!fs.existsSync(PUBLIC_MODELS), "the public models are not here");
    const all = ["manifest", "animated", "materials"].flatMap((name) =>
      loadable(path.join(PUBLIC_MODELS, `${name}.json`)),
    );
    const chosen = process.env.FIREFLY_ALL_MODELS
      ? all
      : all.filter((file) => /Fox|Shoe|instancing|MorphStress|Robot/.test(file));
    for (const model of chosen) await expectSound(firefly, model, compress);
  });
}

test("a tidy export lists a morph target's vertices only if that is smaller", async ({
  firefly,
}) => {
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const data = Buffer.from(
    new Float32Array([...corners, ...corners.map(() => 1), ...corners.map((_, i) => +(i === 0))])
      .buffer,
  );
  const triangle = {
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [
      {
        primitives: [{ attributes: { POSITION: 0 }, targets: [{ POSITION: 1 }, { POSITION: 2 }] }],
      },
    ],
    accessors: [0, 36, 72].map((byteOffset) => ({
      bufferView: 0,
      byteOffset,
      componentType: 5126,
      count: 3,
      type: "VEC3",
    })),
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length, uri: `data:;base64,${data.toString("base64")}` }],
  };
  fs.writeFileSync(firefly.path("a.gltf"), JSON.stringify(triangle));
  firefly.succeed("convert a.gltf a.glb --preset game");
  expect(await validationErrors(firefly.path("a.glb"))).toEqual([]);
  const { accessors, meshes } = gltfJson(firefly.path("a.glb"));
  const deltas = meshes[0].primitives[0].targets.map(({ POSITION }) => accessors[POSITION]);
  expect(deltas).toMatchObject([{ min: [1, 1, 1] }, { sparse: { count: 1 } }]);
  expect(deltas[0].sparse).toBeUndefined();
});

test("even an unused vertex that overflows a float is refused, and not written", ({ firefly }) => {
  const data = Buffer.concat([
    Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 1e35, 0, 0]).buffer),
    Buffer.from([0, 1, 2, 2, 1, 0]),
  ]);
  const model = {
    asset: { version: "2.0" },
    nodes: [{ scale: [1e6, 1, 1], mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: "VEC3" },
      { bufferView: 0, byteOffset: 48, componentType: 5121, count: 6, type: "SCALAR" },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length, uri: `data:;base64,${data.toString("base64")}` }],
  };
  fs.writeFileSync(firefly.path("a.gltf"), JSON.stringify(model));
  for (const out of ["a.ply", "a.obj"])
    expect(firefly.call(["convert", "a.gltf", out]).stderr, out).toContain("too far away");
});

test("compressing makes a ball a quarter of its size, and a second time changes little", ({
  firefly,
}) => {
  firefly.run("a.ffscene", BALL, { op: "export", file: "plain.glb" });
  for (const compress of ["meshopt", "draco"]) {
    firefly.succeed(`convert plain.glb once.glb --compress ${compress}`);
    firefly.succeed(`convert once.glb twice.glb --compress ${compress}`);
    expect(gzipSync(firefly.read("once.glb")).length).toBeLessThan(
      gzipSync(firefly.read("plain.glb")).length / 4,
    );
    expectNear(firefly.info("twice.glb"), firefly.info("plain.glb"), 2e-4, compress);
  }
});

test("simplifying reaches a ratio or a count, and the dense mesh makes up for the cube", ({
  firefly,
}) => {
  firefly.run("a.ffscene", BALL, { ...CUBE, position: [2, 0, 0] });
  const whole = firefly.info("a.ffscene");
  for (const [options, wanted] of [
    ["--simplify 0.25", whole.triangles / 4],
    ["--triangles 300", 300],
  ] as const) {
    for (const out of ["few.glb", "few.stl"]) {
      expect(firefly.succeed(`convert a.ffscene ${out} ${options}`).stderr).not.toContain(
        "triangles are left",
      );
      const few = firefly.info(out);
      expect(few.triangles).toBeLessThanOrEqual(1.03 * wanted);
      expect(few.triangles).toBeGreaterThan(0.9 * wanted);
      expectNear(few, whole, 0.01, options);
    }
  }
  firefly.succeed("convert a.ffscene faceted.stl");
  firefly.succeed("convert faceted.stl few.glb --simplify 0.25");
  expect(firefly.info("few.glb").triangles).toBeLessThan(0.26 * whole.triangles);
  firefly.run("b.ffscene", BALL, { op: "normals", target: "Ball", way: "flat" });
  firefly.succeed("convert b.ffscene few.glb --simplify 0.25");
  expect(firefly.info("few.glb").triangles).toBeLessThan(0.26 * whole.triangles);
  expect(firefly.succeed("convert a.ffscene few.glb --triangles 2").stderr).toContain(
    "of the triangles are left",
  );
});

test("a simplified model in the scene is exported so, and undo brings it back", ({ firefly }) => {
  const info = { op: "info" };
  const [, whole, , few, , , back] = firefly.run(
    "a.ffscene",
    BALL,
    info,
    { op: "simplify", target: "Ball", triangles: 400 },
    info,
    { op: "export", file: "few.glb" },
    { op: "undo" },
    info,
    { op: "redo" },
  );
  expect(few.triangles).toBeLessThanOrEqual(400);
  expect(few.triangles).toBeGreaterThan(360);
  expect(back.triangles).toBe(whole.triangles);
  expect([firefly.info("few.glb").triangles, firefly.info("a.ffscene").triangles]).toEqual([
    few.triangles,
    few.triangles,
  ]);
});

test("repeats become instances and keep their names, unless they have properties", async ({
  firefly,
}) => {
  const trees = Array.from({ length: 20 }, (_, i) => ({
    op: "add",
    shape: "cone",
    name: `Fir ${3 * i}`,
    position: [i, 0, i % 3],
    angles: [0, 10 * i, 5],
  }));
  firefly.run("a.ffscene", ...trees, { op: "property", target: "Fir 0", name: "old", value: true });
  firefly.succeed("convert a.ffscene wood.glb --preset web");
  const file = firefly.path("wood.glb");
  expect(await validationErrors(file)).toEqual([]);
  expect(gltfJson(file).nodes).toMatchObject([
    { name: "Fir 0", extras: { old: true } },
    { extensions: { EXT_mesh_gpu_instancing: {} } },
  ]);
  expectNear(await threePose(file, 0, 0), firefly.info("a.ffscene"), 5e-4, "in three.js");
  const [, list] = firefly.run("b.ffscene", { op: "import", file: "wood.glb" }, { op: "list" });
  expect(list.map(({ name }) => name)).toEqual(
    expect.arrayContaining(trees.map(({ name }) => name)),
  );
});

test("textures shrink and change format, and one with holes stays a PNG", ({ firefly }) => {
  firefly.run("a.ffscene", BALL);
  firefly.succeed("render a.ffscene -o leaf.png --size 200x100 --engine raster --transparent");
  firefly.write(
    "a.obj",
    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n",
  );
  firefly.write("a.mtl", "newmtl m\nmap_Kd leaf.png\n");
  const images = (options: string) => {
    const { stderr } = firefly.succeed(`convert a.obj out.gltf ${options}`);
    const [{ mimeType, uri }] = JSON.parse(firefly.read("out.gltf").toString()).images;
    return { mimeType, uri, stderr };
  };
  const small = firefly.picture(images("--max-texture 50").uri);
  expect([small.width, small.height, small.at(0, 0)[3], small.at(25, 12)[3]]).toEqual([
    50, 25, 0, 255,
  ]);
  expect(images("--texture-format webp").mimeType).toBe("image/webp");
  expect(images("--texture-format jpeg")).toMatchObject({
    mimeType: "image/png",
    stderr: expect.stringContaining("no transparency"),
  });
  firefly.succeed("render a.ffscene -o leaf.png --size 200x100 --engine raster");
  expect(images("--texture-format jpeg").mimeType).toBe("image/jpeg");
});

test("an option that makes no sense is refused by name, and nothing is written", ({ firefly }) => {
  firefly.run("a.ffscene", CUBE);
  const before = firefly.snapshot();
  for (const [words, cause] of [
    ["a.glb --simplify 2", "simplify"],
    ["a.glb --simplify half", "simplify"],
    ["a.glb --compress zip", "meshopt"],
    ["a.stl --compress draco", "for .glb and .gltf"],
    ["a.obj --texture-format webp", "no WebP"],
    ["a.glb --folder", "only an .html"],
    ["a.glb --title A", "for an .html page"],
    ["b.ffscene --tidy", "takes no options"],
    ["a.html --camera Cube", "is no camera"],
  ])
    expect(firefly.call(`convert a.ffscene ${words}`)).toMatchObject({
      status: expect.any(Number),
      stderr: expect.stringContaining(cause),
    });
  expect(firefly.snapshot()).toEqual(before);
});

test("a USDZ has its layer first, and each file stored at a multiple of 64", ({ firefly }) => {
  firefly.succeed([
    "convert",
    path.join(path.dirname(PUPPET), "../cases/texture-options/model.obj"),
    "a.usdz",
  ]);
  const zip = firefly.read("a.usdz");
  const files: Record<string, string> = {};
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50;) {
    const [size, nameSize] = [zip.readUInt32LE(at + 18), zip.readUInt16LE(at + 26)];
    const start = at + 30 + nameSize + zip.readUInt16LE(at + 28);
    expect([zip.readUInt16LE(at + 8), start % 64]).toEqual([0, 0]);
    files[zip.toString("utf8", at + 30, at + 30 + nameSize)] = zip.toString(
      "utf8",
      start,
      start + size,
    );
    at = start + size;
  }
  expect(Object.keys(files)).toEqual(["model.usda", "textures/1.png", "textures/2.png"]);
  expect(files["model.usda"]).toMatch(/UsdPreviewSurface[^]*@textures\/1.png@/);
});

test("OpenUSD's checker finds no fault in a USDZ", ({ firefly }) => {
  test.skip(!!spawnSync("usdchecker", ["--help"]).error, "OpenUSD's usdchecker is not installed");
  const models = ["everything.gltf", "puppet.gltf", "../cases/texture-options/model.obj"];
  for (const model of models) {
    firefly.succeed(["convert", path.join(path.dirname(PUPPET), model), "a.usdz"]);
    const checked = spawnSync("usdchecker", [firefly.path("a.usdz")], { encoding: "utf8" });
    expect(checked.status, `${model}: ${checked.stdout}`).toBe(0);
  }
});

test("a game's file needs no extension, however its repeats are named", ({ firefly }) => {
  const chairs = Array.from({ length: 20 }, (_, i) => ({
    ...CUBE,
    name: `Chair ${i + 1}`,
    parent: "Chair",
  }));
  firefly.run("a.ffscene", { op: "add", shape: "empty", name: "Chair" }, ...chairs);
  firefly.succeed("convert a.ffscene a.glb --preset game");
  const { nodes, extensionsUsed } = gltfJson(firefly.path("a.glb"));
  expect([nodes.length, extensionsUsed]).toEqual([21, undefined]);
});

test("a small motion far from the origin outlasts compression", ({ firefly }) => {
  const key = (time: number, y: number) => ({
    op: "key",
    field: "transform.position",
    time,
    value: [500, y, 0],
  });
  firefly.run("a.ffscene", { ...CUBE, position: [500, 0, 0] }, key(0, 0), key(1, 0.08));
  firefly.succeed("convert a.ffscene a.glb --preset web");
  expect(infoAt(firefly, "a.glb", 0, 1).bounds.max[1]).toBeCloseTo(0.58, 2);
});

test("a USDZ has the strengths of normal and occlusion maps", ({ firefly }) => {
  firefly.succeed([
    "convert",
    path.join(path.dirname(PUPPET), "../cases/texture-options/model.obj"),
    "a.gltf",
  ]);
  const json = JSON.parse(firefly.read("a.gltf").toString());
  for (const material of json.materials)
    Object.assign(material, {
      normalTexture: { index: 0, scale: 0.25 },
      occlusionTexture: { index: 0, strength: 0.75 },
    });
  fs.writeFileSync(firefly.path("a.gltf"), JSON.stringify(json));
  firefly.succeed("convert a.gltf a.usdz");
  const text = firefly.read("a.usdz").toString("latin1");
  expect(text).toMatch(/scale = \(0.5, 0.5, 2, 1\)\s+float4 inputs:bias = \(-0.25, -0.25, -1, 0\)/);
  expect(text).toMatch(/scale = \(0.75, .*\s+float4 inputs:bias = \(0.25, /);
});
