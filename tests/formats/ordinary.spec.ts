// Ordinary files that are easy to get wrong.
import fs from "node:fs";
import path from "node:path";
import { expect, test, type Program } from "../cli/program";
import { validationErrors } from "../support/gltf";
import { ROOT } from "../support/server";

const file = (name: string) => path.join(ROOT, "tests/fixtures/ordinary", name);

function shoot(firefly: Program, model: string, ...options: string[]) {
  firefly.succeed([
    "render",
    model,
    "-o",
    "o.png",
    "--size",
    "48x48",
    "--samples",
    "2",
    "--transparent",
    ...options,
  ]);
  return firefly.picture("o.png");
}

async function exported(firefly: Program, model: string) {
  firefly.succeed(["convert", model, "out.gltf"]);
  expect(await validationErrors(firefly.path("out.gltf"))).toEqual([]);
  return JSON.parse(firefly.read("out.gltf").toString());
}

test("each side of a wall shows its own material", ({ firefly }) => {
  for (const [z, channel] of [
    [4, 0],
    [-4, 2],
  ]) {
    firefly.run(
      `${z}.ffscene`.replace("-", "back"),
      { op: "import", file: file("back-to-back-faces/wall.obj") },
      { op: "add", shape: "camera", position: [0, 0, z], angles: [0, z > 0 ? 0 : 180, 0] },
    );
    for (const engine of ["raster", "trace"]) {
      const color = shoot(firefly, `${z}.ffscene`.replace("-", "back"), "--engine", engine).at(
        24,
        24,
      );
      expect(color[channel], `${engine} from ${z}`).toBeGreaterThan(color[2 - channel] + 80);
    }
  }
});

for (const name of ["obj-texture-alpha/tree.obj", "separate-opacity-map/leaf.obj"])
  test(`half of ${name} is cut away`, async ({ firefly }) => {
    const picture = shoot(firefly, file(name));
    expect([picture.at(18, 24)[3], picture.at(30, 24)[3]].sort()).toEqual([0, 255]);
    expect((await exported(firefly, file(name))).materials[0].alphaMode).toBe("MASK");
  });

test("separate grey maps are packed into one", async ({ firefly }) => {
  const gltf = await exported(firefly, file("separate-metal-map/pan.obj"));
  const { metallicFactor, metallicRoughnessTexture } = gltf.materials[0].pbrMetallicRoughness;
  expect(metallicFactor).toBeUndefined();
  for (const name of ["rough.png", "metal.png"])
    fs.copyFileSync(file(`separate-metal-map/${name}`), firefly.path(name));
  const packed = firefly.picture(
    decodeURIComponent(gltf.images[gltf.textures[metallicRoughnessTexture.index].source].uri),
  );
  expect(packed.at(0, 0).slice(1, 3)).toEqual(
    ["rough.png", "metal.png"].map((name) => firefly.picture(name).at(0, 0)[0]),
  );
});

test("heights become normals that lean away from the high ground", async ({ firefly }) => {
  const heights = Array.from({ length: 64 * 64 }, (_, i) => 2 * (i % 64) + 2 * Math.floor(i / 64));
  firefly.write(
    "slope.tga",
    Buffer.from([0, 0, 3, ...Array(9).fill(0), 64, 0, 64, 0, 8, 0x20, ...heights]),
  );
  firefly.write("a.mtl", "newmtl M\nbump slope.tga");
  firefly.write(
    "a.obj",
    "mtllib a.mtl\nusemtl M\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1",
  );
  const gltf = await exported(firefly, "a.obj");
  expect(firefly.picture(gltf.images[0].uri).at(30, 30)).toEqual([127, 128, 255, 255]);
});

