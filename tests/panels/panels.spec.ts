import path from "node:path";
import { ROOT } from "../support/server";
import { closeScene, expect, test } from "./user";

const cubes = (...names: string[]) => names.map((name) => ({ op: "add", shape: "cube", name }));

test.beforeEach(({ user }) => closeScene(user));

test("the tree selects, renames, reparents, hides and searches", async ({ user, page }) => {
  const rows = page.getByRole("treeitem");
  await user.run(...cubes("A", "B", "C", "D"));
  await user.click(user.row("A"));
  await user.click(user.row("C"), { modifiers: ["Shift"] });
  await user.click(user.row("B"), { modifiers: ["ControlOrMeta"] });
  expect((await user.names("selection")).sort()).toEqual(["A", "C"]);
  await user.drag(user.row("A"), user.row("D"));
  await expect(rows).toHaveText(["B", "D", "A", "C"]);
  await expect(user.row("C")).toHaveAttribute("aria-level", "2");

  await user.click(user.row("B"));
  await user.press("F2");
  await page.keyboard.type("<b>cash</b>"); // c, a, s and h are shortcuts too
  await user.press("Enter");
  await expect(page.getByRole("tree")).toBeFocused();
  await user.press("Alt+ArrowDown");
  await expect(rows).toHaveText(["D", "A", "C", "<b>cash</b>"]);
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft"]) await user.press(key);
  await expect(rows).toHaveText(["D", "<b>cash</b>"]);

  await user.click(user.button("Hide D"));
  await expect(user.button("Show D")).toBeVisible();
  await user.click(user.button("Show D"));
  await user.click(user.row("D"), { button: "right" });
  await user.menu("Duplicate");
  await page.getByLabel("Search objects").fill("d 2");
  await expect(rows).toHaveText(["D 2"]);
});

