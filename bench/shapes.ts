// Shapes of scene that tempt code into quadratic time, each at a tenth of its size and in full.
import fs from "node:fs";
import path from "node:path";
import { FIREFLY } from "../tests/support/server";
import { cost, heading, row, scratch, script, timeProgram } from "./measure";
import { walkThrough } from "./walk-through";

const times = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** Each material has a mesh of one triangle. */
function gltf(nodes: object[], roots: number[], materialCount = 1): string {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);
  const uri = `data:application/octet-stream;base64,${corners.toString("base64")}`;
  const box = { min: [0, 0, 0], max: [1, 1, 0] };
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: roots }],
    nodes,
    meshes: times(materialCount, (material) => ({
      primitives: [{ attributes: { POSITION: 0 }, material }],
    })),
    materials: times(materialCount, (i) => ({ name: `Paint ${i}` })),
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", ...box }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ byteLength: corners.length, uri }],
  });
}

const spot = (i: number): number[] => [i % 300, 0, Math.floor(i / 300)];

function sideBySide(count: number, materialCount: number): string {
  const nodes = times(count, (i) => ({ mesh: i % materialCount, translation: spot(i) }));
  return gltf(nodes, [...nodes.keys()], materialCount);
}

function chain(count: number): string {
  const link = (i: number) => ({ mesh: 0, translation: [1, 0, 0], children: [i + 1] });
  return gltf([...times(count - 1, link), { mesh: 0 }], [0]);
}

/** Every other corner is concave. */
function star(count: number): string {
  const corner = (i: number) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, 10 - (i % 2)];
    return `v ${radius * Math.cos(angle)} ${radius * Math.sin(angle)} 0\n`;
  };
  return `${times(count, corner).join("")}f ${times(count, (i) => i + 1).join(" ")}\n`;
}

interface Shape {
  name: string;
  size: number;
  file: [extension: string, write: (count: number) => string];
  /** The commands that make its `i`th part. */
  commands?: (i: number) => object[];
}

const cube = (i: number) => ({ op: "add", shape: "cube", name: `Cube ${i}` });

const SHAPES: Shape[] = [
  {
    name: "objects side by side",
    size: 100_000,
    file: ["gltf", (count) => sideBySide(count, 1)],
    commands: () => [{ op: "add", shape: "cube" }],
  },
  {
    name: "objects in a chain",
    size: 10_000,
    file: ["gltf", chain],
    commands: (i) => [{ ...cube(i), parent: i ? `Cube ${i - 1}` : null }],
  },
  {
    name: "materials",
    size: 10_000,
    file: ["gltf", (count) => sideBySide(count, count)],
    commands: (i) => [
      { op: "material.create", name: `Paint ${i}` },
      { ...cube(i), material: `Paint ${i}` },
    ],
  },
  { name: "corners of one face", size: 100_000, file: ["obj", star] },
];

export async function benchShapes(): Promise<void> {
  const folder = scratch("shapes");
  const files = new Map<string, string>();
  heading("Made by a script, and saved", "`firefly run`");
  for (const { name, size, file, commands } of SHAPES) {
    for (const count of [size / 10, size]) {
      const title = `${count.toLocaleString("en")} ${name}`;
      const made = path.join(folder, `${files.size}.${file[0]}`);
      fs.writeFileSync(made, file[1](count));
      files.set(title, made);
      if (!commands) continue;
      const run = [FIREFLY, "run", "-", "--scene", path.join(scratch("script"), "Made.ffscene")];
      row(title, cost(timeProgram(run, script(times(count, commands).flat()))));
    }
  }
  await walkThrough(files);
}
