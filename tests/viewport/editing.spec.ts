import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { FIREFLY, ROOT } from "../support/server";
import { expect, expectNear, test } from "./hand";

/** Two squares, one above the other, that share a material. */
function writeObj(folder: string, name: string, material: string): string[] {
  const corners = [0, 1, 2].map((y) => `v -1 ${y} 0\nv 1 ${y} 0\n`).join("");
  const part = (label: string, first: number) =>
    `o ${name} ${label}\nusemtl ${name} paint\nf ${first}/1 ${first + 1}/1 ${first + 3}/1 ${first + 2}/1\n`;
  const [obj, mtl] = ["obj", "mtl"].map((extension) => path.join(folder, `${name}.${extension}`));
  fs.writeFileSync(
    obj,
    `mtllib ${name}.mtl\n${corners}vt 0.5 0.5\n${part("low", 1)}${part("high", 3)}`,
  );
  fs.writeFileSync(mtl, `newmtl ${name} paint\n${material}\n`);
  return [obj, mtl];
}

test("imports, picks, drags each gizmo, edits a material, undoes, saves and reloads", async ({
  hand,
  page,
  server,
}) => {
  const glb = path.join(server.home, "Poster.glb");
  fs.copyFileSync(path.join(ROOT, "tests/fixtures/images/orange.jpg"), `${server.home}/orange.jpg`);
  execFileSync(FIREFLY, ["convert", writeObj(server.home, "Poster", "map_Kd orange.jpg")[0], glb]);
  const importFiles = async (files: string[], name: string) => {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("menuitem", { name: "File", exact: true }).click();
    await page.getByRole("menuitem", { name: "Import…" }).click();
    await (await chooser).setFiles(files);
    await expect.poll(() => hand.names("selection")).toEqual([name]);
  };
  const hueAt = async (position: number[]) => {
    const [red, green, blue] = await hand.colorAt(await hand.at(position));
    return red > blue + 60 ? "warm" : blue > red + 60 ? "blue" : `${red} ${green} ${blue}`;
  };

  await importFiles([glb], "Poster");
  await hand.run({ op: "move", by: [-3, 0, 0] });
  await importFiles(writeObj(server.home, "Door", "Kd 0 0.1 0.9"), "Door");
  await hand.press("Alt+a", "1", "f", "-");
  await expect.poll(() => hueAt([-3, 0.5, 0])).toBe("warm");

  await hand.click([-3, 0.5, 0]);
  expect(await hand.names("selection")).toEqual(["Poster"]);
  await page.mouse.dblclick(...(await hand.at([0.7, 1.7, 0])));
  expect(await hand.names("selection")).toEqual(["Door high"]);
  await hand.press("Escape");
  await hand.click([0.7, 1.7, 0]);
  expect(await hand.names("selection")).toEqual(["Door"]);

  await hand.drag(await hand.at([0, 0, 0], 70, 0), await hand.at([1, 0, 0], 70, 25));
  expectNear(await hand.get("Door", "transform.position"), [1, 0, 0], 0.02);
  await hand.press("r");
  await hand.drag(await hand.at([1, 0, 0], 0, -80), await hand.at([1, 0, 0], 0, -40));
  expectNear(await hand.get("Door", "transform.scale"), [1, 0.5, 1], 0.02);
  await hand.press("e");
  await hand.drag(await hand.at([1, 0, 0], 61, -61), await hand.at([1, 0, 0], -90, -90));
  expectNear(
    await hand.get("Door", "transform.rotation"),
    [0, 0, Math.SQRT1_2, Math.SQRT1_2],
    0.02,
  );

  // Both of the door's parts wear the material.
  await hand.press("Alt+a");
  await page.getByRole("tab", { name: "Materials" }).click();
  await page
    .getByRole("listbox", { name: "Materials" })
    .getByRole("option", { name: "Door paint" })
    .click();
  const editor = page.getByRole("group", { name: "Chosen material" });
  for (const roughness of ["0.75", "0.25"]) {
    await editor.getByLabel("Roughness", { exact: true }).fill(roughness);
    await hand.press("Enter");
    await expect(editor.getByLabel("Roughness", { exact: true })).not.toBeFocused();
  }
  await hand.press("Control+z");
  for (const part of ["Door low", "Door high"])
    expect(await hand.get(part, "material.roughness")).toBe(0.75);

  const describe = async () => ({
    objects: await hand.run({ op: "list" }),
    info: await hand.run({ op: "info" }),
    door: await hand.get("Door", "transform"),
    roughness: await hand.get("Door low", "material.roughness"),
  });
  const before = await describe();
  await hand.press("Control+s");
  await page.getByRole("dialog").getByLabel("Name").fill("Hall");
  await hand.press("Enter");
  await expect(page).toHaveTitle("Hall – Firefly");
  await page.reload();
  expect(await describe()).toEqual(before);
  await expect.poll(() => hueAt([-3, 0.5, 0])).toBe("warm");
  expect(await hueAt([0.25, 0.5, 0])).toBe("blue");
  const saved = execFileSync(FIREFLY, ["info", `${server.workspace}/Hall.ffscene`, "--json"]);
  expectNear([JSON.parse(String(saved)).surface_area], [6], 0.1);
});

