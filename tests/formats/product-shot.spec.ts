// A shop's pictures of a public model, made as a new user would, with the steps counted.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "../panels/user";
import { PUBLIC_MODELS } from "../support/gltf";
import { Picture } from "../support/picture";
import { Editor } from "../workspace/editor";

const SOFA = path.join(PUBLIC_MODELS, "materials/GlamVelvetSofa/GlamVelvetSofa.glb");

test("ten steps give a sofa in each colourway, with a soft shadow on nothing", async ({
  user,
  page,
  idleServer,
}) => {
  test.skip(!fs.existsSync(SOFA), "the public models are not here");
  await user.run({ op: "set", field: "render", value: { width: 192, height: 128, samples: 16 } });
  user.steps++;
  await new Editor(page).drop([SOFA]);
  await user.click(page.getByRole("button", { name: /Switch .*off/i }));
  await user.menu("Add", "Studio", "Soft Studio");
  await user.click(user.tab("Render"));
  await user.click(user.panel("Render").getByRole("checkbox", { name: "Transparent" }));
  await user.click(user.button("Each Variant"));
  expect(user.steps).toBeLessThanOrEqual(10);

  const folder = path.join(idleServer.workspace, "renders");
  const files = () =>
    fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => name.endsWith(".png")) : [];
  await expect.poll(() => files().length, { timeout: 120_000 }).toBeGreaterThan(0);
  await user.run({ op: "view.pan", right: 5 }); // which the later pictures must not follow
  await expect.poll(files, { timeout: 120_000 }).toHaveLength(5);
  const fabrics = files().map((name) => {
    const picture = new Picture(fs.readFileSync(path.join(folder, name)));
    const column = Array.from({ length: 128 }, (_, y) => picture.at(96, y));
    expect(column[0][3], name).toBe(0);
    const shadow = column.filter(([red, , , alpha]) => red === 0 && alpha > 10 && alpha < 230);
    expect(shadow.length, name).toBeGreaterThan(4);
    return picture.at(96, 62).join();
  });
  expect(new Set(fabrics).size).toBe(5);
});
