// A material from a downloaded set of maps: by script, by a drop, and through an export.
import { expect, Program, test } from "../cli/program";
import { validationErrors } from "../support/gltf";
import { test as editorTest } from "../workspace/editor";

/** A TGA whose left half and right half have these greys, or this one colour. */
function picture(...halves: (number | number[])[]): Buffer {
  const bgr = (half: number | number[]) =>
    Array.isArray(half) ? [...half].reverse() : [half, half, half];
  const row = Array.from({ length: 8 }, (_, x) => bgr(halves[(x >> 2) % halves.length])).flat();
  return Buffer.from([0, 0, 2, ...Array(9).fill(0), 8, 0, 2, 0, 24, 0, ...row, ...row]);
}

const SET = {
  "Plate_1K_Color.tga": picture([200, 40, 40]),
  "Plate_1K_NormalDX.tga": picture([128, 127, 255]),
  "Plate_1K_NormalGL.tga": picture([128, 128, 255]),
  "Plate_1K_Roughness.tga": picture(200, 90),
  "Plate_1K_Metalness.tga": picture(0, 255),
  "Plate_1K_Opacity.tga": picture(255, 128),
  "Plate_1K_Displacement.tga": picture(7),
};

function writeSet(firefly: Program): string[] {
  for (const [name, content] of Object.entries(SET)) firefly.write(`set/${name}`, content);
  return Object.keys(SET).map((name) => firefly.path(`set/${name}`));
}

test("separate metal and opacity maps look the same in both engines, and once packed", async ({
  firefly,
}) => {
  const imports = writeSet(firefly).map((file) => ({ op: "import", file }));
  const images = firefly.run("s.ffscene", ...imports);
  const { stderr } = firefly.succeed(
    "run - --scene s.ffscene",
    [
      { op: "add", shape: "plane", name: "Card", angles: [90, 0, 0] },
      { op: "add", shape: "camera", position: [0, 0, 1.2] },
      { op: "material.from_maps", images, target: "Card" },
    ]
      .map((command) => JSON.stringify(command))
      .join("\n"),
  );
  expect(stderr).toContain("does not use Plate_1K_NormalDX.tga, Plate_1K_Displacement.tga");
  firefly.succeed("convert s.ffscene out.glb");
  expect(await validationErrors(firefly.path("out.glb"))).toEqual([]);

  const halves = (file: string, engine: string) => {
    firefly.succeed(
      `render ${file} -o o.png --size 32x32 --transparent --samples 128 --engine ${engine}`,
    );
    return [8, 23].flatMap((x) => firefly.picture("o.png").at(x, 16));
  };
  const wanted = halves("s.ffscene", "raster");
  expect([wanted[3], wanted[7]]).toEqual([255, 128]);
  expect(wanted[0] - wanted[4]).toBeGreaterThan(10); // the metal mirrors a dim wall
  for (const [file, engine] of [
    ["s.ffscene", "trace"],
    ["out.glb", "raster"],
  ])
    halves(file, engine).forEach((value, i) =>
      expect(Math.abs(value - wanted[i]), `${file} ${i}`).toBeLessThan(12),
    );

  firefly.write("photo.tga", picture(1));
  const [photo] = firefly.run("s.ffscene", { op: "import", file: "photo.tga" });
  const refusal = firefly.call(
    "run - --scene s.ffscene",
    JSON.stringify({ op: "material.from_maps", images: [photo] }),
  );
  expect(refusal.stdout + refusal.stderr).toContain("no picture's name says which map it is");
});

editorTest(
  "a set that is dropped on an object becomes its material, in one step",
  async ({ editor, page }) => {
    const run = (command: object) =>
      page.evaluate((command) => window.firefly.run(command as never), command);
    const material = (field: string) =>
      run({ op: "get", target: "Plate_1K", field: `material.${field}` });
    await editor.drop(writeSet(new Program()));
    await expect.poll(() => material("metallic").catch(() => null)).toBe(1);
    await page.reload();
    expect(await material("opacity_map.image")).toMatch(/^\w+$/);
    await run({ op: "undo" });
    await expect(material("metallic")).rejects.toThrow("Plate_1K");
  },
);
