// docs/tutorial.md, step by step.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";
import { expect, test, type User } from "./user";

const MODEL = path.join(ROOT, "tests/fixtures/cases/no-normals/model.glb");

async function fill(user: User, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await user.type(label, text);
}

const scale = (x: string, y: string, z: string) => ({ "Scale X": x, "Scale Y": y, "Scale Z": z });

const parts: Record<string, (user: User) => Promise<void>> = {
  Start: (user) => user.press("Alt+n"),
  async Floor(user) {
    await user.menu("Add", "Plane");
    await fill(user, { Name: "Floor", "Scale X": "8", "Scale Z": "8" });
  },
  async Wall(user) {
    await user.menu("Add", "Cube");
    await fill(user, { Name: "Wall", ...scale("8", "3", "0.1") });
    await fill(user, { "Position Y": "1.5", "Position Z": "-4" });
  },
  async Table(user) {
    await user.menu("Add", "Cylinder");
    await fill(user, { Name: "Table", ...scale("3", "75%", "3") });
    await user.press("d");
  },
  async Material(user) {
    await user.press("m");
    await fill(user, { "Base color": "#a8703c" });
  },
  async Seat(user) {
    await user.menu("Add", "Cube");
    await fill(user, { ...scale("0.5", "0.45", "0.5"), "Position Z": "2" });
    await user.press("d");
  },
  async "Share the material"(user) {
    await user.click(user.tab("Materials"));
    await user.click(user.panel("Materials").locator(".tile"), { clickCount: 2 });
  },
  async Backrest(user) {
    await user.press("Control+d");
    await fill(user, { "Scale Y": "1", "Scale Z": "0.06" });
    await fill(user, { "Position Y": "0.5", "Position Z": "+=0.28" });
  },
  async Chair(user) {
    await user.click(user.row("Cube"), { modifiers: ["ControlOrMeta"] });
    await user.press("p");
    await fill(user, { Name: "Chair" });
  },
  async "Ring of twelve"(user) {
    await user.press("a");
    await user.click(user.button("Ring"));
    await user.click(user.button("Apply"));
  },
  async Model(user) {
    const chooser = user.page.waitForEvent("filechooser");
    await user.press("Control+Shift+o");
    await (await chooser).setFiles(MODEL);
    user.steps++;
    await expect(user.field("Name")).toHaveValue("model");
    await fill(user, { "Position Y": "3" });
    await user.press("d");
  },
  async Light(user) {
    await user.menu("Add", "Point Light");
    await fill(user, { "Position Y": "2.8", Intensity: "15" });
  },
  async Dusk(user) {
    await user.press("Escape");
    await fill(user, { Strength: "0.2" });
  },
};

// Software GL draws the scene after each step, and a small one sooner.
test.use({ viewport: { width: 900, height: 600 } });

test("the tutorial builds a furnished room in 60 steps or fewer", async ({ user }) => {
  test.slow();
  // Playwright starts to intercept choosers some time after the first listener, which a key can beat.
  user.page.on("filechooser", () => undefined);
  const tutorial = fs.readFileSync(path.join(ROOT, "docs/tutorial.md"), "utf8");
  const table = [...tutorial.matchAll(/^\| (.+?) \|.*\| (\d+) \|$/gm)];
  expect(table.map(([, part]) => part)).toEqual(Object.keys(parts));
  for (const [, part, steps] of table) {
    const before = user.steps;
    await parts[part](user);
    expect(user.steps - before, part).toBe(Number(steps));
  }
  expect(tutorial).toContain(`That is ${user.steps} steps`);
  expect(user.steps).toBeLessThanOrEqual(60);

  const names = await user.names("list");
  expect(names).toEqual(expect.arrayContaining(["Floor", "Wall", "model", "Point Light"]));
  expect(names.filter((name) => name.startsWith("Cube"))).toHaveLength(24);
  const [tableX, tableY, tableZ] = await user.get("Table", "transform.position");
  expect(tableY).toBeCloseTo(0.375);
  const chairs = names.filter((name) => name.startsWith("Chair"));
  expect(chairs).toHaveLength(12);
  for (const [x, y, z] of await user.get(chairs, "transform.position")) {
    expect(Math.hypot(x - tableX, z - tableZ)).toBeCloseTo(2, 0);
    expect(y).toBeCloseTo(0);
  }
  const wood = await user.get("Table", "mesh.materials");
  expect(wood).toHaveLength(1);
  expect(await user.get("Chair 7/Cube 2", "mesh.materials")).toEqual(wood);
  expect(await user.get("Point Light", "light.intensity")).toBe(15);
  expect(await user.run({ op: "get", field: "environment.strength" })).toBeCloseTo(0.2);
  const assets = await user.run({ op: "assets" });
  const prefab = assets.find(({ kind }: { kind: string }) => kind === "prefab");
  expect(tutorial).toContain(`is called ${prefab.name},`);
});
