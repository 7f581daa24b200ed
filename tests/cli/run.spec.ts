// `firefly run`, `info` and `convert`, as a shell script would use them.
import fs from "node:fs";
import { CUBE, expect, lines, test, TRIANGLE } from "./program";

test("exit statuses tell bad input from wrong usage", ({ firefly }) => {
  firefly.write("a.obj", TRIANGLE);
  const cases: [number, string[]][] = [
    [0, ["--version"]],
    [0, ["info", "--help"]],
    [0, ["info", "--", "a.obj"]],
    [1, ["info", "gone.obj"]],
    [1, ["info", "gone.ffscene"]],
    [1, ["info", "a.txt"]],
    [1, ["run", "gone.jsonl", "--scene", "s.ffscene"]],
    [2, []],
    [2, ["fly"]],
    [2, ["info"]],
    [2, ["info", "a.obj", "--jsno"]],
    [2, ["convert", "a.obj", "a.fbx"]],
    [2, ["run", "-"]],
  ];
  for (const [expected, args] of cases) {
    const { status, stdout, stderr } = firefly.call(args);
    expect(status, args.join(" ")).toBe(expected);
    expect(expected ? stdout : stderr, args.join(" ")).toBe("");
    expect(expected ? stderr : stdout, args.join(" ")).not.toBe("");
  }
  expect(Object.keys(firefly.snapshot())).toEqual(["a.obj"]);
});

test("a run that fails stops there and leaves no trace", ({ firefly }) => {
  firefly.write("a.obj", TRIANGLE);
  firefly.run("old/s.ffscene", CUBE);
  const before = firefly.snapshot();
  const script = lines([
    { op: "import", file: "a.obj" },
    { op: "prefab.create", name: "Thing" },
    { op: "save" },
    { op: "export", file: "out.glb" },
    { op: "delete", target: "Nobody" },
    CUBE,
  ]);
  for (const scene of ["old/s.ffscene", "new/deep/s.ffscene"]) {
    const { status, stdout, stderr } = firefly.call(["run", "-", "--scene", scene], script);
    expect(status).toBe(1);
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).ok),
    ).toEqual([true, true, true, true, false]);
    expect(stderr).toContain('line 5: delete: no object is called "Nobody"');
    expect(firefly.snapshot()).toEqual(before);
  }
});

test("a write that fails at the end takes the others back", ({ firefly }) => {
  firefly.run("s.ffscene", CUBE, { op: "material.create", name: "Oak" });
  firefly.write("prefabs", "a file where the folder would go");
  const before = firefly.snapshot();
  const script = lines([
    { op: "set", target: "Oak", field: "material.metallic", value: 1 },
    { op: "prefab.create", target: "Cube" },
    { op: "export", file: "out.glb" },
  ]);
  expect(firefly.call(["run", "-", "--scene", "s.ffscene"], script).status).toBe(1);
  expect(firefly.snapshot()).toEqual(before);
});

test("a scene too large to open again is not saved", ({ firefly }) => {
  firefly.run("s.ffscene", CUBE);
  const before = firefly.snapshot();
  const script = lines([
    { ...CUBE, name: "n".repeat(4000) },
    { op: "array", pattern: "line", count: 400 },
    { op: "select.all" },
    { op: "group" },
    { op: "array", pattern: "line", count: 350 },
  ]);
  const { status, stderr } = firefly.call("run - --scene s.ffscene", script);
  expect(status).toBe(1);
  expect(stderr).toContain("s.ffscene would pass the limit of 512 MB");
  expect(firefly.snapshot()).toEqual(before);
});

test("scripts run as people save them", ({ firefly }) => {
  const text = `${lines([{ ...CUBE, name: "Büro" }])}\n  \n${JSON.stringify({ op: "list" })}`;
  const forms = [
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
    text.replaceAll("\n", "\r"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(text, "latin1"),
  ];
  for (const [i, form] of forms.entries()) {
    firefly.write("script.jsonl", form);
    const { stdout, stderr } = firefly.call(["run", "script.jsonl", `--scene=${i}.ffscene`]);
    expect(JSON.parse(stdout.trim().split("\n")[1]).value, stderr).toMatchObject([
      { name: "Büro" },
    ]);
  }
});

test("a script that is not one command a line is told so", ({ firefly }) => {
  const forms = [JSON.stringify([CUBE], null, 2), JSON.stringify(CUBE, null, 2), "// A cube\n"];
  for (const form of forms) {
    firefly.write("script.json", form);
    const { status, stderr } = firefly.call("run script.json --scene s.ffscene");
    expect(status).toBe(1);
    expect(stderr).toMatch(/script\.json: line 1: .*one whole command a line/);
  }
});

test("scenes share the nearest workspace, and follow its prefabs while closed", ({ firefly }) => {
  firefly.run("ws/a.ffscene", CUBE, { op: "prefab.create", name: "Box" });
  firefly.run(
    "ws/rooms/b.ffscene",
    { op: "prefab.place", prefab: "Box" },
    { op: "set", field: "transform.scale", value: [2, 2, 2] },
    { op: "prefab.apply" },
  );
  expect(firefly.info("ws/a.ffscene").surface_area).toBe(24);
  expect(firefly.snapshot()).not.toHaveProperty(["ws/rooms/workspace.ffworkspace"]);
  expect(firefly.run("ws/a.ffscene", { op: "new" }, { op: "list" })).toEqual([null, []]);
});

test("a converted scene stands on its own", ({ firefly }) => {
  firefly.write("in/m.obj", `mtllib m.mtl\nusemtl Red\n${TRIANGLE}`);
  firefly.write("in/m.mtl", "newmtl Red\nKd 1 0 0\n");
  expect(firefly.call(["convert", "in/m.obj", "one/a.ffscene"]).status).toBe(0);
  firefly.run(
    "one/a.ffscene",
    { op: "prefab.create", target: "m", name: "Sail" },
    { op: "duplicate" },
    { op: "set", target: "Red", field: "material.base_color.b", value: 1 },
  );
  const convert = () => firefly.succeed("convert one/a.ffscene two/b.ffscene").stderr;
  expect([convert(), convert()]).toEqual(["", ""]);
  firefly.run("one/a.ffscene", { op: "set", target: "Red", field: "material.metallic", value: 1 });
  expect(convert()).toContain("Red.ffmaterial is another version");
  for (const folder of ["in", "one"]) fs.rmSync(firefly.path(folder), { recursive: true });

  expect(firefly.call(["convert", "two/b.ffscene", "b.gltf"]).status).toBe(0);
  const totals = {
    triangles: 2,
    surface_area: 2,
    materials: [{ base_color: [1, 0, 1, 1] }],
    warnings: [],
  };
  expect(firefly.info("two/b.ffscene")).toMatchObject(totals);
  expect(firefly.info("b.gltf")).toMatchObject(totals);
  expect(JSON.parse(firefly.snapshot()["b.gltf"]).meshes).toHaveLength(1);
});
