// Renaming, moving and deleting in a workspace on disk, by script.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";
import { CUBE, expect, lines, test, type Program } from "./program";

const CASE = path.join(ROOT, "tests/fixtures/cases/windows-texture-path");
const RUN = "run - --scene w/room.ffscene";

const visibleFiles = (firefly: Program) =>
  Object.keys(firefly.snapshot()).filter((name) => /^w\/[^.]*\w\.\w+$/.test(name));

test("a script imports, renames and moves a model without a warning", ({ firefly }) => {
  fs.cpSync(CASE, firefly.path("in"), { recursive: true });
  const script = lines([
    { op: "import", file: "in/model.obj" },
    { op: "asset.rename", file: "models/model/model.obj", name: "Tile" },
    { op: "asset.rename", file: "models/model/wood.png", name: "oak" },
    { op: "folder.create", folder: "Kit" },
    { op: "asset.move", file: "models/model/Tile.obj", to: "Kit" },
  ]);
  expect(firefly.succeed(RUN, script).stderr).toBe("");
  expect(visibleFiles(firefly)).toEqual([
    "w/Kit/model/Tile.obj",
    "w/Kit/model/model.mtl",
    "w/Kit/model/oak.png",
    "w/room.ffscene",
    "w/workspace.ffworkspace",
  ]);
  expect(firefly.info("w/room.ffscene")).toMatchObject({
    materials: [{ textured: true }],
    warnings: [],
  });
});

test("a scene's name may change only in its letter case", ({ firefly }) => {
  firefly.run("w/room.ffscene", CUBE);
  firefly.run("w/room.ffscene", { op: "asset.rename", file: "room.ffscene", name: "Room" }, CUBE);
  expect(visibleFiles(firefly)).toEqual(["w/Room.ffscene", "w/workspace.ffworkspace"]);
  expect(firefly.run("w/Room.ffscene", { op: "list" })[0]).toHaveLength(2);
});

test("an export names the texture that was deleted", ({ firefly }) => {
  firefly.write("w/wood.png", fs.readFileSync(path.join(CASE, "wood.png")));
  firefly.run(
    "w/room.ffscene",
    { op: "material.create", name: "Oak", values: { base_color_map: { image: "wood" } } },
    CUBE,
    { op: "material.assign", material: "Oak" },
  );
  const deleting = firefly.succeed(RUN, lines([{ op: "asset.delete", file: "wood.png" }]));
  expect(deleting.stderr).toContain('The material "Oak" lacks its image wood.png');
  const { stderr } = firefly.succeed("convert w/room.ffscene out.glb");
  expect(stderr).toContain("the missing image wood.png was left out");
});
