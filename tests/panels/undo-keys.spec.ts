// Ctrl+Z is the editor's undo wherever the focus is, except in text that is being typed.
import { closeScene, expect, test } from "./user";

test.beforeEach(async ({ user }) => {
  await closeScene(user);
  await user.run(
    { op: "add", shape: "cube", name: "Box" },
    { op: "material.create", assign: true },
  );
});

test("in the colour picker it undoes the colour, not earlier typing", async ({ user, page }) => {
  const color = await user.field("Base color").inputValue();
  await user.type("Position X", "2");
  await user.click(user.button("Pick Base color"));
  const pad = page.getByRole("slider", { name: "Saturation and brightness" });
  await user.drag(pad, pad, { x: 180, y: 20 });
  await expect(pad).toHaveAttribute("aria-valuenow", "90");
  await expect(user.field("Base color")).not.toHaveValue(color);

  await user.press("Control+z");
  await expect(user.field("Base color")).toHaveValue(color);
  await expect(pad).toHaveAttribute("aria-valuenow", "0");
  await user.press("Escape");
  await expect(user.field("Position X")).toHaveValue("2");
  expect(await user.get("Box", "transform.position.x")).toBe(2);
});

test("in a field it undoes typing first, and otherwise edits", async ({ user, page }) => {
  const position = () => user.get("Box", "transform.position");
  await user.click(user.field("Position X"));
  await page.keyboard.type("2");
  await user.press("Tab");
  await user.press("Control+z");
  expect(await position()).toEqual([0, 0, 0]);
  await user.press("Control+Shift+z");
  expect(await position()).toEqual([2, 0, 0]);

  await expect(user.field("Position Y")).toBeFocused();
  await user.press("ArrowUp");
  expect(await position()).toEqual([2, 0.1, 0]);
  await user.press("Control+z");
  expect(await position()).toEqual([2, 0, 0]);

  await user.click(user.field("Position X"));
  await page.keyboard.type("7");
  await user.press("Control+z");
  await expect(user.field("Position X")).toHaveValue("2");
  expect(await position()).toEqual([2, 0, 0]);
  await user.press("Control+z");
  await expect(user.field("Position X")).toHaveValue("0");
  await user.press("Tab");
  expect(await position()).toEqual([0, 0, 0]);
});

test("it works in Differences, and waits for a drag to end", async ({ user, page }) => {
  await user.run({ op: "prefab.create", target: "Box" });
  await user.type("Scale X", "3");
  await user.click(user.button("1 difference"));
  await user.click(user.button("Revert Scale of Box"));
  await user.press("Control+z");
  await expect(page.getByRole("dialog")).toContainText("3, 1, 1");
  await user.press("Escape");

  await user.field("Position X").hover();
  await page.mouse.down();
  await page.mouse.move(600, 100, { steps: 2 });
  await user.press("Control+z");
  await page.mouse.up();
  expect(await user.get("Box", "transform.scale.x")).toBe(3);
  expect(await user.get("Box", "transform.position.x")).toBeLessThan(0);
});