test("a model and a picture are dragged in from the Workspace panel", async ({
  hand,
  page,
  server,
}) => {
  fs.copyFileSync(
    path.join(ROOT, "tests/fixtures/images/orange.jpg"),
    `${server.workspace}/Peel.jpg`,
  );
  writeObj(server.workspace, "Door", "Kd 0 0.1 0.9");
  await hand.run({ op: "refresh" });
  const dragIn = async (name: RegExp, position: number[]) => {
    await page.getByRole("listbox", { name: "Workspace" }).getByRole("option", { name }).hover();
    await page.mouse.down();
    await page.mouse.move(...(await hand.at(position)), { steps: 3 });
    await page.mouse.up();
  };

  await dragIn(/Door/, [2, 0, 1]);
  await expect.poll(() => hand.names("selection")).toEqual(["Door"]);
  expectNear(await hand.get("Door", "transform.position"), [2, 0, 1], 0.1);
  await dragIn(/Peel/, [2.5, 1.5, 1]);
  const textured = async () =>
    (await hand.run({ op: "info" })).materials.map(
      ({ textured }: { textured: boolean }) => textured,
    );
  await expect.poll(textured).toEqual([false, true]);
});

test("the tools, Escape, Alt, the box, icons, the array form and the clipboard", async ({
  hand,
  page,
}) => {
  await hand.press("c");
  await hand.click([0, 0, 0]);
  await hand.press("s");
  expectNear(await hand.get("Cube", "transform.position"), [0, 0.5, 0], 0.05);

  const [top, aside] = [await hand.at([0, 0.5, 0]), await hand.at([2, 0.5, 1])];
  await hand.drag(top, aside, "left", async () => {
    await expect(page.locator(".readout")).toHaveText(/^X (1\.9|2\.0)\d m\s+Z (0\.9|1\.0)\d m$/);
    await hand.press("Escape");
  });
  expectNear(await hand.get("Cube", "transform.position"), [0, 0.5, 0], 0.05);
  await page.keyboard.down("Alt");
  await hand.drag(top, aside);
  await page.keyboard.up("Alt");
  expectNear(await hand.get("Cube 2", "transform.position"), [2, 0.5, 1], 0.1);

  // The letters typed here are shortcuts anywhere else.
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("");
  await page.keyboard.type("chair\n");
  await expect(page.getByRole("button", { name: "Select Tool" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );

  await hand.run({ op: "add", shape: "point_light", name: "Lamp", position: [-3, 1, 0] });
  await hand.drag(await hand.at([-3, 1, 0], -60, -40), await hand.at([0, 0, 0], 0, 60));
  expect((await hand.names("selection")).sort()).toEqual(["Cube", "Lamp"]);
  await hand.click([-3, 1, 0]);
  expect(await hand.names("selection")).toEqual(["Lamp"]);
  await hand.press("Delete");

  await hand.click([2, 0.5, 1]);
  await hand.press("a");
  await expect.poll(() => hand.names("list")).toHaveLength(5);
  await hand.press("Escape");
  expect(await hand.names("list")).toEqual(["Cube", "chair"]);
  await hand.press("a");
  await page.getByRole("button", { name: "Ring" }).click();
  await hand.press("Enter");
  expectNear(await hand.get("chair 7", "transform.position"), [-2, 0.5, -1], 0.2);
  expect((await hand.run({ op: "history" })).steps.slice(-2)).toEqual([
    "Delete Lamp",
    "Array chair",
  ]);

  await hand.press("Control+c");
  await hand.run({ op: "new", discard: true });
  await hand.press("Control+v");
  await expect.poll(() => hand.names("list")).toHaveLength(12);
});

test("a picture file goes onto the object under it, and the middle button pastes nothing", async ({
  hand,
  page,
}) => {
  const session = await page.context().newCDPSession(page);
  const drop = async ([x, y]: number[]) => {
    const files = [path.join(ROOT, "tests/fixtures/images/orange.jpg")];
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await session.send("Input.dispatchDragEvent", { type, x, y, data });
  };
  await hand.run({ op: "add", shape: "cube" });
  await drop(await hand.at([0, 2, 0]));
  await expect(page.locator(".status-line")).toContainText("Imported orange.jpg");
  expect((await hand.run({ op: "history" })).steps).toEqual(["Add Cube"]);

  await drop(await hand.at([0, 0, 0]));
  await expect
    .poll(async () => (await hand.run({ op: "info" })).materials)
    .toMatchObject([{ textured: true }]);

  await page.evaluate(() => addEventListener("paste", () => (document.title = "Pasted")));
  await hand.drag(await hand.at([0, 0, 0]), await hand.at([1, 0, 0]), "middle");
  expect((await hand.run({ op: "view.get" })).focus[0]).toBeLessThan(-0.5);
  expect(await page.title()).not.toBe("Pasted");
});
