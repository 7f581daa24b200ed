// The Export and Publish dialogs, notes and simplifying, in the editor.
import fs from "node:fs";
import path from "node:path";
import { gltfJson, PUPPET, threePose, validationErrors } from "../support/gltf";
import { CASES, Editor, expect, info, test } from "../workspace/editor";
import { MARKUP, Visitor } from "./viewer";

test.use({ viewport: { width: 1000, height: 640 } });

test("the page's encoders give what the program's do", async ({ editor, server }) => {
  await editor.drop([PUPPET, `${CASES}/texture-options`]);
  await editor.run({ op: "add", shape: "sphere" });
  await expect
    .poll(async () => (await editor.run({ op: "info" })).materials.length)
    .toBeGreaterThan(2);
  const whole = await editor.run({ op: "info" });
  for (const [compress, texture_format] of [
    ["meshopt", "webp"],
    ["draco", "jpeg"],
  ]) {
    const file = await editor.download(server.home, () =>
      editor.run({
        op: "export",
        file: `${compress}.glb`,
        compress,
        texture_format,
        simplify: 0.5,
      }),
    );
    expect(await validationErrors(file)).toEqual([]);
    expect(gltfJson(file).extensionsRequired.join()).toContain(compress);
    expect(gltfJson(file).images[0].mimeType).toBe(`image/${texture_format}`);
    expect(info(file).triangles).toBeLessThan(0.52 * whole.triangles);
    expect((await threePose(file, -1, 0)).surface_area / whole.surface_area).toBeCloseTo(1, 1);
  }
  await editor.run({ op: "new" });
  await editor.drop([path.join(server.home, "meshopt.glb")]);
  await expect.poll(editor.names.bind(editor)).toContain("Sphere");
  const again = await editor.download(server.home, () =>
    editor.run({ op: "export", file: "again.glb", texture_format: "jpeg" }),
  );
  expect(gltfJson(again).images[0].mimeType).toBe("image/jpeg");
});

test("Simplify is one undo step, and lasts through a reload and in a second tab", async ({
  editor,
  page,
  context,
  server,
}) => {
  const triangles = async (tab = editor) =>
    (await tab.run({ op: "info", target: "Ball" })).triangles;
  await editor.run({
    op: "select",
    target: await editor.run({ op: "add", shape: "sphere", name: "Ball" }),
  });
  const whole = await triangles();
  await page.getByRole("menuitem", { name: "Object", exact: true }).click();
  await page.getByRole("menuitem", { name: "Repair" }).click();
  await page.getByRole("menuitem", { name: "Simplify…" }).click();
  await expect(page.getByRole("dialog")).toContainText(`It has ${whole.toLocaleString("en")}.`);
  await page.getByLabel("Triangles to keep").fill("25%");
  await page.keyboard.press("Enter");
  await expect.poll(triangles).toBeLessThanOrEqual(whole / 4);
  const few = await triangles();
  await editor.editAndReload({ op: "save" });
  expect(await triangles()).toBe(few);
  expect(await triangles(await new Editor(await context.newPage()).visit(server.url))).toBe(few);
  await editor.run({ op: "simplify", target: "Ball", ratio: 1 });
  expect(await triangles()).toBe(whole);
  await editor.run({ op: "undo" });
  expect(await triangles()).toBe(few);
});

test.describe("with pictures", () => {
  test.use({ draws: true });

  test("Export shows the sizes and both models, and gives the file that it showed", async ({
    editor,
    page,
    server,
  }) => {
    await editor.run({ op: "add", shape: "sphere", position: [1, 0.5, 0] });
    await editor.fileMenu("Export…");
    await editor.click("Web");
    await page.getByLabel("Triangles").fill("500");
    await page.keyboard.press("Tab");
    await expect(page.getByRole("row", { name: /^Triangles/ })).toHaveText(/2,220(49\d|500)$/);
    const orbits = () =>
      page
        .locator("firefly-viewer")
        .evaluateAll((all) =>
          Promise.all(all.map((viewer) => viewer.ready.then(() => viewer.orbit.yaw))),
        );
    await expect.poll(orbits).toHaveLength(2);
    const [start] = await orbits();
    await page.getByRole("application", { name: "After" }).press("ArrowRight");
    const [before, after] = await orbits();
    expect([before > start, before]).toEqual([true, expect.closeTo(after, 2)]);
    const file = await editor.download(server.home, () => editor.click("Export Scene"));
    await expect.poll(() => info(file).triangles).toBeLessThanOrEqual(500);
    expect(gltfJson(file).extensionsRequired).toContain("EXT_meshopt_compression");
  });

  test("a note is pinned by a click, written, previewed and published", async ({
    editor,
    page,
    server,
    context,
  }) => {
    await page.getByRole("menuitem", { name: "Add", exact: true }).click();
    await page.getByRole("menuitemcheckbox", { name: "Note" }).click();
    await page.getByLabel("Scene viewport").click();
    await page.getByLabel("Text", { exact: true }).fill(MARKUP);
    await page.keyboard.press("Enter");
    const [floor, note] = await editor.run({ op: "list" });
    expect(note).toMatchObject({ name: "Note", parent: floor.id });

    await editor.fileMenu("Publish…");
    const preview = page.frameLocator("iframe");
    await preview.getByRole("button", { name: "Note 1: Note" }).click();
    await expect(preview.locator(".card p")).toHaveText(MARKUP);
    const size = await page.getByRole("row", { name: /^Size/ }).textContent();
    const file = await editor.download(server.home, () => editor.click("Download"));
    expect(size).toBe(`Size${Math.round(fs.statSync(file).size / 1000)} KB`);
    expect(fs.readFileSync(file, "utf8")).toContain("data:image/jpeg");
    const visitor = await new Visitor(await context.newPage()).open(file);
    expect(await visitor.get("notes")).toEqual([{ title: "Note", text: MARKUP }]);
    await visitor.page.close();

    await editor.fileMenu("Publish…");
    await page.getByLabel("As", { exact: true }).selectOption("folder");
    await expect(page.getByLabel("Snippet to embed")).toHaveValue(/<iframe/);
    await page.getByLabel("Title").fill("Loft");
    expect(path.basename(await editor.download(server.home, () => editor.click("Download")))).toBe(
      "Loft.zip",
    );
    await expect(page.getByLabel("Snippet to embed")).toBeVisible();
  });
});
