import { expect, test } from "./program";

test("info prints the same bytes on every run", ({ firefly }) => {
  firefly.write("a.mtl", "newmtl Oak\nKd 1 0 0\n");
  firefly.write("a.obj", "mtllib a.mtl\nusemtl Oak\nv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n");
  const [first, second] = [1, 2].map(() => firefly.call(["info", "a.obj", "--json"]).stdout);
  expect(first).toContain('"name":"Oak"');
  expect(second).toBe(first);
});
