// The program's quick ways, against the plain ones.
import fs from "node:fs";
import path from "node:path";
import { loadable, PUBLIC_MODELS } from "../support/gltf";
import { ROOT } from "../support/server";
import { expect, test, TRIANGLE } from "./program";

test("a model's totals are the same whether or not it is placed", ({ firefly }) => {
  const lists = [path.join(ROOT, "tests/fixtures/cases/manifest.json")];
  if (fs.existsSync(PUBLIC_MODELS)) lists.push(path.join(PUBLIC_MODELS, "manifest.json"));
  const models = lists.flatMap((list) => loadable(list));
  expect(models.length).toBeGreaterThan(10);
  const totals = (info: object) =>
    JSON.stringify(info, (key, value) => (key === "id" || key === "warnings" ? undefined : value));
  for (const [i, file] of models.entries()) {
    const [, placed] = firefly.run(`${i}/S.ffscene`, { op: "import", file }, { op: "info" });
    expect(totals(firefly.info(file)), file).toBe(totals(placed));
  }
});

test("many imports in one script leave what as many scripts would", ({ firefly }) => {
  firefly.write("a/lamp.obj", `mtllib lamp.mtl\nusemtl Silk\n${TRIANGLE}`);
  firefly.write("a/lamp.mtl", "newmtl Silk\nKd 1 0 0\n");
  firefly.write("b/lamp.obj", `${TRIANGLE}f 3 2 1\n`);
  firefly.write("c/rug.obj", `mtllib rug.mtl\nusemtl Wool\n${TRIANGLE}`);
  firefly.write("d/rug.obj", firefly.read("c/rug.obj"));
  firefly.write("d/rug.mtl", "newmtl Wool\nKd 0 0 1\n");
  const bring = (file: string, more = {}) => ({ op: "import", file, ...more });
  const commands = [
    bring("a/lamp.obj", { name: "First" }),
    bring("c/rug.obj"),
    bring("a/lamp.obj"),
    { op: "prefab.create", target: "First" },
    { op: "save" },
    bring("b/lamp.obj"),
    bring("d/rug.obj"),
    bring("b/lamp.obj", { replace: "rug" }),
    bring("c/rug.obj"),
  ];
  firefly.run("one/S.ffscene", ...commands);
  for (const command of commands) firefly.run("many/S.ffscene", command);

  const files = (folder: string) =>
    Object.keys(firefly.snapshot())
      .filter((name) => name.startsWith(`${folder}/`) && !name.includes(".firefly"))
      .map((name) => name.slice(folder.length));
  expect(files("one")).toEqual(files("many"));
  const { objects, triangles } = firefly.info("many/S.ffscene");
  expect(firefly.info("one/S.ffscene")).toMatchObject({ objects, triangles });
});

test("a model that comes to name a new file does not take another model's", ({ firefly }) => {
  firefly.write("lamp.obj", `mtllib paint.mtl\nusemtl Red\n${TRIANGLE}`);
  firefly.write("paint.mtl", "newmtl Red\nKd 1 0 0\n");
  firefly.write("rug.obj", TRIANGLE);
  firefly.run("w/S.ffscene", { op: "import", file: "lamp.obj" }, { op: "import", file: "rug.obj" });
  firefly.write("w/models/rug/rug.obj", firefly.read("lamp.obj"));
  expect(firefly.info("w/S.ffscene").warnings.join()).toContain("paint.mtl");
});
