// Reloads, crashes, dead servers, other writers and bad files, in the whole editor.
import fs from "node:fs";
import path from "node:path";
import type { Server } from "../support/server";
import { cube, Editor, expect, put, script, square, test } from "./editor";

const read = (server: Server, name = "Room.ffscene") =>
  fs.readFileSync(path.join(server.workspace, name), "utf8");

function journalFiles(server: Server): string[] {
  const folder = path.join(server.workspace, ".firefly/journals");
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
}

const journalText = (server: Server) =>
  journalFiles(server)
    .map((file) => fs.readFileSync(file, "utf8"))
    .join("");

test("a reload keeps the last edit, 14 quick ones, and an import", async ({ editor, server }) => {
  const before = read(server);
  const names = Array.from({ length: 14 }, (_, i) => `Cube ${i}`);
  await editor.editAndReload(cube("Last"));
  expect(await editor.names()).toEqual(["Floor", "Last"]);
  await editor.editAndReload(...names.map(cube));
  expect(await editor.names()).toEqual(["Floor", "Last", ...names]);

  await editor.reloadedBy(() =>
    editor.page.evaluate(async (text) => {
      await window.firefly.importFiles([new File([text], "tile.obj")]);
      location.reload();
    }, square()),
  );
  expect((await editor.run({ op: "info" })).triangles).toBe(16 * 12 + 2);
  await expect(editor.page).toHaveTitle("• Room – Firefly");
  expect(await editor.warnsOnLeaving()).toBe(false);
  expect(read(server)).toBe(before);

  await editor.run({ op: "undo" });
  await editor.page.keyboard.press("Control+S");
  await expect(editor.page).toHaveTitle("Room – Firefly");
  expect(read(server)).toContain("Cube 13");
  expect(read(server)).not.toContain("tile");
});

test("the example and a never-saved scene keep their edits too", async ({ page, server }) => {
  const editor = await new Editor(page).visit(server.url);
  const example = await editor.names();
  expect(example.length).toBeGreaterThan(10);
  await editor.editAndReload(cube("Mine"));
  expect(await editor.names()).toEqual([...example, "Mine"]);

  await editor.editAndReload({ op: "new" }, cube("Alone"));
  expect(await editor.names()).toEqual(["Alone"]);

  await editor.tile("Welcome, Draft").dblclick();
  await expect.poll(() => editor.names()).toEqual([...example, "Mine"]);
  await expect(editor.tile("Untitled, Draft")).toBeVisible();
});

test("a crashed tab's work opens in the next, without its torn last record", async ({
  editor,
  server,
  context,
}) => {
  await editor.run(cube("Kept"));
  await expect.poll(() => journalText(server)).toContain("Kept");
  const crashed = editor.page.waitForEvent("crash");
  (await context.newCDPSession(editor.page)).send("Page.crash").catch(() => undefined);
  await crashed;
  fs.appendFileSync(journalFiles(server)[0], '{"label":"Add Cube","chan');

  const next = await new Editor(await context.newPage()).visit(server.url);
  expect(await next.names()).toEqual(["Floor", "Kept"]);
  await next.editAndReload(cube("Later"));
  expect(await next.names()).toEqual(["Floor", "Kept", "Later"]);
});

test("a killed server is reported, and nothing is lost when it is back", async ({
  editor,
  server,
  context,
}) => {
  const { page } = editor;
  const before = read(server);
  await editor.run(cube("Before"));
  await server.kill();
  await editor.run(cube("During"));
  const alert = page.getByRole("alert").filter({ hasText: "not being stored" });
  await expect(alert).toContainText("firefly edit");
  expect(await editor.warnsOnLeaving()).toBe(true);
  const copy = await editor.download(server.home, () => editor.click("Download a Copy"));
  expect(fs.readFileSync(copy, "utf8")).toContain("During");

  await page.keyboard.press("Control+S");
  await expect(editor.dialog).toContainText("lost its server");
  await editor.click("Cancel");
  expect(read(server)).toBe(before);

  // The same port: the program opens a new tab, and the old one works again.
  await server.restart();
  await (await new Editor(await context.newPage()).visit(server.url)).page.close();
  // The button may be gone already, since the page also retries by itself.
  await alert
    .getByRole("button", { name: "Retry" })
    .evaluateAll((buttons: HTMLElement[]) => buttons.forEach((button) => button.click()));
  await expect(alert).toBeHidden();
  expect(await editor.warnsOnLeaving()).toBe(false);
  expect(journalText(server)).toContain("During");

  await server.restart("0");
  await editor.visit(server.url);
  expect(await editor.names()).toEqual(["Floor", "Before", "During"]);
});

test("a failed save leaves the old file, and Retry writes the new", async ({ editor, server }) => {
  const before = read(server);
  await editor.run(cube("Chair"));
  await editor.page.route("**/api/file?*", (route) =>
    route.request().method() === "PUT"
      ? route.fulfill({ status: 507, body: "Room.ffscene: the disk is full" })
      : route.fallback(),
  );
  await editor.page.keyboard.press("Control+S");
  await expect(editor.dialog).toContainText("Room.ffscene: the disk is full");
  await expect(editor.page).toHaveTitle(/^•/);
  expect(read(server)).toBe(before);

  await editor.page.unrouteAll();
  await editor.click("Retry");
  await expect(editor.page).toHaveTitle("Room – Firefly");
  expect(read(server)).toContain("Chair");
});

