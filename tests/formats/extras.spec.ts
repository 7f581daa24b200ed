// What other programs put into a glTF comes out again.
import fs from "node:fs";
import path from "node:path";
import { expect, test, type Program } from "../cli/program";
import { PUPPET, validationErrors } from "../support/gltf";
import { ROOT } from "../support/server";

function writeModel(firefly: Program, name: string, more: object = {}) {
  const points = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);
  const model = {
    asset: { version: "2.0", copyright: `© ${name}`, extras: { title: name } },
    extras: { level: "root" },
    scenes: [{ nodes: [0], extras: { level: "scene" } }],
    nodes: [
      { name: `${name} frame`, children: [1], extras: [1, "</script>"] },
      { name, mesh: 0, extras: { fire: { rating: "EI30", tested: true } } },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }], extras: { lod: 0 } }],
    materials: [{ name: `${name} paint`, extras: { code: "RAL 9010" } }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: "VEC3",
        min: [0, 0, 0],
        max: [1, 1, 0],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [
      { byteLength: 36, uri: `data:application/octet-stream;base64,${points.toString("base64")}` },
    ],
    ...more,
  };
  firefly.write(`${name}.gltf`, JSON.stringify(model));
  return model;
}

async function exported(firefly: Program, source: string) {
  firefly.succeed(["convert", source, "out.gltf"]);
  expect(await validationErrors(firefly.path("out.gltf"))).toEqual([]);
  return JSON.parse(firefly.read("out.gltf").toString());
}

const extrasOf = (gltf: { nodes: { name: string; extras?: unknown }[] }, name: string) =>
  gltf.nodes.filter((node) => node.name === name && node.extras).map((node) => node.extras);

test("extras and the copyright keep their places", async ({ firefly }) => {
  const given = writeModel(firefly, "Door");
  const out = await exported(firefly, "Door.gltf");
  expect(out.asset).toMatchObject(given.asset);
  expect(out.extras).toEqual(given.extras);
  for (const list of ["scenes", "meshes", "materials"] as const)
    expect(out[list][0].extras).toEqual(given[list][0].extras);
  for (const node of given.nodes) expect(extrasOf(out, node.name)).toEqual([node.extras]);
});

test("a scene's export credits each model once", async ({ firefly }) => {
  writeModel(firefly, "Door");
  writeModel(firefly, "Gate");
  firefly.run(
    "s.ffscene",
    ...["Door", "Gate", "Door"].map((name) => ({ op: "import", file: `${name}.gltf` })),
  );
  const out = await exported(firefly, "s.ffscene");
  expect(out.asset.copyright).toBe("© Door\n© Gate");
  expect(out.asset.extras).toEqual({ models: [{ title: "Door" }, { title: "Gate" }] });
  expect(out.extras).toEqual({ level: "root" });
});

test("properties are set, overridden, cleared, undone and saved", async ({ firefly }) => {
  writeModel(firefly, "Door");
  const set = (target: string, value: unknown) => ({
    op: "set",
    target,
    field: "properties",
    value,
  });
  firefly.run(
    "s.ffscene",
    { op: "import", file: "Door.gltf" },
    { op: "add", shape: "cube", name: "Sofa" },
    set("Sofa", { seats: 3 }),
    set("Sofa", { seats: 4 }),
    { op: "undo" },
    set("Door frame", { open: true }),
    { op: "set", target: "Door paint", field: "material.roughness", value: 0.2 },
  );
  let out = await exported(firefly, "s.ffscene");
  expect(extrasOf(out, "Sofa")).toEqual([{ seats: 3 }]);
  expect(extrasOf(out, "Door frame")).toEqual([{ open: true }]);
  expect(out.materials[0].extras).toEqual({ code: "RAL 9010" });

  firefly.run("s.ffscene", set("Sofa", null), set("Door frame", null));
  out = await exported(firefly, "s.ffscene");
  expect([...extrasOf(out, "Sofa"), ...extrasOf(out, "Door frame")]).toEqual([]);
});

test("what is not carried along is named", ({ firefly }) => {
  writeModel(firefly, "Door", { bufferViews: [{ buffer: 0, byteLength: 36, extras: { tag: 1 } }] });
  const { stderr } = firefly.succeed(["convert", "Door.gltf", "out.obj"]);
  expect(stderr).toContain("the extras of its bufferViews are left out");
  expect(stderr).toContain("custom properties are left out");
  expect(stderr).toContain("the copyright notice is left out: © Door");
});