test("glass, blocky mipmaps, an endless view and an unlit material go out as they are", async ({
  firefly,
}) => {
  const [glass] = (await exported(firefly, file("mtl-glass/g.obj"))).materials;
  expect(glass.extensions.KHR_materials_transmission.transmissionFactor).toBe(1);
  expect(glass.pbrMetallicRoughness.baseColorFactor).toEqual([0.9, 0.9, 0.9, 1]);
  expect((await exported(firefly, file("nearest-mipmaps/samp.gltf"))).samplers[0].minFilter).toBe(
    9984,
  );
  expect(
    (await exported(firefly, file("infinite-far-plane/view.gltf"))).cameras[0].perspective,
  ).not.toHaveProperty("zfar");
  const [red, green] = shoot(firefly, file("infinite-far-plane/view.gltf")).at(24, 24);
  expect(green).toBeGreaterThan(red + 60);
  const [unlit] = (await exported(firefly, file("unlit-export/unlit.gltf"))).materials;
  expect(Object.keys(unlit.extensions)).toEqual(["KHR_materials_unlit"]);
});

test("a sky's rows may run upwards, and its exposure is undone", ({ firefly }) => {
  const [dim, bright] = ["@@@~", "@@@\x7f"];
  firefly.write("down.hdr", `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n${dim}@@@x`);
  firefly.write(
    "up.hdr",
    `#?RADIANCE\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n+Y 2 +X 1\n@@@y${bright}`,
  );
  firefly.run("s.ffscene", { op: "add", shape: "sphere" });
  const [down, up] = ["down.hdr", "up.hdr"].map((sky) =>
    shoot(firefly, "s.ffscene", "--environment", sky),
  );
  expect(up.differences(down, () => true).at(-1)).toBe(0);
  expect(up.at(24, 16)[0]).toBeGreaterThan(up.at(24, 34)[0] + 10);
});

for (const engine of ["raster", "trace"]) {
  test(`a hidden node is not in a ${engine} picture until it is switched on`, async ({
    firefly,
  }) => {
    const model = file("hidden-node/vis.gltf");
    expect(shoot(firefly, model, "--engine", engine).at(24, 24)[3]).toBe(0);
    expect((await exported(firefly, model)).nodes[0].extensions).toEqual({
      KHR_node_visibility: { visible: false },
    });
    firefly.run(
      "s.ffscene",
      { op: "import", file: model },
      { op: "set", target: "Quad", field: "visibility.render", value: true },
    );
    expect(shoot(firefly, "s.ffscene", "--engine", engine).at(24, 24)[3]).toBe(255);
  });

  test(`a third UV set and a TIFF show in a ${engine} picture`, ({ firefly }) => {
    for (const [name, channel] of [
      ["third-uv-set/panel.gltf", 1],
      ["tiff-texture/scan.obj", 0],
    ] as const) {
      const color = shoot(firefly, file(name), "--engine", engine).at(24, 24);
      expect(color[channel], name).toBeGreaterThan(color[1 - channel] + 80);
    }
  });

  test(`a slab at a map's coordinates fills a ${engine} picture as it would at the origin`, ({
    firefly,
  }) => {
    firefly.write("near.obj", "v .1 .1 0\nv .3 .1 0\nv .3 .2 0\nv .1 .2 0\nf 1 2 3 4\n");
    const near = shoot(firefly, "near.obj", "--engine", engine);
    const far = shoot(firefly, file("survey-coordinates-obj/kerb.obj"), "--engine", engine);
    for (let x = 2; x < 48; x += 4)
      for (let y = 2; y < 48; y += 4)
        expect(Math.abs(far.at(x, y)[3] - near.at(x, y)[3])).toBeLessThan(130);
    expect(far.at(24, 24)[3]).toBe(255);
  });
}

test("a map's coordinates keep their millimetres through each format", ({ firefly }) => {
  let from = file("survey-coordinates-obj/kerb.obj");
  for (const to of ["a.ply", "a.3mf", "b.glb", "c.ffscene", "d.obj"]) {
    expect(firefly.info(from).surface_area, from).toBeCloseTo(0.02, 6);
    firefly.succeed(["convert", from, to]);
    from = to;
  }
  expect(firefly.read("d.obj").toString()).toContain("v 512345.3 5412345.2 310\n");
  expect(firefly.succeed(["convert", "d.obj", "e.stl"]).stderr).toContain("only seven digits");

  const corners = ["512345.1 5412345.1 310", "512345.3 5412345.1 310", "512345.3 5412345.2 310"];
  firefly.write(
    "f.stl",
    `solid\nfacet normal 0 0 1 outer loop ${corners.map((c) => `vertex ${c}`).join(" ")} endloop endfacet endsolid`,
  );
  firefly.write(
    "g.fbx",
    `FBXHeaderExtension: {\nFBXVersion: 6100\n}\nObjects: {\nModel: "Model::Kerb", "Mesh" {\nVertices: ${corners.join(" ").replaceAll(" ", ",")}\nPolygonVertexIndex: 0,1,-3\n}\n}\nConnections: {\nConnect: "OO", "Model::Kerb", "Model::Scene"\n}\n`,
  );
  expect(firefly.info("f.stl").surface_area).toBeCloseTo(0.01, 6);
  expect(firefly.info("g.fbx").surface_area * 1e4).toBeCloseTo(0.01, 6);
});

