// The Workspace panel, and whole workspaces.
import fs from "node:fs";
import path from "node:path";
import { CASES, cube, expect, put, script, square, test } from "./editor";

test.describe(() => {
  test.use({ draws: true });

  test("files that are copied in or moved are found, and get pictures", async ({
    editor,
    server,
  }) => {
    const inside = (name: string) => path.join(server.workspace, name);
    const pictures = () => fs.readdirSync(inside(".firefly/thumbnails"));
    put(inside("models/props/tile.obj"), square());
    fs.copyFileSync(`${CASES}/windows-texture-path/wood.png`, inside("wood.png"));
    await editor.regainFocus();
    for (const name of ["Room, Scene", "tile, Model", "wood, Texture"])
      await expect(editor.tile(name).locator("img")).toBeVisible();
    await expect.poll(() => pictures().length).toBe(3);

    await editor.editAndReload();
    await expect(editor.tile("tile, Model").locator("img")).toBeVisible();
    expect(await editor.run({ op: "assets", search: "tile" })).toMatchObject([{ loaded: false }]);

    await editor.tile("tile, Model").dragTo(editor.page.getByLabel("Scene viewport"));
    await expect.poll(() => editor.names()).toContain("tile");
    await editor.run({ op: "save" });
    fs.renameSync(inside("models/props"), inside("things"));
    fs.renameSync(inside("things/tile.obj"), inside("slab.obj")); // without its sidecar
    await editor.editAndReload();
    expect(await editor.run({ op: "info" })).toMatchObject({ triangles: 14, warnings: [] });

    await editor.page.getByLabel("Search the workspace").fill("SLA");
    await expect(editor.panel.getByRole("option")).toHaveText([/slab/]);
    const before = pictures();
    fs.rmSync(inside("wood.png"));
    await editor.run({ op: "refresh" });
    expect(before.filter((name) => !pictures().includes(name))).not.toEqual([]);
  });
});

test("a model dropped on an object's row goes under it", async ({ editor, server }) => {
  const rows = editor.page.getByRole("treeitem");
  put(path.join(server.workspace, "tile.obj"), square());
  await editor.regainFocus();
  await editor.run({ op: "add", shape: "cube", name: "Shelf" });
  await editor.tile("tile, Model").dragTo(rows.filter({ hasText: "Shelf" }));
  await expect(rows.filter({ hasText: "tile" }).first()).toHaveAttribute("aria-level", "2");
  await editor.run({ op: "delete", target: "Shelf" });
  expect(await editor.names()).not.toContain("tile");
});

test("rename, delete with a list of users, and the way back", async ({ editor, server }) => {
  const { page } = editor;
  const triangles = async () => (await editor.run({ op: "info" })).triangles;
  const file = put(path.join(server.home, "tile.obj"), square());
  script(server, "Yard.ffscene", { op: "import", file });
  await editor.regainFocus();
  await editor.tile("tile, Model").dblclick();
  await expect.poll(triangles).toBe(14);

  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("<b>slab");
  await page.keyboard.press("Enter");
  await editor.tile("_b_slab, Model").click();
  await page.keyboard.press("Delete");
  await expect(editor.dialog.getByRole("listitem")).toHaveText(["Room (scene)", "Yard (scene)"]);
  await editor.click("Delete");
  await expect(editor.tile("_b_slab, Model")).toBeHidden();
  expect(await editor.names()).toContain("tile"); // the key did not reach the selected object

  await page.getByLabel("Show", { exact: true }).selectOption("Trash");
  await editor.tileMenu("_b_slab.obj, Deleted", "Restore");
  await expect(editor.panel).toHaveText("The trash is empty.");
  await expect.poll(triangles).toBe(14);

  await editor.run({ op: "asset.delete", file: "Yard.ffscene" });
  await editor.click("Empty Trash…");
  await editor.click("Empty Trash");
  await expect(editor.panel).toHaveText("The trash is empty.");
  const left = fs.readdirSync(server.workspace, { recursive: true, encoding: "utf8" });
  expect(left.filter((name) => name.includes("Yard"))).toEqual([]);
});

test("a workspace travels as a zip, and unsaved work waits in its own", async ({
  editor,
  server,
}) => {
  await editor.drop([`${CASES}/windows-texture-path`]);
  await expect.poll(() => editor.names()).toContain("model");
  await editor.run({ op: "save" });
  const totals = await editor.run({ op: "info" });
  const zip = await editor.download(server.home, () => editor.fileMenu("Export Workspace as Zip"));
  await editor.run(cube("Waiting"));

  await editor.click("Workspace workspace");
  await editor.click("New Workspace…");
  await editor.dialog.getByLabel("Folder").fill("~/second");
  await editor.reloadedBy(() => editor.click("Create"));
  await editor.choose(zip, () => editor.fileMenu("Import Workspace from Zip…"));
  await expect(editor.page).toHaveTitle("Room – Firefly");
  expect(await editor.run({ op: "info" })).toEqual(totals);
  const scene = (folder: string) => fs.readFileSync(path.join(server.home, folder, "Room.ffscene"));
  expect(scene("second")).toEqual(scene("workspace"));

  await editor.run(cube("Newer"));
  await editor.run({ op: "save" });
  await editor.drop([zip]);
  await expect(editor.status).toContainText("has a different Room.ffscene");
  expect(String(scene("second"))).toContain("Newer");

  await editor.click("Workspace second");
  await editor.reloadedBy(() => editor.dialog.getByRole("button", { name: /^workspace/ }).click());
  expect(await editor.names()).toContain("Waiting");
});
