// Menus, pickers and fields do what a hand expects of them.
import type { Locator } from "@playwright/test";
import path from "node:path";
import { ROOT } from "../support/server";
import { boxOf, closeScene, expect, test } from "./user";

test.beforeEach(async ({ user }) => {
  await closeScene(user);
  await user.run(
    { op: "add", shape: "cube", name: "Box" },
    { op: "material.create", assign: true },
  );
});

test("a submenu stays open on the way to it, and only then", async ({ user, page }) => {
  await user.menu("Object");
  const opener = page.getByRole("menuitem", { name: "Align", exact: true });
  const submenu = page.getByRole("menu", { name: "Align" });
  await opener.hover();
  const [from, to] = [await boxOf(opener), await boxOf(submenu)];
  // The clock stands still, so that a slow machine does not look like a resting pointer.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.move(to.x + 20, to.y + to.height - 16, { steps: 8 });
  await page.clock.runFor(1000);
  await expect(submenu).toBeVisible();

  await opener.hover();
  await page.mouse.move(from.x + from.width - 10, from.y + from.height * 2);
  await expect(submenu).toBeVisible();
  await page.clock.runFor(1000);
  await expect(submenu).toBeHidden();

  await opener.hover();
  await page.mouse.move(from.x + from.width / 2, from.y + from.height * 2);
  await expect(submenu).toBeHidden();
});

test("a second click closes whatever the first opened", async ({ user, page }) => {
  const openers = ["Pick Base color", "Transform menu", "Color map: None", "Messages"];
  const file = page.getByRole("menuitem", { name: "File" });
  for (const opener of [...openers.map(user.button), file])
    for (const count of [1, 0, 1, 0]) {
      await user.click(opener);
      await expect(page.locator(".popover")).toHaveCount(count);
    }
});

test("typed numbers are stepped from, and asked about where unclear", async ({ user, page }) => {
  const alert = user.panel("Inspector").getByRole("alert");
  await user.click(user.field("Position X"));
  await page.keyboard.type("5");
  await user.press("ArrowUp");
  await expect(user.field("Position X")).toHaveValue("5.1");
  await user.press("Control+z");
  await expect(user.field("Position X")).toHaveValue("0");

  await user.type("Position Y", "1,500");
  await expect(alert).toContainText("type 1500 or 1.500");
  await user.press("ArrowDown");
  await expect(alert).toContainText("type 1500 or 1.500");
  await user.press("Escape");
  await user.type("Name", "  ");
  await expect(alert).toContainText("cannot be blank");
  await user.press("Escape");
  expect(await user.get("Box", "transform.position")).toEqual([0, 0, 0]);
});

test("an emission map glows at once", async ({ user, page }) => {
  await user.click(user.button("Emission map: None"));
  await expect(page.getByPlaceholder("Choose the emission map")).toBeFocused();
  const chooser = page.waitForEvent("filechooser");
  await user.click(page.getByRole("option", { name: "Import image…" }));
  await (await chooser).setFiles(path.join(ROOT, "tests/fixtures/cases/texture-options/wood.png"));
  await expect(user.field("Emission")).toHaveValue("#ffffff");
  await user.press("Control+z");
  await expect(user.field("Emission")).toHaveValue("#000000");
  await expect(user.button("Emission map: None")).toBeVisible();
});

test("the palette finds a plane for a floor", async ({ user, page }) => {
  await user.press("Control+k");
  await page.keyboard.type("floor\n");
  expect(await user.names("list")).toEqual(["Box", "Plane"]);
});

/** The texts in `panel` that do not fit their boxes. */
const cutOff = (panel: Locator) =>
  panel
    .locator(".number input, h3 > *, .field > :first-child, .instance-bar .grow")
    .evaluateAll((all: HTMLInputElement[]) =>
      all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.value || e.textContent),
    );

test("the Inspector cuts off no number or heading", async ({ user, page }) => {
  await user.run(
    { op: "material.create", name: "Brushed stainless steel, slightly worn", assign: true },
    { op: "duplicate" },
    { op: "prefab.create", name: "Kitchen island with a sink" },
    { op: "set", field: "transform.angles", value: [-71.565, -71.565, -179.999] },
    { op: "set", field: "transform.position", value: [-1234.567, -0.0125, 123456.8] },
  );
  for (const width of [1280, 800]) {
    await page.setViewportSize({ width, height: 720 });
    await user.menu("View", "Reset Layout");
    await expect(user.field("Rotation X")).toHaveValue("-71.565");
    expect(await cutOff(user.panel("Inspector"))).toEqual([]);
  }
});
