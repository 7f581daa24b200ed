// Each kind of model, dropped on the page, gives what the program gives.
import fs from "node:fs";
import path from "node:path";
import { loadable, PUBLIC_MODELS } from "../support/gltf";
import { ROOT } from "../support/server";
import { Hand } from "../viewport/hand";
import { expect, info, script, test, type Editor } from "../workspace/editor";

const feature = (name: string) => path.join(ROOT, "tests/fixtures/features", name);

async function expectAsProgram(editor: Editor, file: string) {
  await editor.run({ op: "new", discard: true });
  const beside = fs
    .readdirSync(path.dirname(file))
    .filter((name) => /\.(png|jpg|tga|ktx2|bin)$/i.test(name));
  await editor.drop([file, ...beside.map((name) => path.join(path.dirname(file), name))]);
  await expect.poll(async () => (await editor.names()).length, file).toBeGreaterThan(0);
  const { triangles, points, clips, surface_area, materials } = info(file);
  const shown = await editor.run({ op: "info" });
  expect(shown, file).toMatchObject({
    triangles,
    points,
    clips,
    materials: materials.map(({ textured }) => ({ textured })),
  });
  expect(Math.abs(shown.surface_area - surface_area), file).toBeLessThanOrEqual(
    1e-4 * surface_area,
  );
  expect(shown.warnings.join(), file).not.toMatch(/damaged|transcoder/);
}

test("FBX, STL, PLY and 3MF arrive, and a .blend gets advice", async ({ editor, server }) => {
  const print = path.join(server.home, "print/puppet.3mf");
  fs.mkdirSync(path.dirname(print));
  script(
    server,
    "Print.ffscene",
    { op: "import", file: feature("puppet.gltf") },
    { op: "export", file: print },
  );
  for (const file of [
    ...["arm-binary.fbx", "two-solids.stl", "everything.ply"].map(feature),
    print,
  ])
    await expectAsProgram(editor, file);

  fs.writeFileSync(path.join(server.home, "chair.blend"), "BLENDER");
  await editor.drop([path.join(server.home, "chair.blend")]);
  await expect(editor.status).toContainText(/chair.blend.*choose File > Export > glTF/);
});

const manifest = path.join(PUBLIC_MODELS, "formats.json");

test("and so do the public ones", async ({ editor }) => {
  test.skip(!fs.existsSync(manifest), `there is no ${manifest}`);
  for (const file of loadable(manifest).filter((_, i) => process.env.ALL_MODELS || i % 6 === 3))
    await expectAsProgram(editor, file);
});

test.describe(() => {
  test.use({ draws: true });
  test("a KTX2 texture is transcoded, and shows", async ({ editor, page }) => {
    test.skip(!fs.existsSync(manifest), `there is no ${manifest}`);
    await editor.run({ op: "new" });
    await editor.drop([path.join(PUBLIC_MODELS, "ktx2/CesiumBalloonKTX2/CesiumBalloonKTX2.glb")]);
    await expect.poll(async () => (await editor.names()).length).toBeGreaterThan(0);
    await editor.run({ op: "select", target: [] });
    const hand = new Hand(page);
    const { bounds } = await editor.run({ op: "info" });
    const saturation = async () => {
      await hand.frame();
      const colors = [];
      for (const x of [-30, 0, 30])
        colors.push(
          await hand.colorAt(await hand.at([0, 0.3 * bounds.min[1] + 0.7 * bounds.max[1], 0], x)),
        );
      return Math.max(...colors.map((color) => Math.max(...color) - Math.min(...color)));
    };
    await expect.poll(saturation).toBeGreaterThan(40);
    if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
  });
});
