// glTF's material extensions and variants, in both engines and through an export.
import path from "node:path";
import { expect, test, type Program } from "../cli/program";
import { validationErrors } from "../support/gltf";
import { ROOT } from "../support/server";

const file = (name: string) => path.join(ROOT, "tests/fixtures/ordinary", name);

function middle(firefly: Program, model: string, ...options: string[]) {
  firefly.succeed([
    "render",
    model,
    "-o",
    "o.png",
    "--size",
    "48x48",
    "--samples",
    "16",
    ...options,
  ]);
  return firefly.picture("o.png").at(24, 24);
}

async function exported(firefly: Program, model: string) {
  firefly.succeed(["convert", model, "out.gltf"]);
  expect(await validationErrors(firefly.path("out.gltf"))).toEqual([]);
  return JSON.parse(firefly.read("out.gltf").toString());
}

/** Each has its strongest and its weakest channel. */
const coloured: [string, number, number][] = [
  ["specular-glossiness-texture/metal.gltf", 0, 2],
  ["converted-specular-glossiness/ior0.gltf", 0, 1],
  ["converted-specular-glossiness/ior1000.gltf", 0, 1],
  ["glass-attenuation-colour/glass.gltf", 1, 0],
  ["blend-mesh-sorts-itself-wrongly/cards.gltf", 0, 2],
  ["hidden-behind-glass/shop.gltf", 0, 1],
  ["physical-lights-wash-out/lit.gltf", 0, 2],
];
for (const [name, strong, weak] of coloured)
  test(`${name} has its colour in both engines, and after an export`, async ({ firefly }) => {
    await exported(firefly, file(name));
    for (const [model, engine] of [
      [file(name), "raster"],
      [file(name), "trace"],
      ["out.gltf", "raster"],
    ]) {
      const color = middle(firefly, model, "--engine", engine);
      expect(color[strong], `${model} by ${engine}`).toBeGreaterThan(color[weak] + 50);
    }
  });

test("five panes of glass use up no bounces", ({ firefly }) => {
  const options = ["--engine", "trace", "--environment", "none", "--tonemap", "none"];
  expect(
    middle(firefly, file("stacked-glass-goes-black/panes.gltf"), ...options)[0],
  ).toBeGreaterThan(180);
});

test("every layer of a material comes back from a glTF", async ({ firefly }) => {
  const values = {
    specular: 0.5,
    specular_color: [2, 1, 0.5],
    transmission: 0.5,
    thickness: 0.25,
    dispersion: 1.5,
    attenuation_color: [0.5, 1, 0.5],
    attenuation_distance: 2,
    diffuse_transmission: 0.25,
    diffuse_transmission_color: [1, 0.5, 0],
    sheen_color: [0.5, 0.25, 1],
    sheen_roughness: 0.75,
    anisotropy: 0.5,
    anisotropy_rotation: 90,
    iridescence: 1,
    iridescence_ior: 2,
    iridescence_thickness: 600,
    iridescence_thickness_min: 200,
  };
  const maps = [
    "base_color",
    "metallic_roughness",
    "normal",
    "occlusion",
    "emissive",
    "transmission",
    "specular",
    "specular_color",
    "thickness",
    "sheen_color",
    "sheen_roughness",
    "anisotropy",
    "iridescence",
    "iridescence_thickness",
    "diffuse_transmission",
    "diffuse_transmission_color",
  ];
  firefly.run(
    "a/s.ffscene",
    { op: "import", file: path.join(ROOT, "tests/fixtures/images/rgba.png") },
    { op: "add", shape: "sphere", name: "Ball" },
    { op: "add", shape: "area_light", position: [0, 0, 3] },
    { op: "material.create", name: "All", target: "Ball", values },
    ...maps.map((map) => ({
      op: "set",
      target: "All",
      field: `material.${map}_map.image`,
      value: "rgba",
    })),
  );
  // It has more maps than a shader can read.
  expect(middle(firefly, "a/s.ffscene", "--transparent")[3]).toBeGreaterThan(0);
  const gltf = await exported(firefly, "a/s.ffscene");
  expect(JSON.stringify(gltf.materials).match(/Texture"/g)).toHaveLength(maps.length);
  expect(gltf.materials[0].extensions.KHR_materials_anisotropy.anisotropyRotation).toBeCloseTo(
    Math.PI / 2,
  );

  const script = [
    { op: "import", file: "out.gltf" },
    { op: "get", target: "All", field: "material" },
    { op: "get", target: "Area Light", field: "light" },
  ];
  const [, material, light] = firefly.run("b/s.ffscene", ...script);
  expect(material).toMatchObject(values);
  expect(light.kind).toBe("area");
});

test("a colourway is made, picked, rendered, exported and forgotten", async ({ firefly }) => {
  const paint = (target: string, value: number[]) => ({
    op: "set",
    target,
    field: "material.base_color",
    value,
  });
  firefly.run(
    "s.ffscene",
    { op: "add", shape: "cube", name: "Chair" },
    { op: "variant.add", target: "Chair", name: "Red" },
    paint("Red", [1, 0, 0]),
    { op: "variant.add", target: "Chair", name: "Navy/2" },
    paint("Navy/2", [0, 0, 1]),
    { op: "prefab.create", target: "Chair" },
    { op: "set", target: "Chair", field: "variant", value: "Red" },
  );
  const isRed = ([red, , blue]: number[]) => Math.sign(Math.round((red - blue) / 100));
  await exported(firefly, "s.ffscene");
  for (const model of ["s.ffscene", "out.gltf"]) {
    expect(firefly.info(model).variants).toEqual(["Red", "Navy/2"]);
    expect(isRed(middle(firefly, model))).toBe(1);
    expect(isRed(middle(firefly, model, "--variant", "Navy/2", "--engine", "trace"))).toBe(-1);
  }
  const names = firefly
    .succeed(["render", "out.gltf", "-o", "v.png", "--size", "48x48", "--each-variant"])
    .stdout.trim()
    .split("\n");
  expect(names.map((name) => isRed(firefly.picture(name).at(24, 24)))).toEqual([1, -1]);
  expect(firefly.call(["info", "out.gltf", "--variant", "Mint"]).stderr).toContain(
    'there are "Red", "Navy/2"',
  );

  firefly.run("s.ffscene", { op: "variant.remove", target: "Chair" });
  expect(firefly.info("s.ffscene").variants).toEqual(["Navy/2"]);
  expect(isRed(middle(firefly, "s.ffscene"))).toBe(0);
});
