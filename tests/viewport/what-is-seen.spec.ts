// Commands act on what the user sees: the Array form, locks, a search, and all after a reload.
import type { Page } from "@playwright/test";
import fs from "node:fs";
import { expect, Hand, test } from "./hand";

const row = (page: Page, name: string) => page.getByRole("treeitem", { name, exact: true });

test("the Array form's copies are kept by what comes next, and undone alone", async ({
  hand,
  page,
}) => {
  const form = page.getByRole("region", { name: "Array" });
  await hand.run({ op: "add", shape: "cube", name: "B", position: [0, 0, -3] });
  await hand.run({ op: "add", shape: "cube", name: "A" });
  await hand.press("a");
  await form.getByRole("button", { name: "Ring" }).press("Enter");
  await expect.poll(() => hand.names("list")).toHaveLength(13);
  await hand.press("Control+z");
  await expect(form).toBeHidden();
  expect(await hand.names("list")).toEqual(["B", "A"]);

  await hand.press("a");
  await form.getByRole("button", { name: "Grid" }).click();
  await form.getByLabel("Columns").fill("5");
  await hand.press("Enter");
  await form.getByLabel("Rows").fill("1000000");
  await hand.press("Enter");
  await expect(page.locator(".status-line")).toContainText("limit");
  await expect(form.getByLabel("Rows")).toHaveValue("3");
  await row(page, "B").click();
  await expect(form).toBeHidden();
  await hand.press("Delete");
  const { steps } = await hand.run({ op: "history" });
  expect(steps).toEqual(["Add B", "Add A", "Array A", "Delete B"]);
  expect(await hand.names("list")).toHaveLength(15);
});

test("with the Array form open, typing goes to the new selection, and Save has the copies", async ({
  hand,
  page,
  server,
}) => {
  await hand.run({ op: "add", shape: "cube", name: "B", position: [0, 0, -3] });
  await hand.run({ op: "add", shape: "cube", name: "A" });
  await hand.run({ op: "save", file: "Row" });
  await hand.press("a");
  await row(page, "B").click();
  await page.getByRole("textbox", { name: "Position Y" }).fill("7");
  await hand.press("Enter");
  expect(await hand.get("B", "transform.position.y")).toBe(7);
  expect(await hand.get("A", "transform.position.y")).toBe(0);

  for (const key of ["Control+s", "m", "Control+g"]) {
    await row(page, "B").click();
    await hand.press("a");
    await expect(page.getByRole("region", { name: "Array" })).toBeFocused();
    await hand.press(key);
    await expect(page.getByRole("region", { name: "Array" })).toBeHidden();
  }
  expect((await hand.run({ op: "history" })).steps.slice(4)).toEqual([
    "Array B",
    "Array B",
    expect.stringMatching(/^New Material/),
    "Array B",
    expect.stringMatching(/^Group/),
  ]);
  const saved = () => fs.readFileSync(`${server.workspace}/Row.ffscene`, "utf8");
  await expect.poll(saved).toContain('"B 4"');
});

test("a search narrows Select All, and a rename outlasts scrolling but not its row", async ({
  hand,
  page,
}) => {
  const [search, name] = [page.getByLabel("Search objects"), page.getByLabel("New name")];
  await hand.run({ op: "add", shape: "empty", name: "Lamp" });
  await hand.run({ op: "add", shape: "empty", name: "Peg" });
  await hand.run({ op: "array", pattern: "line", count: 100 });
  await search.fill("lamp");
  await row(page, "Lamp").dblclick();
  await page.keyboard.type("Torch\n");
  await expect(name).toBeHidden();
  await search.click();
  await hand.press("Control+a");
  await page.keyboard.type("tor");
  await expect(row(page, "Torch")).toBeVisible();
  await expect(search).toHaveValue("tor");
  await expect(name).toBeHidden();
  await search.fill("");

  await row(page, "Torch").dblclick();
  await page.keyboard.type("Can");
  await page.getByRole("tree").evaluate((tree) => (tree.scrollTop = tree.scrollHeight));
  await expect(row(page, "Peg 100")).toBeVisible();
  await page.keyboard.type("dle\n");
  await expect(row(page, "Candle")).toBeInViewport();

  await search.fill("peg");
  await hand.press("Enter", "Control+a", "Delete");
  expect(await hand.names("list")).toEqual(["Candle"]);
});

test("locks, hiding and a turn of the wheel outlast an instant reload", async ({ hand, page }) => {
  for (const name of ["A", "B", "C"]) await hand.run({ op: "add", shape: "cube", name });
  await row(page, "A").click();
  await hand.press("l");
  await row(page, "B").click();
  await hand.press("h");
  await hand.canvas.hover();
  const eye = async () => (await hand.run({ op: "view.get" })).position;
  const before = await eye();
  await page.mouse.wheel(0, 300);
  await expect.poll(eye).not.toEqual(before);
  const zoomed = await eye();
  await page.reload();

  await expect.poll(eye).toEqual(zoomed);
  await row(page, "A").click();
  await row(page, "C").click({ modifiers: ["Shift"] });
  await hand.press("Delete");
  await expect(page.locator(".status-line")).toContainText('"A" and 1 more are locked or hidden');
  expect(await hand.names("list")).toEqual(["A", "B"]);
});

test("a click on a gizmo arrow over the floor keeps the selection", async ({ hand, page }) => {
  await hand.run({ op: "add", shape: "plane", name: "Floor", scale: [40, 1, 40] });
  await hand.run({ op: "add", shape: "cube", name: "Box", scale: [0.2, 0.2, 0.2] });
  await hand.frame();
  await page.mouse.click(...(await hand.at([0, 0, 0], 0, -60)));
  expect(await hand.names("selection")).toEqual(["Box"]);
  await page.mouse.click(...(await hand.at([0, 0, 0], -150, -60)));
  expect(await hand.names("selection")).toEqual(["Floor"]);
});

test("pasting ordinary text says that it holds no objects", async ({ hand, page }) => {
  await page.getByLabel("Search objects").fill("Dear Ann");
  await hand.press("Control+a", "Control+x");
  await hand.canvas.click();
  await hand.press("Control+v");
  await expect(page.locator(".status-line")).toContainText("no copied objects; copy some first");
});

test("a drag on the example's floor moves nothing, and a caption explains", async ({
  page,
  server,
}) => {
  await page.goto(server.url);
  const hand = new Hand(page);
  const caption = page.locator(".caption");
  await hand.frame();
  const [floor, further] = [await hand.at([2.3, 0, 2.3]), await hand.at([0, 1, 0])];
  await hand.drag(floor, further);
  expect((await hand.run({ op: "history" })).steps).toEqual([]);
  expect(await hand.names("selection")).not.toEqual([]);
  await expect(caption).toContainText("right button to orbit");

  await page.mouse.click(...floor);
  await expect(caption).toContainText("“Room” is locked");
  await hand.click([0.25, 0.75, 0.3]);
  await hand.drag(floor, further, "right");
  await expect(caption).toBeHidden();
});
