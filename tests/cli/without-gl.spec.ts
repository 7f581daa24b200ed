// The program as it is built where there is no EGL.
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { ROOT } from "../support/server";
import { expect, test, TRIANGLE } from "./program";

const PROGRAM = path.join(ROOT, "build/firefly_without_gl");

test("all but the rasteriser works, and that says why not", ({ firefly }) => {
  expect(execFileSync("ldd", [PROGRAM], { encoding: "utf8" })).not.toMatch(/EGL|GLES/);
  firefly.write("a.obj", TRIANGLE);
  const call = (words: string) =>
    spawnSync(PROGRAM, words.split(" "), { cwd: firefly.folder, encoding: "utf8" });
  for (const words of ["convert a.obj a.glb", "convert a.obj a.html", "info a.glb"])
    expect(call(words), words).toMatchObject({ status: 0 });
  expect(call("render a.glb -o a.png --size 16x8 --engine trace").status).toBe(0);
  expect(firefly.picture("a.png").width).toBe(16);
  expect(call("render a.glb -o b.png")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("built without OpenGL; use --engine trace"),
  });
});
