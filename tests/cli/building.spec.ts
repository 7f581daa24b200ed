// Rooms, sections, dimensions and visibility, in both engines and in exports.
import { expect, test, type Program } from "./program";

const SHADOW = [26, 20] as const;

function render(firefly: Program, engine: string, size: string) {
  firefly.succeed(`render s.ffscene -o out.png --engine ${engine} --size ${size} --samples 16`);
  return firefly.picture("out.png");
}

for (const engine of ["raster", "trace"]) {
  test(`${engine}: an object can lose its shadow, or keep only that`, ({ firefly }) => {
    firefly.run(
      "s.ffscene",
      { op: "set", field: "environment.sky", value: "none" },
      { op: "add", shape: "plane", scale: [20, 1, 20] },
      { op: "material.create", name: "Red", values: { base_color: [1, 0, 0] } },
      { op: "add", shape: "plane", name: "Roof", position: [0, 1.3, 0], material: "Red" },
      { op: "add", shape: "directional_light", angles: [-45, -90, 0] },
      { op: "add", shape: "camera", name: "Eye", position: [0, 9, 0], angles: [-90, 0, 0] },
      {
        op: "set",
        target: "Eye",
        field: "camera",
        value: { projection: "orthographic", height: 8 },
      },
    );
    const seen = (value: object) => {
      const visibility = {
        render: true,
        camera: true,
        shadows: true,
        camera_only: false,
        ...value,
      };
      firefly.run("s.ffscene", {
        op: "set",
        target: "Roof",
        field: "visibility",
        value: visibility,
      });
      const picture = render(firefly, engine, "40x40");
      const [red, green] = picture.at(20, 20);
      return { roof: red > green + 60, shadow: picture.at(...SHADOW)[1] < 80 };
    };
    expect(seen({})).toEqual({ roof: true, shadow: true });
    expect(seen({ render: false })).toEqual({ roof: false, shadow: false });
    expect(seen({ camera: false })).toEqual({ roof: false, shadow: true });
    expect(seen({ shadows: false })).toEqual({ roof: true, shadow: false });
    expect(seen({ camera_only: true })).toEqual({ roof: true, shadow: false });
  });

  test(`${engine}: a plan has paper, filled walls, a gap for a door, and ink`, ({ firefly }) => {
    firefly.run(
      "s.ffscene",
      { op: "set", field: "render", value: { width: 300, height: 300 } },
      { op: "room", size: [4, 2.5, 4], thickness: 0.3 },
      { op: "add", shape: "opening", parent: "Wall 3" },
      { op: "plan" },
    );
    const picture = render(firefly, engine, "300x300");
    const kind = ([red]: number[]) => (red > 250 ? "p" : red < 90 ? "#" : "f");
    const column = (x: number) =>
      Array.from({ length: 300 }, (_, y) => kind(picture.at(x, y))).join("");
    expect(column(100)).toMatch(/^p{5,}[f#]{1,3}p{15,}f?#{10,}f{165,}#{10,}f?p+f+p{25,}$/);
    expect(column(150)).toMatch(/#{10,}f{180,}p/);
  });
}

test("an export has the holes, the tiles at their size, and what is left out as hidden", ({
  firefly,
}) => {
  firefly.run(
    "s.ffscene",
    { op: "add", shape: "wall", name: "North" },
    {
      op: "set",
      target: "North",
      field: "wall",
      value: { length: 3, height: 2.4, thickness: 0.2 },
    },
    { op: "add", shape: "opening", name: "Gap", parent: "North", position: [0, 1, 0] },
    { op: "set", target: "Gap", field: "opening", value: { width: 1, height: 1 } },
    { op: "material.create", preset: "tiles", target: "North" },
    { op: "add", shape: "cube", name: "Roof" },
    { op: "set", target: "Roof", field: "visibility.render", value: false },
  );
  firefly.succeed("convert s.ffscene out.gltf");
  const [wall, roof] = [2 * 6.2 + 0.2 * (10.8 + 4), 6];
  expect(firefly.info("out.gltf").surface_area).toBeCloseTo(wall + roof, 4);
  const { nodes, images } = JSON.parse(String(firefly.read("out.gltf")));
  expect(images).toHaveLength(1);
  expect(nodes.find(({ name }) => name === "Roof").extensions.KHR_node_visibility.visible).toBe(
    false,
  );

  firefly.succeed("convert s.ffscene out.obj");
  const us = [...String(firefly.read("out.obj")).matchAll(/^vt (\S+)/gm)].map(([, u]) => Number(u));
  expect(Math.max(...us) - Math.min(...us)).toBeCloseTo(3 / 0.6, 3);
});