test("the tree holds only the rows in view, and follows the selection", async ({ user, page }) => {
  await user.run(...cubes("Box"), { op: "array", pattern: "line", count: 5000 });
  await user.run({ op: "select", target: "Box 3000" });
  await expect(user.row("Box 3000")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
  await user.click(user.row("Box 3000"));
  await user.press("End");
  await expect(user.row("Box 5000")).toBeInViewport();
});

test("the Inspector takes sums and drags, and refuses bad values", async ({ user, page }) => {
  await user.run(...cubes("A", "B"));
  await user.type("Position X", "1,5*2");
  await user.type("Position Y", "1 +");
  await expect(user.panel("Inspector").getByRole("alert")).toContainText("type a number");
  await user.press("Escape");
  expect(await user.get("B", "transform.position")).toEqual([3, 0, 0]);

  // Typing that is left by selecting another object belongs to the first.
  await user.click(user.field("Position Z"));
  await page.keyboard.type("7");
  await user.click(user.row("A"), { modifiers: ["Shift"] });
  expect(await user.get(["A", "B"], "transform.position.z")).toEqual([0, 7]);
  await expect(user.field("Position X")).toHaveAttribute("placeholder", "Mixed");

  for (const ending of ["Escape", "release"]) {
    const { x, y } = (await user.field("Position X").boundingBox()) ?? { x: 0, y: 0 };
    await page.mouse.move(x + 10, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 110, y + 10, { steps: 4 });
    expect(await user.get(["A", "B"], "transform.position.x")).toEqual([0.5, 3.5]);
    if (ending === "Escape") await user.press("Escape");
    await page.mouse.up();
    expect(await user.get("A", "transform.position.x")).toBe(ending === "Escape" ? 0 : 0.5);
  }
  await user.press("Control+z");
  expect(await user.get(["A", "B"], "transform.position.x")).toEqual([0, 3]);
  await user.click(user.button("Reset Position"));
  await expect(user.field("Position X")).toHaveValue("0");

  await user.click(user.button("Add Component"));
  await user.menu("Light");
  await user.panel("Inspector").getByLabel("Kind").selectOption("Spot");
  await expect(user.field("Outer cone")).toHaveValue("45");
  await user.click(user.button("Light menu"));
  await user.menu("Remove Light");
  await expect(user.field("Intensity")).toHaveCount(0);
});

test("a material is made, edited, shared and made unique", async ({ user, page }) => {
  const panel = user.panel("Materials");
  const tile = panel.getByRole("option", { name: "Oak", exact: true });
  await user.run(...cubes("A", "B"));
  await user.click(user.tab("Materials"));
  await user.click(user.button("New material"));
  await page.keyboard.type("Oak");
  await user.press("Enter");
  const plain = await tile.locator("img").getAttribute("src");

  await user.click(user.button("Assign to Selection"));
  await user.drag(tile, user.row("A"));
  await expect(tile).toContainText("2 users");
  await user.click(panel.getByRole("button", { name: "Pick Base color" }));
  await user.click(page.getByRole("slider", { name: "Saturation and brightness" }));
  await user.press("Escape");
  const [red, green, blue] = await user.get("A", "material.base_color");
  expect([red > 2 * green, green]).toEqual([true, blue]);
  await expect(tile.locator("img")).not.toHaveAttribute("src", plain ?? "");

  await user.click(panel.getByRole("button", { name: "Color map: None" }));
  const chooser = page.waitForEvent("filechooser");
  await user.click(page.getByRole("option", { name: "Import image…" }));
  const image = "tests/fixtures/cases/texture-options/wood.png";
  await (await chooser).setFiles(path.join(ROOT, image));
  await expect(panel.getByRole("button", { name: /Color map: wood/ })).toBeVisible();

  await user.click(user.button("Make Unique"));
  await expect(tile).toContainText("1 user");
  await user.click(tile);
  await user.press("Delete");
  await expect(page.getByRole("dialog")).toContainText("Oak is used by");
  await user.click(user.button("Delete"));
  await expect(tile).toBeHidden();
  expect(await user.names("list")).toEqual(["A", "B"]);
  await user.press("ControlOrMeta+z");
  await expect(tile).toContainText("1 user");
});

test("a change to the leg of one of twelve chairs is applied to all", async ({ user, page }) => {
  await user.run(
    { op: "add", shape: "cube", name: "Chair", position: [0, 0, 3] },
    { op: "add", shape: "cylinder", name: "Leg", parent: "Chair" },
    { op: "prefab.create", target: "Chair" },
    { op: "array", pattern: "ring", count: 12, center: [0, 0, 0] },
  );
  const objects: { id: string; name: string }[] = await user.run({ op: "list" });
  const legs = objects.filter(({ name }) => name === "Leg").map(({ id }) => id);
  const heights = () => user.get(legs, "transform.scale.y");

  await user.click(user.button("Collapse all"));
  await user.click(user.button("Expand Chair 5"));
  await user.click(user.row("Leg"));
  await user.type("Scale Y", "2");
  await user.type("Position X", "0,25");
  await expect(user.row("Leg").getByTitle("Has overrides")).toBeVisible();
  expect(await heights()).toEqual(legs.map((_, index) => (index === 4 ? 2 : 1)));

  await user.click(user.button("2 differences"));
  await expect(page.getByRole("dialog")).toContainText("1, 1, 1 → 1, 2, 1");
  await user.click(user.button("Revert Position of Leg"));
  await user.click(user.button("Apply All"));
  expect(await heights()).toEqual(Array(12).fill(2));
  expect(await user.get(legs, "transform.position.x")).toEqual(Array(12).fill(0));

  await user.press("Control+z");
  expect((await heights()).filter((height: number) => height === 2)).toHaveLength(1);
  await user.click(user.button("Scale is overridden"));
  await user.menu("Apply to Chair");
  expect(await heights()).toEqual(Array(12).fill(2));
  await expect(user.button("No differences")).toBeDisabled();

  await user.click(user.button("Edit prefab"));
  await expect(page.getByRole("treeitem")).toHaveText(["Chair", "Leg"]);
});

test("a difference is applied at the level that the user picks", async ({ user }) => {
  await user.run(
    ...cubes("Chair", "Suite"),
    { op: "prefab.create", target: "Chair" },
    { op: "parent", target: "Chair", parent: "Suite" },
    { op: "prefab.create", target: "Suite" },
    { op: "prefab.place", prefab: "Chair", name: "Spare" },
    { op: "select", target: "Suite/Chair" },
  );
  await user.type("Scale X", "3");
  await user.click(user.button("1 difference"));
  await user.click(user.button("Apply Scale of Chair"));
  await user.menu("Apply to Chair");
  expect(await user.get("Spare", "transform.scale.x")).toBe(3);
  await user.press("Escape");

  await user.click(user.row("Spare"), { button: "right" });
  await user.menu("Replace with Prefab…");
  await user.page.keyboard.type("sui");
  await user.press("Enter");
  expect(await user.names("selection")).toEqual(["Suite 2"]);
  await user.click(user.button("Instance menu"));
  await user.menu("Unpack Completely");
  await expect(user.button("Instance menu")).toHaveCount(0);
});
