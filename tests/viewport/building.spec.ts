// Building to measure, with a real mouse and keys.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { FIREFLY } from "../support/server";
import { expect, expectNear, test, type Hand } from "./hand";

async function find(hand: Hand, words: string) {
  await hand.press("Control+k");
  await hand.page.getByRole("dialog").locator("input").fill(words);
  await hand.press("Enter");
}

async function type(hand: Hand, label: string, text: string) {
  await hand.page.getByRole("textbox", { name: label, exact: true }).click();
  await hand.page.keyboard.insertText(text);
  await hand.press("Enter");
}

test("a size is typed in the scene's unit, with or without its proportions", async ({
  hand,
  page,
}) => {
  await find(hand, "cube");
  await find(hand, "centimetres");
  await type(hand, "Size Width", "220");
  await page.getByRole("button", { name: "Keep proportions" }).click();
  await type(hand, "Size Height", "0.5 m");
  expectNear(await hand.run({ op: "size" }), [1.1, 0.5, 0.5], 1e-5);
  expect(await hand.get("Cube", "transform.scale")).toEqual([1, 1, 1]);
  await find(hand, "feet and");
  await expect(page.getByLabel("Size Width")).toHaveValue(`3' 7 5/16"`);
});

test("walls are drawn with typed lengths, and walked among", async ({ hand, page }) => {
  await hand.press("Shift+L");
  await type(hand, "Height", "2.8");
  await hand.click([-2, 0, -1]);
  for (const [towards, length] of [
    [[1, 0, -1], "3.6"],
    [[1.6, 0, 1], "250cm"],
    [[0, 0, 1.5], "3.6"],
  ] as const) {
    await page.mouse.move(...(await hand.at([...towards])));
    await page.keyboard.type(length);
    await hand.press("Enter");
  }
  await hand.press("c");
  expectNear(await hand.run({ op: "size", inside: true }), [3.6, 2.8, 2.5], 1e-4);

  const heightOfCorner = async () => (await hand.at([-2, 2.8, -1]))[1];
  await hand.press("Shift+V");
  await expect(page.getByText("a drag looks around")).toBeVisible();
  const before = await heightOfCorner();
  await page.keyboard.down("w");
  await expect.poll(heightOfCorner).toBeLessThan(before - 10);
  await page.keyboard.up("w");
  await hand.press("Escape");
  await expect(page.getByText("a drag looks around")).toBeHidden();
});

test("a spawn point is picked and given properties, which an export has", async ({
  hand,
  page,
  server,
}) => {
  await hand.run({ op: "add", shape: "empty", name: "Spawn", position: [1, 1, 0] });
  await hand.run({ op: "select", target: [] });
  await hand.frame();
  await hand.click([1, 1, 0]);
  await page.getByRole("button", { name: "Add Component" }).click();
  await page.getByRole("menuitem", { name: "Properties" }).click();
  await expect(page.getByLabel("New property")).toBeFocused();
  for (const [name, text] of Object.entries({ team: "red", safe: "true", loot: '{"keys":[1]}' })) {
    await type(hand, "New property", name);
    await expect(page.getByRole("textbox", { name, exact: true })).toBeFocused();
    await page.keyboard.type(`${text}\n`);
  }
  await page.getByLabel("safe is on").click();
  await hand.run({ op: "save", file: "Level" });
  const gltf = path.join(server.home, "level.gltf");
  execFileSync(FIREFLY, ["convert", path.join(server.workspace, "Level.ffscene"), gltf]);
  const [spawn] = JSON.parse(fs.readFileSync(gltf, "utf8")).nodes;
  expect(spawn.extras).toEqual({ team: "red", safe: false, loot: { keys: [1] } });
});

test("the Scatter form previews, and applies as one step", async ({ hand, page }) => {
  await hand.run({ op: "add", shape: "plane", name: "Ground", size: [6, 1, 6] });
  await hand.run({ op: "add", shape: "cone", name: "Tree", size: [0.3, 0.8, 0.3] });
  await hand.run({ op: "select", target: ["Tree", "Ground"] });
  await find(hand, "scatter…");
  await type(hand, "Count", "12");
  await page.getByRole("button", { name: "Apply" }).click();
  expect(await hand.names("list")).toHaveLength(2 + 1 + 12);
  await hand.press("Control+z");
  expect(await hand.names("list")).toHaveLength(2);
});

test("a model's settings are chosen in a dialog, and 3D text outlasts a reload", async ({
  hand,
  page,
}) => {
  await page.evaluate(() =>
    window.firefly.importFiles([new File(["v 0 0 0\nv 200 0 0\nv 0 0 100\nf 1 2 3"], "sail.obj")]),
  );
  await find(hand, "model settings");
  const dialog = page.getByRole("dialog");
  await expect(page.getByText("Rescale it?")).toBeVisible();
  await dialog.getByLabel("Units").selectOption("cm");
  await expect(dialog).toContainText("2 m × 0 m × 1 m");
  await expect(page.getByText("Rescale it?")).toBeHidden();
  await dialog.getByLabel("Up axis").selectOption("z");
  await expect(dialog).toContainText("2 m × 1 m × 0 m");
  await dialog.getByRole("button", { name: "Done" }).click();

  await page.evaluate(async () => {
    await Promise.all(
      [{ op: "add", shape: "text" }, { op: "work.cancel" }].map(window.firefly.run),
    );
  });
  expect((await hand.run({ op: "size" }))[0]).toBeGreaterThan(1);
  await find(hand, "3d text");
  await type(hand, "Text", "HI");
  expect((await hand.run({ op: "size" }))[1]).toBeCloseTo(0.5, 3);
  const { bounds, triangles } = await hand.run({ op: "info" });
  await page.reload();
  await expect.poll(() => hand.run({ op: "info" })).toMatchObject({ bounds, triangles });
});

test("the Render panel says what is hidden here but not there", async ({ hand, page }) => {
  await hand.run({ op: "add", shape: "cube", name: "Roof" });
  await hand.run({ op: "hide" });
  await page.getByRole("tab", { name: "Render" }).click();
  await expect(page.getByText("not in renders: “Roof”")).toBeVisible();
  await page.getByRole("button", { name: "Leave Out of Renders" }).click();
  await expect(page.getByText("not in renders")).toBeHidden();
  expect(await hand.get("Roof", "visibility.render")).toBe(false);
});
