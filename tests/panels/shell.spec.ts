import { expectNear } from "../viewport/hand";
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
  await expect(steps).toHaveText(["Start", "Add Sphere", "Duplicate Sphere"]);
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

test("a closed panel returns to its place, whichever of its neighbours are gone", async ({
  user,
}) => {
  const boxOf = async (title: string) =>
    Object.values((await user.panel(title).boundingBox()) ?? {});
  const [scene, bottom] = [await boxOf("Scene"), await boxOf("Workspace")];
  const expectAt = async (title: string, box: number[]) => {
    await user.menu("View", title);
    await expect(async () => expectNear(await boxOf(title), box, 8)).toPass({ timeout: 20_000 });
  };

  await closeScene(user);
  await expectAt("Scene", scene);
  for (const title of ["Scene", "Render"]) await user.menu("View", title);
  await expectAt("Render", scene);
  for (const title of ["Timeline", "Timeline", "Workspace", "Workspace", "Materials"])
    await user.menu("View", title);
  await expectAt("Materials", bottom);
  for (const title of ["Materials", "Render"]) await user.menu("View", title);
  await user.menu("View", "Render");
  await expectAt("Workspace", bottom);
});

test("tabs, refusals and offers keep out of the way in a small window", async ({ user, page }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await user.menu("View", "Reset Layout");
  await closeScene(user);
  await user.run({ op: "add", shape: "cone" }, { op: "add", shape: "cube" });
  await user.click(user.tab("Materials"));
  await user.press("Delete");
  expect(await user.names("list")).toEqual(["Cone"]);
  await expect(user.panel("Materials")).toBeVisible();

  await user.click(user.row("Cone"));
  await user.press("Control+k");
  await page.keyboard.type("show insp\n");
  await expect(user.tab("Inspector")).toBeFocused();
  await user.press("Tab");
  await expect(user.field("Name")).toBeFocused();

  await user.click(user.tab("Workspace"));
  await page.evaluate(() =>
    window.firefly.importFiles([new File(["v 0 0 0\nv 900 0 0\nv 0 900 0\nf 1 2 3"], "huge.obj")]),
  );
  await user.type("Position X", "far");
  await expect(user.panel("Inspector").getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("option", { name: "huge, Model" })).toBeInViewport({ ratio: 0.95 });

  await expect(user.button("It is in cm")).toBeVisible();
  await user.run({ op: "new" });
  await expect(user.button("It is in cm")).toHaveCount(0);
});