test("two tabs keep their own work, and Save As takes only one's", async ({
  editor,
  server,
  context,
}) => {
  await editor.run(cube("First"));
  const other = await new Editor(await context.newPage()).visit(server.url);
  await expect(other.panel.getByRole("option")).toHaveCount(1); // a live tab's journal is no draft
  await other.editAndReload(cube("Second"));
  expect(await other.names()).toEqual(["Floor", "Second"]);

  await editor.run({ op: "save" });
  await other.page.keyboard.press("Control+Shift+S");
  await other.dialog.getByLabel("Name").fill("rooms/Second");
  await other.click("Save");
  await expect(other.page).toHaveTitle("Second – Firefly");
  expect(read(server)).toContain("First");
  expect(read(server, "rooms/Second.ffscene")).toContain("Second");

  await other.saveAs("Room");
  await expect(other.dialog).toContainText("Room.ffscene already exists");
  await other.click("Replace");
  await expect(other.page).toHaveTitle("Room – Firefly");
  expect(read(server)).toContain("Second");
});

const set = (target: string, field: string, value: unknown) => ({
  op: "set",
  target,
  field,
  value,
});

test("a move in one tab and a rename in another are both kept, across a reload", async ({
  editor,
  server,
  context,
}) => {
  await editor.run({ op: "move", target: "Floor", by: [1, 0, 0] });
  const other = await new Editor(await context.newPage()).visit(server.url);
  await other.run(set("Floor", "name", "Stage"));
  await other.run({ op: "save" });
  await editor.page.bringToFront();
  await editor.editAndReload();
  await editor.page.keyboard.press("Control+S");
  await expect(editor.page).toHaveTitle("Room – Firefly");
  expect(read(server)).toContain('"name":"Stage","transform":{"position":[1,0,0]}');

  script(server, "Room.ffscene", cube("Theirs"));
  await editor.regainFocus();
  await expect.poll(() => editor.names()).toEqual(["Stage", "Theirs"]);
  await editor.page.keyboard.press("Control+Z");
  await expect(editor.page).toHaveTitle("• Room – Firefly");
  expect(await editor.names()).toEqual(["Stage", "Theirs"]);
});

test("a conflict is asked about, lasts through a reload, and each choice is kept", async ({
  editor,
  server,
}) => {
  const { page } = editor;
  script(server, "Room.ffscene", cube("Lamp"), cube("Rug"));
  await editor.editAndReload();
  await editor.run(set("Floor", "transform.position", [1, 0, 0]));
  await editor.run(set("Lamp", "name", "Lantern"));
  await editor.run({ op: "add", shape: "cone", name: "Vase", parent: "Rug" });
  script(
    server,
    "Room.ffscene",
    set("Floor", "transform.position", [2, 0, 0]),
    set("Lamp", "name", "Torch"),
    { op: "delete", target: "Rug" },
  );
  const theirs = read(server);
  await page.keyboard.press("Control+S");
  await expect(editor.dialog.getByRole("row", { name: "Name Lantern Torch" })).toBeVisible();
  await editor.click("Decide Later");
  await editor.editAndReload();
  await expect(editor.alert).toContainText("conflict");
  expect(read(server)).toBe(theirs);

  await page.keyboard.press("Control+S");
  await editor.dialog.getByLabel("Lantern").getByRole("button", { name: "Take Theirs" }).click();
  await editor.click("Keep All Mine");
  await expect(page).toHaveTitle("Room – Firefly");
  await expect(editor.alert).toHaveCount(0);
  expect(await editor.names()).toEqual(["Floor", "Torch", "Rug", "Vase"]);
  expect(read(server)).toContain('"position":[1,0,0]');
});

test("a file with Git's conflict markers is overwritten only on request", async ({
  editor,
  server,
}) => {
  await editor.run(cube("Mine"));
  put(path.join(server.workspace, "Room.ffscene"), read(server).replace("\n", "\n<<<<<<< HEAD\n"));
  await editor.page.keyboard.press("Control+S");
  await expect(editor.dialog).toContainText("could not be merged");
  expect(read(server)).toContain("<<<<<<<");
  await editor.click("Overwrite");
  await expect.poll(() => read(server)).toContain("Mine");
});

test("a wrong or damaged file leaves the scene alone, and a loose one asks where to go", async ({
  editor,
  server,
}) => {
  const good = read(server);
  const open = async (name: string, text: string | Uint8Array) => {
    await editor.page.keyboard.press("Control+O");
    await editor.choose(put(path.join(server.home, name), text), () =>
      editor.click("Open a File…"),
    );
  };
  await editor.run(cube("Mine"));
  const refusals = [
    ["cut.ffscene", good.slice(0, -20), /cut.*line \d+/],
    ["foreign.ffscene", '{"metadata":{"type":"App"}}', /foreign.*not a Firefly/],
    ["future.ffscene", good.replace(/"version": ?1/, '"version":99'), /future.*newer/],
    ["merge.ffscene", good.replace("\n", "\n<<<<<<< HEAD\n"), /merge.*conflict/],
    ["package.json", "{}", /package.json: Firefly imports/],
  ] as const;
  for (const [name, text, message] of refusals) {
    await open(name, text);
    await expect(editor.status).toContainText(message);
    expect(await editor.names()).toEqual(["Floor", "Mine"]);
  }

  await open("Loose.ffscene", `\uFEFF${good.replaceAll("\n", "\r\n")}`);
  await expect(editor.page).toHaveTitle("• Loose – Firefly");
  await editor.page.keyboard.press("Control+S");
  await expect(editor.dialog.getByLabel("Name")).toHaveValue("Loose");
  await editor.click("Save");
  await expect(editor.page).toHaveTitle("Loose – Firefly");
  expect(read(server, "Loose.ffscene")).toBe(good);
});
