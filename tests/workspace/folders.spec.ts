// Folders in the Workspace panel, and what it says before something in use changes.
import fs from "node:fs";
import path from "node:path";
import { CASES, cube, Editor, expect, put, square, test } from "./editor";

test("folders are made, dragged into and out of, renamed, deleted and restored", async ({
  editor,
  server,
}) => {
  const { page } = editor;
  const exists = (name: string) => fs.existsSync(path.join(server.workspace, name));
  const tiles = editor.panel.getByRole("option");
  put(path.join(server.workspace, "tile.obj"), square());
  await editor.run({ op: "material.create", name: "Oak" });
  await editor.click("New Folder");
  await page.keyboard.type("Kit\n");

  await editor.tile("tile, Model").click();
  await editor.tile("Oak, Material").click({ modifiers: ["ControlOrMeta"] });
  await editor.tile("tile, Model").dragTo(editor.tile("Kit, Folder"));
  await expect(tiles).toHaveText(["Kit2 items", /Room/]);
  expect(exists("Kit/tile.obj")).toBe(true);
  await page.getByLabel("Search the workspace").fill("oak");
  await editor.tileMenu("Oak, Material", "Show in Folder");
  await expect(tiles).toHaveText([/tile/, /Oak/]);

  await editor.tile("tile, Model").dragTo(page.getByRole("button", { name: "Top level" }));
  await expect(tiles).toHaveText([/Oak/]);
  await editor.panel.press("Alt+ArrowUp");
  await editor.tile("Room, Scene").click();
  await page.keyboard.press("m");
  await page.keyboard.type("kit\n");
  await expect(tiles).toHaveText(["Kit2 items", /tile/]);
  await editor.tileMenu("Kit, Folder", "Rename");
  await page.keyboard.type("Props\n");
  await expect(editor.tile("Props, Folder")).toHaveAttribute("aria-selected", "true");
  expect(await editor.run({ op: "save" })).toBe("Props/Room.ffscene");
  expect([exists("Props/Oak.ffmaterial"), exists("Kit")]).toEqual([true, false]);

  await editor.tileMenu("Props, Folder", "Delete");
  await expect(tiles).toHaveText([/tile/]);
  await page.getByLabel("Show", { exact: true }).selectOption("Trash");
  await editor.tile("Props, Deleted").dblclick();
  await expect.poll(() => exists("Props/Room.ffscene")).toBe(true);
});

test("keys on a tile leave the scene's selection alone, and Undo names its step", async ({
  editor,
}) => {
  const { page } = editor;
  await editor.run({ op: "add", shape: "cube", name: "Crate" });
  const before = await editor.run({ op: "list" });
  await editor.tile("Room, Scene").click();
  for (const key of ["x", "d", "g"]) await page.keyboard.press(`ControlOrMeta+${key}`);
  await expect(page.locator(".status-line")).toContainText("drag them onto a folder");
  expect(await editor.run({ op: "list" })).toEqual(before);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".status-line")).toContainText("Undo: Add");
});

test("the palette makes a folder and moves a scene, and another tab follows", async ({
  editor,
  server,
  context,
}) => {
  const other = await new Editor(await context.newPage()).visit(server.url);
  await other.run(cube("Lamp"));
  const { page } = editor;
  const command = async (name: string) => {
    await page.keyboard.press("Control+K");
    await page.keyboard.type(`${name}\n`);
  };
  await page.bringToFront();
  await command("new folder");
  await page.getByLabel("Name", { exact: true }).last().fill("Rooms");
  await editor.click("Create");
  await expect(editor.tile("Rooms, Folder")).toBeVisible();
  await editor.tile("Room, Scene").click();
  await command("move to folder");
  await editor.dialog.getByRole("option", { name: "Rooms" }).click();
  await expect(editor.tile("Rooms, Folder")).toContainText("1 item");

  expect(await other.run({ op: "save" })).toBe("Rooms/Room.ffscene");
  expect(fs.existsSync(path.join(server.workspace, "Room.ffscene"))).toBe(false);
});

test("a model's texture warns before it is renamed or deleted", async ({ editor }) => {
  const lacks = editor.page.getByText("model lacks wood.png");
  await editor.drop([`${CASES}/windows-texture-path`]);
  await editor.tileMenu("wood, Texture", "Rename");
  await editor.page.keyboard.type("oak\n");
  await expect(editor.dialog.getByRole("listitem")).toHaveText(["model (model)"]);
  await editor.click("Rename");
  await editor.tile("oak, Texture").click();
  await expect(lacks).toBeHidden();

  await editor.page.keyboard.press("Delete");
  await expect(editor.dialog.getByRole("listitem")).toHaveText(["model (model)"]);
  await editor.click("Delete");
  await expect(lacks).toBeVisible();
  await editor.page.getByLabel("Show", { exact: true }).selectOption("Trash");
  await editor.tileMenu("oak.png, Deleted", "Restore");
  await expect(lacks).toBeHidden();
});

test("an unused material shows its map after a reload", async ({ editor, server }) => {
  fs.copyFileSync(
    `${CASES}/windows-texture-path/wood.png`,
    path.join(server.workspace, "wood.png"),
  );
  await editor.run({ op: "refresh" });
  await editor.run({ op: "material.create", values: { base_color_map: { image: "wood" } } });
  await editor.run({ op: "save" });
  await editor.editAndReload();
  await editor.page.getByRole("tab", { name: "Materials" }).click();
  await expect(editor.page.getByRole("group", { name: "Chosen material" })).toContainText(
    "wood.png",
  );
});

test("a fresh workspace is saved before it goes into a zip", async ({ page, server }) => {
  const editor = await new Editor(page).visit(server.url);
  await editor.fileMenu("Export Workspace as Zip");
  await expect(editor.dialog).toContainText("it would lack Welcome, ");
  const zip = fs.readFileSync(
    await editor.download(server.home, () => editor.click("Save and Export")),
  );
  for (const { file } of await editor.run({ op: "assets" })) expect(zip.includes(file)).toBe(true);
  expect(zip.includes("materials/Brass.ffmaterial")).toBe(true);
});
