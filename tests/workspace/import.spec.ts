// Models into the editor and out again.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";
import { CASES, cube, expect, info, put, square, test, type Editor } from "./editor";

const totals = (editor: Editor) => editor.run({ op: "info" });
const triangles = (editor: Editor) => expect.poll(async () => (await totals(editor)).triangles);

test("files, folders and zips come in, each as one step, and go out", async ({
  editor,
  server,
}) => {
  const folder = `${CASES}/texture-options`;
  const files = fs.readdirSync(folder).map((name) => `${folder}/${name}`);
  await editor.drop(files, undefined, { x: 0.85, y: 0.85 });
  await triangles(editor).toBe(14);
  const position = await editor.run({ op: "get", field: "transform.position" });
  expect(Math.hypot(...position)).toBeGreaterThan(0.5);

  const exported = async (name: string, format: string, button: string) => {
    await editor.fileMenu("Export…");
    await editor.dialog.getByLabel("Name").fill(name);
    await editor.dialog.getByLabel("Format").selectOption(format);
    if (button === "Export Selection") await editor.dialog.getByLabel("Only the selection").check();
    return editor.download(server.home, () => editor.click(button));
  };
  const glb = await exported("all", "glb", "Export Scene");
  expect(path.basename(glb)).toBe("all.glb");
  expect(info(glb).triangles).toBe(14);
  const zips = [
    await exported("a/b", "gltf", "Export Selection"),
    await exported("my part", "obj", "Export Selection"),
  ];

  await editor.run({ op: "new" });
  const ways = [
    () => editor.drop([folder]),
    () => editor.drop([zips[0]]),
    () => editor.choose(zips[1], () => editor.fileMenu("Import…")),
    () => editor.choose(folder, () => editor.fileMenu("Import Folder…")),
  ];
  for (const bringIn of ways) {
    await bringIn();
    await triangles(editor).toBe(2);
    expect((await totals(editor)).materials).toMatchObject([{ textured: true }]);
    await editor.run({ op: "undo" });
    expect(await editor.names()).toEqual([]);
  }

  await editor.drop([put(path.join(server.home, "tile.obj"), square())], editor.panel);
  await expect(editor.status).toContainText("Imported tile.obj");
  expect(await editor.names()).toEqual([]);
});

test("a bad model, a bad zip and Cancel change nothing", async ({ editor, server, context }) => {
  await editor.drop([`${CASES}/index-past-end/model.obj`]);
  await expect(editor.status).toContainText(/model.obj.*\d/);
  await editor.drop([put(path.join(server.home, "bad.zip"), "PK and no more")]);
  await expect(editor.status).toContainText("bad.zip");

  // A worker that never gets its code stands for a very large model.
  await editor.editAndReload();
  await context.route("**/jobs.worker.js", () => undefined);
  const file = put(path.join(server.home, "large.obj"), square());
  await editor.drop([file]);
  await expect(editor.page.getByRole("progressbar", { name: "Reading large.obj" })).toBeVisible();
  await editor.run(cube("Meanwhile"));
  await editor.click("Cancel");
  await expect(editor.status).toContainText("large.obj: cancelled");
  expect(await editor.names()).toEqual(["Floor", "Meanwhile"]);
  expect(fs.existsSync(path.join(server.workspace, "models"))).toBe(false);

  await context.unrouteAll();
  await editor.drop([file]);
  await triangles(editor).toBe(26);
});

test("a dropped model rests on the ground, wherever its origin is", async ({ editor, server }) => {
  const sunken = "v 20 -3 0\nv 21 -3 0\nv 20 -2 0\nf 1 2 3\n";
  await editor.drop([put(path.join(server.home, "sunken.obj"), sunken)], undefined, {
    x: 0.85,
    y: 0.85,
  });
  await expect.poll(() => editor.names()).toContain("sunken");
  const [x, y] = await editor.run({ op: "get", field: "transform.position" });
  expect(Math.abs(x + 20.5)).toBeLessThan(10);
  expect(y).toBeCloseTo(3);
});

test("a model in centimetres lands again when it is rescaled", async ({ editor, server }) => {
  const chair = "v 40 -8 0\nv 90 -8 0\nv 40 70 0\nf 1 2 3\n";
  await editor.drop([put(path.join(server.home, "seat.obj"), chair)], undefined, {
    x: 0.85,
    y: 0.85,
  });
  await editor.click("It is in cm");
  const position = () => editor.run({ op: "get", target: "seat", field: "transform.position" });
  await expect.poll(async () => (await position())[1]).toBeCloseTo(0.08);
  expect(Math.abs((await position())[0])).toBeLessThan(10);
});

test("a huge model is rescaled, given its MTL, and re-imported", async ({ editor, server }) => {
  const outside = (name: string, text: string) => put(path.join(server.home, name), text);
  const head = "mtllib wall.mtl\nusemtl Paint\n";
  await editor.run({ op: "new" });
  await editor.drop([outside("wall.obj", square(300, head))]);
  await editor.click("It is in cm");
  expect((await totals(editor)).surface_area).toBeCloseTo(9);
  const { focus } = await editor.run({ op: "view.get" });
  expect(Math.hypot(...focus), "the view has followed").toBeLessThan(5);
  await editor.tileMenu("wall, Model", "Add to Scene");
  await expect.poll(async () => (await totals(editor)).surface_area).toBeCloseTo(18);
  await editor.run({ op: "undo" });

  await expect(editor.page.getByText("wall lacks wall.mtl")).toBeVisible();
  const library = outside("wall.mtl", "newmtl Paint\nKd 1 0 0\n");
  await editor.choose(library, () => editor.click("Supply…"));
  await expect
    .poll(async () => (await totals(editor)).materials)
    .toMatchObject([{ name: "Paint", base_color: [1, 0, 0, 1] }]);
  await expect(editor.page.getByText("wall lacks")).toBeHidden();

  const [{ id }] = (await totals(editor)).materials;
  await editor.run({ op: "set", target: id, field: "material.base_color", value: [0, 0, 1, 1] });
  await editor.run({ op: "duplicate" });
  await editor.run({ op: "set", field: "transform.position", value: [0, 0, 5] });
  const newer = [outside("wall.obj", square(400, head)), library];
  await editor.choose(newer, () => editor.tileMenu("wall, Model", "Re-import from…"));
  await expect.poll(async () => (await totals(editor)).surface_area).toBeCloseTo(32);
  await editor.editAndReload();
  expect(await totals(editor)).toMatchObject({
    bounds: { max: [expect.closeTo(4), expect.closeTo(4), 5] },
    materials: [{ id, base_color: [0, 0, 1, 1] }],
  });
});

test("Draco and meshopt load only for the files that need them", async ({
  editor,
  server,
  context,
}) => {
  const fetched = new Set<string>();
  context.on("request", (request) => fetched.add(/draco|meshopt/.exec(request.url())?.[0] ?? ""));
  await editor.editAndReload();
  await editor.drop([put(path.join(server.home, "tile.obj"), square())]);
  let total = 14;
  await triangles(editor).toBe(total);

  for (const codec of ["draco", "meshopt"]) {
    expect(fetched).not.toContain(codec);
    await editor.drop([path.join(ROOT, `tests/fixtures/features/${codec}.glb`)]);
    await triangles(editor).toBe((total += 2));
    expect(fetched).toContain(codec);
  }
});