test("a far position is kept by an export, an edit, an undo and a save", async ({ firefly }) => {
  const model = file("far-node-translation/tile.gltf");
  const far = [4027893.675, 307045.907, 4919475.172];
  expect((await exported(firefly, model)).nodes[0].translation).toEqual(far);
  const set = (field: string, value: unknown) => ({ op: "set", target: "Tile", field, value });
  firefly.run(
    "s.ffscene",
    { op: "import", file: model },
    set("transform.position.x", 4027893.676),
    set("transform.position", [0, 0, 0]),
    { op: "undo" },
  );
  expect((await exported(firefly, "s.ffscene")).nodes[1].translation).toEqual([
    4027893.676,
    far[1],
    far[2],
  ]);
});

test("lines without normals glow, and a cloud of points has no gaps", ({ firefly }) => {
  firefly.write("wire.mtl", "newmtl Neon\nKd 0 0 0\nKe 0 1 0\n");
  firefly.write("wire.obj", "mtllib wire.mtl\nv -1 0 0\nv 1 0 0\nusemtl Neon\nl 1 2\n");
  const wire = shoot(firefly, "wire.obj");
  expect(Math.max(...[22, 23, 24, 25].map((y) => wire.at(24, y)[1]))).toBeGreaterThan(200);

  const points = Array.from({ length: 3600 }, (_, i) => `v ${i % 60} ${Math.floor(i / 60)} 0\n`);
  firefly.write("cloud.obj", points.join(""));
  const cloud = shoot(firefly, "cloud.obj", "--size", "600x600");
  for (let x = 280; x < 320; x++) expect(cloud.at(x, 300)[3]).toBeGreaterThan(200);
});

test("a far model can be recentred before or after it is stood up", ({ firefly }) => {
  const steps = [
    { op: "recentre", target: "Kerb" },
    { op: "set", target: "Kerb", field: "transform.angles.x", value: -90 },
  ];
  for (const [i, order] of [steps, [...steps].reverse()].entries()) {
    firefly.run(
      `${i}.ffscene`,
      { op: "import", file: file("survey-coordinates-obj/kerb.obj"), name: "Kerb" },
      ...order,
    );
    const { min, max } = firefly.info(`${i}.ffscene`).bounds;
    expect(Math.hypot(...min)).toBeLessThan(2);
    expect(max[2] - min[2]).toBeCloseTo(0.1, 3);
  }
});

test("a material that is put on a model's part has its texture after reopening", ({ firefly }) => {
  firefly.write("quad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  firefly.run(
    "w/s.ffscene",
    { op: "import", file: path.join(ROOT, "tests/fixtures/images/turned.jpg") },
    { op: "import", file: "quad.obj", name: "Quad" },
    { op: "material.create", name: "Photo", target: "Quad" },
    { op: "set", target: "Photo", field: "material.base_color_map.image", value: "turned" },
  );
  expect(firefly.info("w/s.ffscene").materials).toMatchObject([{ textured: true }]);
  firefly.run("w/s.ffscene", { op: "prefab.create", target: "Quad" });
  expect(firefly.info("w/s.ffscene").materials).toMatchObject([{ textured: true }]);
  firefly.succeed(["convert", "w/s.ffscene", "out.3mf"]);
  expect(firefly.read("out.3mf").includes("Textures/1.png"), "the photo is turned upright").toBe(
    true,
  );
});