test("the extras of rarer things keep their places too", async ({ firefly }) => {
  const tag = (name: string) => ({ extras: { name } });
  const png = fs.readFileSync(path.join(ROOT, "tests/fixtures/images/rgba.png")).toString("base64");
  const gltf = JSON.parse(fs.readFileSync(PUPPET, "utf8"));
  const lists = {
    images: [{ uri: `data:image/png;base64,${png}` }],
    samplers: [{ magFilter: 9729, minFilter: 9728 }],
    textures: [{ source: 0, sampler: 0 }],
    cameras: [{ type: "perspective", perspective: { yfov: 1, znear: 0.1 } }],
    skins: gltf.skins,
    animations: gltf.animations,
  };
  for (const [name, list] of Object.entries(lists))
    gltf[name] = list.map((item) => ({ ...item, ...tag(name) }));
  gltf.extensions = {
    KHR_lights_punctual: {
      lights: [{ type: "point", extras: { name: "light", firefly: { radius: 0.5 } } }],
    },
  };
  gltf.materials[0].emissiveTexture = { index: 0, ...tag("map") };
  Object.assign(gltf.meshes[0].primitives[0], tag("primitive"));
  gltf.scenes[0].nodes.push(
    gltf.nodes.push({ camera: 0, extensions: { KHR_lights_punctual: { light: 0 } } }) - 1,
  );
  firefly.write("rare.gltf", JSON.stringify(gltf));
  firefly.run(
    "s.ffscene",
    { op: "import", file: "rare.gltf", name: "Rare" },
    { op: "prefab.create", target: "Rare" },
  );

  const out = await exported(firefly, "s.ffscene");
  for (const name of Object.keys(lists)) expect(out[name][0], name).toMatchObject(tag(name));
  expect(out.samplers[0]).toMatchObject(lists.samplers[0]);
  expect(out.extensions).toMatchObject(gltf.extensions);
  expect(JSON.stringify(out.materials)).toContain(JSON.stringify(tag("map").extras));
  expect(JSON.stringify(out.meshes)).toContain(JSON.stringify(tag("primitive").extras));
});

test("custom attributes keep their values and types", async ({ firefly }) => {
  const data = Buffer.concat([
    Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer),
    Buffer.from(new Int16Array([-7, 0, 300, 0, 32767, 0]).buffer),
  ]);
  const { accessors } = writeModel(firefly, "Door");
  writeModel(firefly, "Door", {
    meshes: [{ primitives: [{ attributes: { POSITION: 0, _BATCHID: 1, _HEAT: 0, _BROKEN: 9 } }] }],
    accessors: [...accessors, { bufferView: 1, componentType: 5122, count: 3, type: "SCALAR" }],
    bufferViews: [
      { buffer: 0, byteLength: 36 },
      { buffer: 0, byteOffset: 36, byteLength: 12, byteStride: 4 },
    ],
    buffers: [
      { byteLength: 48, uri: `data:application/octet-stream;base64,${data.toString("base64")}` },
    ],
  });
  expect(firefly.info("Door.gltf").warnings).toEqual([
    expect.stringContaining("_BROKEN is left out"),
  ]);
  const out = await exported(firefly, "Door.gltf");
  const bytesOf = (name: string) => {
    const view =
      out.bufferViews[out.accessors[out.meshes[0].primitives[0].attributes[name]].bufferView];
    return firefly.read("out.bin").subarray(view.byteOffset, view.byteOffset + view.byteLength);
  };
  expect(Buffer.concat([bytesOf("_HEAT"), bytesOf("_BATCHID")])).toEqual(data);
});

test("other scenes are groups that are off, and become scenes again", async ({ firefly }) => {
  writeModel(firefly, "Door", {
    scene: 1,
    scenes: [
      { name: "Open", nodes: [0, 3], extras: { state: 1 } },
      { name: "Closed", nodes: [0, 2] },
    ],
    nodes: [
      { name: "Wall", children: [1] },
      { name: "Frame", mesh: 0 },
      { name: "Shut", mesh: 0 },
      { name: "Ajar", mesh: 0, translation: [0, 9, 0] },
    ],
  });
  const scenesOf = (gltf) => {
    const names = (i: number) => [
      gltf.nodes[i].name,
      ...(gltf.nodes[i].children ?? []).flatMap(names),
    ];
    return gltf.scenes.map((scene) => [
      scene.name,
      scene.nodes.flatMap(names).sort(),
      scene.extras,
    ]);
  };
  expect(firefly.info("Door.gltf")).toMatchObject({ triangles: 2, bounds: { max: [1, 1, 0] } });
  expect(scenesOf(await exported(firefly, "Door.gltf"))).toEqual([
    ["Closed", ["Frame", "Shut", "Wall"], undefined],
    ["Open", ["Ajar", "Frame", "Wall"], { state: 1 }],
  ]);
  expect(firefly.succeed(["convert", "Door.gltf", "out.stl"]).stderr).toContain(
    "off in renders are left out",
  );
  expect(firefly.info("out.stl").triangles).toBe(2);

  firefly.run("s.ffscene", { op: "import", file: "Door.gltf", position: [5, 0, 0] });
  const moved = await exported(firefly, "s.ffscene");
  expect(moved.nodes[moved.scenes[1].nodes[0]].translation).toEqual([5, 0, 0]);
  firefly.run("s.ffscene", { op: "set", target: "Open", field: "visibility.render", value: true });
  expect(firefly.info("s.ffscene").triangles).toBe(4);
  expect((await exported(firefly, "s.ffscene")).scenes).toHaveLength(1);
});

test("an id of 64 bits keeps its last digit", ({ firefly }) => {
  const ids = "[9007199254740993,-9223372036854775807,18446744073709550001]";
  writeModel(firefly, "Door", { nodes: [{ name: "Door", mesh: 0, extras: { ids: "IDS" } }] });
  firefly.write("Door.gltf", firefly.read("Door.gltf").toString().replace('"IDS"', ids));
  firefly.run(
    "s.ffscene",
    { op: "import", file: "Door.gltf", name: "Model" },
    { op: "prefab.unpack", target: "Model" },
  );
  firefly.succeed(["convert", "s.ffscene", "out.gltf"]);
  expect(firefly.read("out.gltf").toString()).toContain(ids);
});
