// How the subcommands find files, and what they leave when they cannot.
import { CUBE, expect, lines, test, TRIANGLE, WITHOUT_GL } from "./program";

test("an export that cannot be written takes the save back", ({ firefly }) => {
  firefly.run("s.ffscene", CUBE);
  const before = firefly.snapshot();
  const script = lines([CUBE, { op: "export", file: "gone/a.glb" }]);
  const { status, stderr } = firefly.call(["run", "-", "--scene", "s.ffscene"], script);
  expect([status, stderr]).toEqual([1, expect.stringContaining("gone/a.glb")]);
  expect(firefly.snapshot()).toEqual(before);
});

test("a script imports from beside itself, and names the line that is no JSON", ({ firefly }) => {
  firefly.write("kit/a.obj", `mtllib gone.mtl\n${TRIANGLE}`);
  firefly.write("kit/good.jsonl", lines([{ op: "import", file: "a.obj" }]));
  firefly.write("kit/bad.jsonl", `${lines([CUBE])}\n{"op":}\n`);
  expect(firefly.call(["run", "kit/good.jsonl", "--scene", "w/s.ffscene"]).status).toBe(0);
  expect(firefly.info("w/s.ffscene").triangles).toBe(1);
  expect(firefly.call(["info", "kit/a.obj"]).stdout).toMatch(/^Warning: .*gone\.mtl/m);
  expect(firefly.call("run kit/bad.jsonl --scene w/s.ffscene").stderr).toContain(
    "bad.jsonl: line 3: column",
  );
  expect(firefly.call(["run", "kit", "--scene", "w/s.ffscene"]).stderr).toContain(
    "kit: Is a directory",
  );
});

test("a scene is not copied over another workspace's file of the same name", ({ firefly }) => {
  for (const workspace of ["a", "b"]) {
    firefly.write("model.obj", `o ${workspace}\n${TRIANGLE}`);
    firefly.run(`${workspace}/s.ffscene`, { op: "import", file: "model.obj" });
  }
  const before = firefly.snapshot();
  const { status, stderr } = firefly.call(["convert", "a/s.ffscene", "b/copy.ffscene"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("another is there")]);
  expect(firefly.snapshot()).toEqual(before);
});

test("a picture in the workspace is decoded for a render", ({ firefly }) => {
  const render = (scene: string, out: string) => {
    const options = "--engine trace --size 8x4 --samples 1 --tonemap none".split(" ");
    expect(firefly.call(["render", scene, "-o", out, ...options]).stderr).toBe("");
    return firefly.picture(out).at(0, 0);
  };
  const environment = (value: object) => ({ op: "set", field: "environment", value });
  firefly.run("a/s.ffscene", environment({ background: "color", background_color: [0, 1, 0] }));
  expect(render("a/s.ffscene", "green.png")).toEqual([0, 255, 0, 255]);

  const [image] = firefly.run("b/s.ffscene", { op: "import", file: "green.png" });
  firefly.run("b/s.ffscene", environment({ sky: "image", image, background: "sky" }));
  expect(render("b/s.ffscene", "out.png")).toEqual([0, 255, 0, 255]);
});

test("without OpenGL a raster render says what to install, and tracing works", ({ firefly }) => {
  firefly.write("a.obj", TRIANGLE);
  Object.assign(firefly.env, WITHOUT_GL);
  const render = (engine: string) =>
    firefly.call(`render a.obj -o a.png --size 8x8 --engine ${engine}`);
  expect(render("raster")).toMatchObject({ status: 1, stderr: expect.stringContaining("Mesa") });
  expect(render("trace").status).toBe(0);
});
