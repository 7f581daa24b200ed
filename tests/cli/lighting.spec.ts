// Area lights, the ground that catches shadows, and exposure: each the same in both engines.
import { expect, test, type Program } from "./program";

const set = (field: string, value: unknown, target?: string) => ({
  op: "set",
  target,
  field,
  value,
});
const FROM_ABOVE = [
  { op: "add", shape: "camera", name: "Eye", position: [0, 9, 0], angles: [-90, 0, 0] },
  set("camera", { projection: "orthographic", height: 4 }, "Eye"),
  set("environment.tonemap", "none"),
];
const linear = (byte: number) => ((byte / 255 + 0.055) / 1.055) ** 2.4;

function shoot(firefly: Program, engine: string, ...options: string[]) {
  const samples = engine === "trace" ? "128" : "4";
  firefly.succeed([
    "render",
    "s.ffscene",
    "-o",
    "o.png",
    "--size",
    "40x40",
    "--samples",
    samples,
    "--engine",
    engine,
    ...options,
  ]);
  return firefly.picture("o.png");
}

for (const engine of ["raster", "trace"]) {
  test(`an area light gives its form factor, from its front only (${engine})`, ({ firefly }) => {
    firefly.run(
      "s.ffscene",
      ...FROM_ABOVE,
      set("environment.sky", "none"),
      { op: "add", shape: "plane", name: "Floor", scale: [9, 1, 9] },
      { op: "material.create", target: "Floor", values: { specular: 0 } },
      { op: "add", shape: "area_light", name: "Panel", position: [0, 1, 0] },
      set("light", { width: 2, height: 2, intensity: 4 }, "Panel"),
      { op: "aim", target: "Panel", at: "Floor" },
    );
    // A square of radiance 1, as wide as twice its height above the point.
    const formFactor = (2 * Math.SQRT2 * Math.atan(Math.SQRT1_2)) / Math.PI;
    expect(linear(shoot(firefly, engine).at(20, 20)[1])).toBeCloseTo(formFactor, 1.4);

    firefly.run("s.ffscene", set("light.temperature", 3000, "Panel"));
    const [red, , blue] = shoot(firefly, engine).at(20, 20);
    expect(red).toBeGreaterThan(blue + 60);
    firefly.run("s.ffscene", set("environment.white_balance", 3000));
    const balanced = shoot(firefly, engine).at(20, 20);
    expect(Math.abs(balanced[0] - balanced[2])).toBeLessThan(4);
    // AgX shows middle grey as about half.
    const stops = Math.log2(0.18 / formFactor);
    expect(
      shoot(firefly, engine, "--tonemap", "agx", "--exposure", `${stops}`).at(20, 20)[1],
    ).toBeCloseTo(128, -1);
    firefly.run("s.ffscene", set("transform.angles", [90, 0, 0], "Panel"));
    expect(shoot(firefly, engine).at(20, 20)[1]).toBe(0);
  });

  test(`the ground shows the shadows of the sky and the sun, and nothing else (${engine})`, ({
    firefly,
  }) => {
    firefly.run("s.ffscene", ...FROM_ABOVE, set("environment.ground", "shadow"), {
      op: "add",
      shape: "cube",
      position: [0, 0.5, 0],
    });
    let picture = shoot(firefly, engine, "--transparent");
    const [beside, away] = [picture.at(20, 26), picture.at(1, 1)];
    expect(beside.slice(0, 3)).toEqual([0, 0, 0]);
    expect(beside[3]).toBeGreaterThan(40);
    expect(beside[3]).toBeLessThan(200);
    expect(away[3]).toBeLessThan(15);

    firefly.run("s.ffscene", set("environment.sky", "none"), {
      op: "add",
      shape: "directional_light",
      angles: [-45, 90, 0],
    });
    picture = shoot(firefly, engine, "--transparent");
    expect(
      [picture.at(10, 20)[3], picture.at(30, 20)[3]].map((alpha) => Math.round(alpha / 51)),
    ).toEqual([5, 0]);
  });

  test(`automatic exposure shows grey as grey under a lamp of any strength (${engine})`, ({
    firefly,
  }) => {
    firefly.run(
      "s.ffscene",
      ...FROM_ABOVE,
      { op: "add", shape: "plane", name: "Card" },
      {
        op: "material.create",
        target: "Card",
        values: { base_color: [0.2, 0.2, 0.2], specular: 0 },
      },
      { op: "add", shape: "point_light", name: "Lamp", position: [3, 3, 0] },
      set("light.intensity", 50_000, "Lamp"),
    );
    expect(shoot(firefly, engine).at(20, 20)[1]).toBe(255);
    expect(linear(shoot(firefly, engine, "--exposure", "auto").at(20, 20)[1])).toBeCloseTo(0.2, 1);
  });
}

test("without a camera the subject is framed, and its backdrop fills the picture", ({
  firefly,
}) => {
  firefly.run(
    "s.ffscene",
    { op: "material.create", name: "Red", values: { base_color: [1, 0, 0] } },
    { op: "add", shape: "cube", material: "Red" },
    { op: "backdrop" },
  );
  firefly.succeed("render s.ffscene -o out.png --size 48x32 --samples 1 --transparent");
  const picture = firefly.picture("out.png");
  expect(picture.at(18, 16)[0]).toBeGreaterThan(picture.at(18, 16)[1] + 60);
  expect([picture.at(0, 0)[3], picture.at(47, 0)[3]]).toEqual([255, 255]);
});
