// The files that Firefly writes, against their schema and against those of version 1.
import Ajv from "ajv";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";
import { expect, test, type Program } from "./program";

const FIXTURE = path.join(ROOT, "tests/fixtures/version-1");

/** The schema allows unknown keys, as Firefly does. What Firefly writes must need none. */
const validate = new Ajv().compile(
  JSON.parse(fs.readFileSync(path.join(ROOT, "docs/firefly.schema.json"), "utf8"), (_, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  ),
);

function expectValid(firefly: Program, extensions: string[]) {
  const files = Object.entries(firefly.snapshot()).filter(([name]) => /\.ff\w+$/.test(name));
  expect([...new Set(files.map(([name]) => path.extname(name)))].sort()).toEqual(extensions);
  for (const [name, text] of files)
    for (const part of name.endsWith(".ffjournal") ? text.trim().split("\n") : [text])
      expect(validate(JSON.parse(part)), `${name}: ${JSON.stringify(validate.errors)}`).toBe(true);
}

test("the generated reference and schema are up to date", () => {
  const { status, stderr } = spawnSync(
    process.execPath,
    [path.join(ROOT, "scripts/write-reference.mjs"), "--check"],
    { encoding: "utf8" },
  );
  expect(status, stderr).toBe(0);
});

test("the schema takes what is written, and refuses what Firefly refuses", ({ firefly }) => {
  expect(
    firefly.call(["run", path.join(ROOT, "examples/welcome.jsonl"), "--scene", "w.ffscene"]).status,
  ).toBe(0);
  expectValid(firefly, [".ffmaterial", ".ffprefab", ".ffscene", ".ffworkspace"]);

  for (const fault of [{ id: "x" }, { light: { intensity: -1 } }, { transform: { scale: [1] } }]) {
    const scene = {
      format: "firefly.scene",
      version: 1,
      objects: [{ id: "00000000000abcde", ...fault }],
    };
    firefly.write("bad.ffscene", JSON.stringify(scene));
    expect(validate(scene)).toBe(false);
    expect(firefly.call(["info", "bad.ffscene"]).status).toBe(1);
  }
});

test("the schema takes a version 2 journal, and a sidecar that describes parts", ({ firefly }) => {
  fs.cpSync(path.join(ROOT, "tests/fixtures/version-2"), firefly.folder, { recursive: true });
  fs.rmSync(path.join(firefly.folder, ".firefly/views"), { recursive: true });
  expectValid(firefly, [".ffasset", ".ffjournal", ".ffmaterial", ".ffscene", ".ffworkspace"]);
});

test("a version 1 workspace opens whole, and saves as the same bytes", ({ firefly }) => {
  fs.cpSync(FIXTURE, firefly.folder, { recursive: true });
  expectValid(firefly, [
    ".ffasset",
    ".ffjournal",
    ".ffmaterial",
    ".ffprefab",
    ".ffscene",
    ".ffworkspace",
  ]);
  const before = firefly.snapshot();

  const get = (target: string, field: string) => ({ op: "get", target, field });
  const [info, list, ...values] = firefly.run(
    "Room.ffscene",
    { op: "info" },
    { op: "list" },
    get("Desk/Seat/Leg", "transform.scale"),
    get("Desk/Seat/Leg", "light.intensity"),
    get("Desk/Seat/Leg/Foot", "transform.position"),
    get("Stool/Leg", "transform.scale"),
    get("Stool", "transform.angles"),
    get("sail/Main", "transform.position"),
    get("sail/Main", "material.roughness"),
    get("Oak", "material.base_color_map.scale"),
    get("Camera", "camera.fov"),
    get("Camera", "environment.exposure"),
    { op: "save", file: "Copy" },
  );
  expect(info).toMatchObject({ objects: 10, triangles: 145, warnings: [] });
  expect(info.materials).toMatchObject([
    { name: "Oak", textured: true },
    { name: "Canvas", base_color: [1, 0, 0, 1] },
  ]);
  expect(list.map(({ name }) => name).join()).toBe(
    "Desk,Seat,Leg,Foot,Stool,Leg,Bare,sail,Main,Camera",
  );
  expect(values).toEqual([
    [1, 3, 1],
    5,
    [0, -1, 0],
    [1, 2, 1],
    [0, 450, 0],
    [0, 0, 4],
    0.25,
    [2, 2],
    30,
    1,
    "Copy.ffscene",
  ]);
  expect(firefly.snapshot()).toEqual({ ...before, "Copy.ffscene": before["Room.ffscene"] });
});

test("an order of -0 is the default, and so is left out", ({ firefly }) => {
  const object = '{"id":"00000000000abcde","hierarchy":{"order":-0}}';
  firefly.write("a.ffscene", `{"format":"firefly.scene","version":1,"objects":[${object}]}`);
  firefly.run("a.ffscene", { op: "save", file: "b" });
  expect(firefly.snapshot()["b.ffscene"]).toContain('{"id":"00000000000abcde"}');
});

test("what would not fit a float in millimetres is not written as 3MF", ({ firefly }) => {
  const scale = [1e12, 1e12, 1e12];
  firefly.run(
    "far.ffscene",
    { op: "add", shape: "empty", name: "A", scale },
    { op: "add", shape: "empty", name: "B", parent: "A", scale },
    { op: "add", shape: "cube", parent: "B" },
    { op: "set", field: "transform.position", value: [1e12, 0, 0] },
  );
  expect(firefly.call(["convert", "far.ffscene", "far.3mf"]).stderr).toContain("too far away");
});

test("a mesh that is wider than the largest float goes without Draco", ({ firefly }) => {
  const stl = Buffer.alloc(134);
  stl.writeUInt32LE(1, 80);
  [-2e38, 0, 0, 2e38, 0, 0, 0, 1, 0].forEach((value, i) => stl.writeFloatLE(value, 96 + 4 * i));
  fs.writeFileSync(firefly.path("wide.stl"), stl);
  firefly.succeed("convert wide.stl wide.gltf --compress draco");
  expect(fs.readFileSync(firefly.path("wide.gltf"), "utf8")).not.toContain("draco");
});
