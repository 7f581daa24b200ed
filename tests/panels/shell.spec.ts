import { closeScene, expect, test } from "./user";

test("panels dock, close and reopen, and the layout survives a reload", async ({ user, page }) => {
  const left = async (title: string) => (await user.tab(title).boundingBox())?.x ?? NaN;
  const first = await left("Inspector");
  await closeScene(user);
  await expect(page.getByLabel("Scene viewport")).toHaveCount(0);
  await user.drag(user.tab("Inspector"), user.panel("Objects"));
  await user.reload();
  expect(await left("Inspector")).toBeLessThan(300);
  await expect(user.tab("Scene")).toHaveCount(0);

  await user.menu("View", "Scene");
  await expect(page.getByLabel("Scene viewport")).toBeVisible();
  await user.menu("View", "Reset Layout");
  expect(Math.abs((await left("Inspector")) - first)).toBeLessThan(8);

  await page.evaluate(() => {
    const broken = { grid: { root: 5 }, panels: { objects: {} } };
    sessionStorage.setItem("layout", JSON.stringify(broken));
  });
  await user.reload();
  for (const title of ["Scene", "Objects", "Inspector", "Materials", "Workspace"])
    await expect(user.tab(title)).toBeVisible();
});

test("the palette, menus, history and messages work from the keyboard", async ({ user, page }) => {
  await closeScene(user);
  await user.press("Control+k");
  await page.keyboard.type("add sph");
  await user.press("Enter");
  expect(await user.names("list")).toEqual(["Sphere"]);

  await page.getByRole("menuitem", { name: "File" }).focus();
  for (const key of ["ArrowRight", "ArrowDown", "d", "Enter"]) await user.press(key);
  expect(await user.names("list")).toEqual(["Sphere", "Sphere 2"]);

  await user.click(user.tab("History"));
  const steps = page.getByRole("listbox", { name: "Undo history" }).getByRole("option");
  await expect(steps).toHaveText(["Start", "Add Sphere", "Duplicate"]);
  await user.click(steps.first());
  expect(await user.names("list")).toEqual([]);
  await user.press("ArrowDown");
  expect(await user.names("list")).toEqual(["Sphere"]);

  await user.press("Control+Shift+g");
  const status = page.locator(".status-line").getByRole("status");
  await expect(status).toContainText("no children");
  await expect(status).not.toContainText("ungroup:");
  await user.click(user.button("Messages"));
  await expect(page.getByRole("dialog", { name: "Messages" })).toContainText("no children");
  await user.press("Escape");

  await user.press("F1");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Ctrl+D");
  await user.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await page.locator("body").ariaSnapshot()).not.toMatch(
    /- (button|textbox|searchbox|combobox|checkbox|slider)(:| \[|$)/m, // a control with no name
  );
});
